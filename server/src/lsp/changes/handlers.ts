import { entry } from '../../base/collections.ts';
import { derived } from '../../base/derived.ts';
import { pathBelow } from '../../base/uris.ts';
import { finishInSlices } from '../../base/work.ts';
import {
  fetchLiveBase,
  listChanges,
  listFlips,
  listIndexingChanges,
  refreshBase,
  restartFromPresent,
} from '../../protocol/changes.ts';
import {
  type Application,
  Applications,
  changeInWords,
  type IndexingChange,
  indexingChanges,
} from '../../services/application/index.ts';
import { changesSince, flipsSince } from '../../services/diff/index.ts';
import { originNotes } from '../../services/urls/index.ts';
import type { WorkspaceUrls } from '../bulk/workspace-urls.ts';
import type { Server } from '../server.ts';
import { Bases } from './bases.ts';

export function serveChanges(server: Server, urls: WorkspaceUrls): void {
  const bases = new Bases(server);

  server.onRequest(listChanges, async (params, { signal }) => {
    const document = await server.documents.require(params.uri);
    const { kind, old } = await bases.resolve(document, params);
    const stop = AbortSignal.any([signal, document.signal]);
    return {
      kind,
      site: document.project.site,
      changes: old && (await finishInSlices(changesSince(old, document.file, server.sites.known(params.uri)), stop)),
    };
  });

  server.onRequest(listFlips, async (params, { signal }) => {
    const set = await urls.current(params.uri);
    const document = await server.documents.require(params.uri);
    const { old } = await bases.resolve(document, params);
    if (!set || !old) return null;
    const stop = AbortSignal.any([signal, document.signal]);
    const flips = await finishInSlices(flipsSince(old, document.file, set.urls), stop);
    return {
      ...flips,
      source: set.name,
      readAt: set.summary.readAt,
      notes: originNotes(set.origins, document.project.site),
    };
  });

  // The whole application is read at the revision, so that is done only once for each save and commit.
  const known = derived((_: Application) => new Map<string, Promise<IndexingChange[]>>());
  server.onRequest(listIndexingChanges, async ({ uri, commit }) => {
    const now = await server.servings.of(uri);
    if (!now || !uri.startsWith('file:') || (await now.serving()).source !== uri) return [];
    const head = new Applications(server.files).atRevision(server.git(), 'HEAD');
    const changes = await entry(known(now), commit, async () => indexingChanges(await head.inFolder(now.root), now));
    return changes.map((change) => changeInWords(change, (file) => pathBelow(now.root, file)));
  });

  server.onRequest(restartFromPresent, ({ uri }) => server.documents.restartFromPresent(uri).then(() => null));
  server.onRequest(refreshBase, ({ uri, base }) => bases.refresh(uri, base));

  server.onRequest(fetchLiveBase, async ({ uri, address }, { signal }) => {
    await bases.fetchLive(uri, address, signal);
    return null;
  });
}
