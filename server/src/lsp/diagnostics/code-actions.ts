import { type CodeAction, CodeActionKind, type CodeActionParams, CodeActionTriggerKind } from 'vscode-languageserver';
import { count } from '../../base/words.ts';
import { finishInSlices } from '../../base/work.ts';
import { isValidUtf8 } from '../../core/syntax/file.ts';
import { LIVE_SCHEME } from '../../protocol/workspace.ts';
import { editBetween, fixAll } from '../../services/check/index.ts';
import type { LoadedDocument } from '../loaded-document.ts';
import type { Server } from '../server.ts';
import { inputOf, isSmall, pendingFindings, shownFindings } from './pending-findings.ts';
import { quickFixes, textEffect } from './quick-fixes.ts';

/** This limit stops a selection of the whole file from computing thousands of fixes. */
const FINDINGS_FIXED = 20;

async function fixAllAction(document: LoadedDocument): Promise<CodeAction[]> {
  const { file, rounds, fixCount } = await finishInSlices(fixAll(inputOf(document)), document.signal);
  const [first] = rounds;
  if (!first) return [];
  // One edit over many lines would also rewrite any bytes among them that are not UTF-8.
  const isMergeable = rounds.length > 1 && document.file.lines.every(isValidUtf8);
  const amount = isMergeable || rounds.length === 1 ? count(fixCount, 'fix', 'fixes') : 'the fixes';
  const effect = textEffect(document, isMergeable ? [editBetween(document.file, file)] : first);
  return [{ title: `Apply ${amount} proved to change no verdict`, kind: CodeActionKind.SourceFixAll, ...effect }];
}

export async function codeActionsFor(
  server: Server,
  { textDocument, range, context }: CodeActionParams,
): Promise<CodeAction[]> {
  const document = await server.documents.get(textDocument.uri);
  if (!document || (await document.robots.overwriter()) || document.uri.startsWith(`${LIVE_SCHEME}:`)) return [];
  const wants = (kind: string): boolean => context.only?.some((only) => `${kind}.`.startsWith(`${only}.`)) ?? false;
  const actions: CodeAction[] = [];
  // The editor also asks automatically whenever the cursor moves, to decide whether to show its light bulb.
  const isAsked = context.triggerKind !== CodeActionTriggerKind.Automatic;
  // The fixes of a template are proved on each of its branches, as those of code are.
  if ((!context.only || wants(CodeActionKind.QuickFix)) && !server.documents.isSource(document.uri)) {
    const analysis = pendingFindings(document, server.sites.known(document.uri));
    const needsProofs = isAsked || isSmall(document) || context.diagnostics.length > 0;
    const findings = shownFindings(document, await analysis.quick, needsProofs ? await analysis.proved : []);
    const here = findings.filter(
      ({ range: { start, end } }) => start.line <= range.end.line && end.line >= range.start.line,
    );
    actions.push(...(await quickFixes(server, document, here.slice(0, FINDINGS_FIXED))));
  }
  const offersFixAll = wants(CodeActionKind.SourceFixAll) || (!context.only && isAsked && isSmall(document));
  return offersFixAll ? [...actions, ...(await fixAllAction(document))] : actions;
}
