import { type CodeAction, CodeActionKind, type CodeActionParams } from 'vscode-languageserver';
import { groupBy } from '../../base/collections.ts';
import { derived } from '../../base/derived.ts';
import { printable } from '../../base/plain-text.ts';
import { nameOfUri } from '../../base/uris.ts';
import type { ProjectEdit } from '../../core/project/edit.ts';
import { explanationOf } from '../../core/serving/serving.ts';
import { getServing, type ServingView } from '../../protocol/serving.ts';
import { robotsChanged } from '../../protocol/workspace.ts';
import {
  type Application,
  expectationFindings,
  noindexFindings,
  provedFix,
  type ServingFinding,
  servingFindings,
} from '../../services/application/index.ts';
import { diagnosticOf } from '../diagnostics/diagnostic.ts';
import { fileEditEffect, moveEffect } from '../diagnostics/file-effects.ts';
import type { Server } from '../server.ts';
import { GRACE_MS } from '../sources/followed.ts';

const HEADLINES = { yes: 'Served at /robots.txt', no: 'Not served', unknown: 'May not be served' };

function asEdited({ documents }: Server, application: Application): Application {
  return application.withEdits((uri) => documents.texts.get(uri)?.getText());
}

async function findingsIn(server: Server, application: Application): Promise<ServingFinding[]> {
  return servingFindings(asEdited(server, application), await application.serving());
}

const savedExpectations = derived(async (application: Application) => {
  const { source } = await application.serving();
  return source ? expectationFindings(application, source) : [];
});

/** The pages are those that are saved, but what they say about indexing follows the editor's texts. */
async function noindexIn(server: Server, application: Application): Promise<ServingFinding[]> {
  const [site, { source }] = [await application.site(), await application.serving()];
  return [
    ...(await noindexFindings(asEdited(server, application), site, source)),
    ...(await savedExpectations(application)),
  ];
}

async function settling(server: Server, application: Application, uri: string): Promise<ProjectEdit | undefined> {
  const project = await application.project(uri);
  return project.problems.length > 0
    ? undefined
    : (await server.projectEditor({ uri, project })).addOverride({ served: true }).edit;
}

async function fixesAt(server: Server, { textDocument: { uri }, range }: CodeActionParams): Promise<CodeAction[]> {
  const application = await server.servings.of(uri);
  const actions: CodeAction[] = [];
  for (const finding of application ? await findingsIn(server, application) : []) {
    const { file, about, code, level, range: own } = finding;
    if (!application || file.uri !== uri || own.start.line > range.end.line || own.end.line < range.start.line)
      continue;
    const offer = (title: string, effect: Partial<CodeAction> | undefined, isPreferred?: boolean): unknown =>
      effect &&
      actions.push({
        title: printable(title),
        kind: CodeActionKind.QuickFix,
        isPreferred,
        diagnostics: [diagnosticOf(finding, uri, server.client !== undefined)],
        ...effect,
      });
    const fix = await provedFix(application, finding);
    if (fix)
      offer(
        fix.title,
        'moveTo' in fix
          ? moveEffect(server, fix.title, about, fix.moveTo)
          : fileEditEffect(server, fix.title, fix.edit),
        true,
      );
    const isOverruled =
      level !== 'info' && code !== 'competing-source' && (await application.serving()).sitemapObstacle === undefined;
    const edit = isOverruled ? await settling(server, application, about) : undefined;
    const title = 'Record in robotsmith.json that crawlers do get this file';
    if (edit) offer(title, fileEditEffect(server, title, edit));
  }
  return actions;
}

async function viewOf(server: Server, uri: string): Promise<ServingView | null> {
  const application = await server.servings.of(uri);
  const answer = (await application?.serving())?.files.find((each) => each.uri === uri);
  if (!application || !answer) return null;
  const { served, obstacle } = answer;
  const { place } = obstacle ?? answer.reason;
  const line = place?.range.start.line ?? 0;
  return {
    served,
    headline: HEADLINES[served],
    reason: obstacle
      ? `${obstacle.text} ${obstacle.advice}`.trim()
      : explanationOf(answer, (await application.project(uri)).site),
    isWarning: served === 'no' || obstacle !== undefined,
    place:
      place && (place.uri !== uri || line > 0)
        ? { uri: place.uri, line, name: `${nameOfUri(place.uri)}:${line + 1}` }
        : undefined,
    settle: served === 'unknown' && !obstacle ? await settling(server, application, uri) : undefined,
  };
}

export function serveServing(server: Server): void {
  const { documents, servings } = server;
  /** For each application, the files that have its findings. */
  const [marked, markedNoindex] = [new Map<string, readonly string[]>(), new Map<string, readonly string[]>()];
  const publisher = (
    feature: string,
    shown: typeof marked,
    find: typeof findingsIn,
  ): ((root: string) => Promise<void>) => {
    const latest = new Map<string, symbol>();
    return async (root) => {
      const turn = Symbol(root);
      latest.set(root, turn);
      const findings =
        (await servings
          .at(root)
          ?.then((application) => find(server, application))
          .catch(() => [])) ?? [];
      if (latest.get(root) !== turn) return;
      const byFile = groupBy(findings, ({ file }) => file.uri);
      for (const uri of new Set([...(shown.get(root) ?? []), ...byFile.keys()])) {
        const diagnostics = (byFile.get(uri) ?? []).map((finding) =>
          diagnosticOf(finding, uri, server.client !== undefined),
        );
        server.publishDiagnostics(uri, `${feature} ${root}`, diagnostics);
      }
      shown.set(root, [...byFile.keys()]);
    };
  };
  const [publish, publishNoindex] = [
    publisher('serving', marked, findingsIn),
    publisher('noindex', markedNoindex, noindexIn),
  ];
  servings.onChange((root) => {
    void publish(root);
    void publishNoindex(root);
    for (const { uri } of server.client ? documents.texts.all() : [])
      if (uri.startsWith(root) && documents.isOpen(uri)) server.notify(robotsChanged, { uri });
  });
  documents.texts.onDidOpen(({ document }) => void servings.of(document.uri).catch(() => undefined));
  documents.texts.onDidClose(() => setTimeout(() => servings.dropUnused(), GRACE_MS));
  // An edit can move a finding, or add a comment that ignores it.
  documents.texts.onDidChangeContent(({ document: { uri } }) => {
    for (const [root, uris] of marked)
      if (uris.includes(uri) || (documents.isOpen(uri) && uri.startsWith(root))) void publish(root);
    for (const root of markedNoindex.keys()) if (uri.startsWith(root)) void publishNoindex(root);
  });
  server.codeActions.push((params) =>
    [...marked.values()].flat().includes(params.textDocument.uri) ? fixesAt(server, params) : [],
  );
  server.onRequest(getServing, ({ uri }) => viewOf(server, uri));
}
