import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  CodeActionTriggerKind,
  MessageType,
  ShowMessageNotification,
} from 'vscode-languageserver';
import { isAbort, UserError } from '../../base/errors.ts';
import { notificationText } from '../../base/plain-text.ts';
import { count } from '../../base/words.ts';
import { finishInSlices, type Work } from '../../base/work.ts';
import type { TextEdit } from '../../core/syntax/edits.ts';
import type { RobotsFile } from '../../core/syntax/file.ts';
import { planTidy, TIDY_COMMAND, type TidyPlan } from '../../protocol/rewrites.ts';
import {
  describeJoins,
  describeKept,
  editsInBuffer,
  formatRobots,
  SOURCE_LEFT_ALONE,
  TEMPLATE_LEFT_ALONE,
  tidyRobots,
} from '../../services/rewrite/index.ts';
import { requireEditable } from '../loaded-document.ts';
import { OtherCode } from '../robots-state.ts';
import { answer, type Server } from '../server.ts';

const TIDY_KIND = `${CodeActionKind.Source}.tidy`;

/** Runs a rewrite on a document, and returns its edits with the columns converted to match the editor's text. */
async function rewrite<R extends { readonly edits: readonly TextEdit[] }>(
  server: Server,
  uri: string,
  run: (file: RobotsFile) => Work<R>,
  signal: AbortSignal,
): Promise<R & { readonly version: number | undefined }> {
  const document = await server.documents.require(uri);
  const { asWritten } = document.robots;
  if (!asWritten) throw new UserError(SOURCE_LEFT_ALONE);
  await requireEditable(document);
  if (asWritten.file.isTemplate) throw new UserError(TEMPLATE_LEFT_ALONE);
  const result = await finishInSlices(run(document.file), AbortSignal.any([signal, document.signal]));
  document.signal.throwIfAborted();
  const buffer = server.documents.texts.get(uri);
  const edits = buffer ? editsInBuffer(result.edits, document.file, buffer.getText()) : result.edits;
  return { ...result, edits, version: document.version };
}

async function plan(server: Server, uri: string, signal: AbortSignal): Promise<TidyPlan> {
  const tidied = await rewrite(server, uri, tidyRobots, signal);
  const { version, edits, removed } = tidied;
  const lead =
    removed.length > 0
      ? `Remove ${count(removed.length, 'rule')}? It is proved that no verdict changes.`
      : 'There is no rule to remove.';
  return { version, edits, summary: [lead, ...describeKept(tidied)].join(' ') };
}

/** Other editors have no preview, so they get the edit itself, but only when the user asks. */
async function tidyActions(
  server: Server,
  { textDocument: { uri }, context }: CodeActionParams,
): Promise<CodeAction[]> {
  const isAsked = context.only?.some((kind) => kind === CodeActionKind.Source || kind === TIDY_KIND);
  const document = await server.documents.get(uri);
  if (!document || document.file.isTemplate) return [];
  if (server.client) {
    const title = 'Tidy: remove rules that do nothing';
    return isAsked ? [{ title, kind: TIDY_KIND, command: { title, command: TIDY_COMMAND, arguments: [uri] } }] : [];
  }
  if (!(isAsked ?? context.triggerKind === CodeActionTriggerKind.Invoked)) return [];
  try {
    const { edits, removed } = await rewrite(server, uri, tidyRobots, document.signal);
    const title = `Tidy: remove ${count(removed.length, 'rule that does', 'rules that do')} nothing`;
    return edits.length > 0 ? [{ title, kind: TIDY_KIND, edit: { changes: { [uri]: [...edits] } } }] : [];
  } catch (error) {
    // Do not fail the whole request, because the other code actions at this position are still useful.
    if (error instanceof UserError || isAbort(error)) return [];
    throw error;
  }
}

function serveFormatting(server: Server): void {
  const refused = new Set<string>();
  const say = (text: string): Promise<void> =>
    server.connection.sendNotification(ShowMessageNotification.type, {
      type: MessageType.Info,
      message: notificationText(text),
    });
  server.documents.onChange((uri) => server.documents.isOpen(uri) || refused.delete(uri));
  server.connection.onDocumentFormatting(({ textDocument: { uri } }, token) =>
    answer(token, async (signal) => {
      if (
        !server.documents.isOpen(uri) ||
        (await server.documents.load(uri).then(
          ({ robots }) => !robots.asWritten,
          (error) => error instanceof OtherCode,
        ))
      )
        return null;
      try {
        const formatted = await rewrite(server, uri, formatRobots, signal);
        const joins = describeJoins(formatted);
        if (joins) await say(joins);
        return [...formatted.edits];
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        // Show the message only once for each file, because the user may format on every save.
        if (!refused.has(uri)) await say(error.message);
        refused.add(uri);
        return [];
      }
    }),
  );
}

export function serveRewrites(server: Server): void {
  serveFormatting(server);
  server.onRequest(planTidy, ({ uri }, { signal }) => plan(server, uri, signal));
  server.codeActions.push((params) => tidyActions(server, params));
}
