import { UserError } from '../../base/errors.ts';
import type { Work } from '../../base/work.ts';
import { finishInSlices } from '../../base/work.ts';
import { exportRules } from '../../protocol/export.ts';
import { getCrawlerSurvey, getPolicyPreview, listScopes } from '../../protocol/policy.ts';
import { getSummary } from '../../protocol/summary.ts';
import { serverRulesFor } from '../../services/export/index.ts';
import { keptPaths } from '../../services/logs/index.ts';
import { scopesFor, summarize, summaryAsMarkdown, surveyCrawlers } from '../../services/policy/index.ts';
import type { WorkspaceUrls } from '../bulk/workspace-urls.ts';
import { requireEditable } from '../loaded-document.ts';
import type { Server } from '../server.ts';
import { serveNewFile } from './new-file.ts';

export function servePolicy(server: Server, urls: WorkspaceUrls): void {
  server.onRequest(getCrawlerSurvey, async ({ uri }, { signal }) => {
    const document = await server.documents.require(uri);
    const survey = await finishInSlices(surveyCrawlers(document.file), AbortSignal.any([signal, document.signal]));
    return { ...survey, version: document.version };
  });
  server.onRequest(getPolicyPreview, async ({ uri, request: asked, isSuggestion }, { signal }) => {
    const document = await server.documents.require(uri);
    await requireEditable(document);
    if (document.broken) throw new UserError(`${document.broken.absence} No edit is made either.`);
    const finish = <T>(work: Work<T>): Promise<T> => finishInSlices(work, AbortSignal.any([signal, document.signal]));
    const site = await server.sites.of(uri);
    const request = isSuggestion ? { ...asked, keep: keptPaths(site, await urls.loaded(uri)) } : asked;
    const preview = await document.robots.previewPolicy(request, site, finish);
    const notes = preview.kind === 'edit' && { warnings: [...(await server.servingNotes(uri)), ...preview.warnings] };
    return { ...preview, ...notes, version: document.version };
  });
  server.onRequest(listScopes, async (query) => scopesFor((await server.documents.require(query.uri)).file, query));
  server.onRequest(getSummary, async ({ uri }, { signal }) => {
    const { file } = await server.documents.require(uri);
    const summary = await finishInSlices(summarize(file, await server.sites.of(uri)), signal);
    return `${summaryAsMarkdown({ ...summary, notes: [...(await server.servingNotes(uri)), ...summary.notes] }).join('\n')}\n`;
  });
  server.onRequest(exportRules, async ({ uri, to, block }, { signal }) => {
    const { production, project } = await server.documents.require(uri);
    return finishInSlices(serverRulesFor(production.file, { to, block, knownTokens: project.knownTokens }), signal);
  });
  serveNewFile(server);
}
