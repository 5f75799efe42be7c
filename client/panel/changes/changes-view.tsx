import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import {
  type Base,
  type BaseParams,
  listChanges,
  listIndexingChanges,
  refreshBase,
} from '../../../server/src/protocol/changes.ts';
import { ask } from '../shared/bridge.ts';
import { useAnswer, useStored } from '../shared/hooks.ts';
import { Note, Warnings } from '../shared/parts.tsx';
import type { ViewProps } from '../side/view.ts';
import { BasePicker, baseKinds } from './base-picker.tsx';
import { ChangeList, Summary } from './change-list.tsx';
import { FlipList } from './flip-list.tsx';
import './changes.css';

const LOOK_EVERY_MS = 2000;

/** A page is not notified of a commit or a checkout, so it polls the base for changes while it is visible. */
function useBaseWatch(params: BaseParams, onChange: () => void): void {
  useEffect(() => {
    if (['saved', 'opened', 'live'].includes(params.base.kind)) return undefined;
    const controller = new AbortController();
    const { signal } = controller;
    const look = async (): Promise<void> => {
      if (signal.aborted) return;
      // Errors are ignored here, because the comparison itself shows any error that persists.
      if (!document.hidden && (await ask(refreshBase, params).catch(() => false))) onChange();
      setTimeout(look, LOOK_EVERY_MS);
    };
    void look();
    return () => controller.abort();
  }, [JSON.stringify(params)]);
}

export function ChangesView({
  uri,
  revision,
  restriction,
  show,
  isAutoSaved,
}: ViewProps & { readonly isAutoSaved: boolean }): JSX.Element {
  const [stored, setBase] = useStored<Base>(`changes.base.${uri}`, { kind: 'auto' });
  const kinds = baseKinds(restriction !== null, isAutoSaved);
  const isOffered = stored.kind === 'auto' ? restriction === null : kinds.includes(stored.kind);
  const base: Base = isOffered ? stored : { kind: isAutoSaved ? 'opened' : 'saved' };
  const [baseRevision, setBaseRevision] = useState(0);
  const [openedAt] = useState(Date.now);
  const baseChanged = (): void => setBaseRevision((last) => last + 1);
  const params = { uri, base, isAutoSaved };
  const version = `${revision} ${baseRevision}`;
  const { result, error, isPending } = useAnswer(listChanges, params, version);
  useBaseWatch(params, baseChanged);
  const kind = base.kind === 'auto' ? (result?.kind ?? 'head') : base.kind;
  // Keep showing the previous answer while the next one loads, unless it is about another kind of base.
  const changes = result?.kind === kind ? result.changes : undefined;
  const commit = `${openedAt} ${baseRevision}`;
  const { result: indexing } = useAnswer(
    listIndexingChanges,
    kind === 'head' && changes ? { uri, commit } : undefined,
    version,
  );
  const onTest = (url: string): void => show({ view: 'tester', url });
  return (
    <div class="changes" aria-busy={isPending}>
      <div class="stack padded">
        <BasePicker
          uri={uri}
          kind={kind}
          baseName={changes?.baseName}
          readAt={changes?.baseReadAt}
          site={result?.site}
          kinds={kinds}
          onChoose={setBase}
          onFetched={baseChanged}
        />
        {error && <Note kind="error">{error}</Note>}
        <Warnings notes={kind === 'head' ? indexing : undefined} />
        <div role="status">{changes && <Summary changes={changes} />}</div>
        <Warnings notes={changes?.notes} />
      </div>
      {changes && <ChangeList uri={uri} changes={changes} onTest={onTest} />}
      {changes && changes.equivalent !== true && <FlipList params={params} version={version} onTest={onTest} />}
    </div>
  );
}
