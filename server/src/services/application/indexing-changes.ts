import { groupBy } from '../../base/collections.ts';
import { type IndexingVerdict, indexingFor } from '../../core/indexing/statements.ts';
import { ENGINES, type Engine } from '../../core/pages/engines.ts';
import type { Place } from '../../core/project/fact.ts';
import type { Application } from './application.ts';
import { statementsAt } from './noindex.ts';

/** Pages that gain or lose a noindex for the same reason. */
export interface IndexingChange {
  readonly before: IndexingVerdict;
  readonly after: IndexingVerdict;
  readonly pages: readonly string[];
  /** The line of the noindex: in the new version if it is gained, and in the old one if it is lost. */
  readonly place: Place | undefined;
}

/** Compares two versions of an application for Google. A page that only one of them has is no change. */
export async function indexingChanges(old: Application, now: Application): Promise<IndexingChange[]> {
  const [oldSite, newSite, engine] = [await old.site(), await now.site(), ENGINES[0] as Engine];
  const oldPaths = new Set(oldSite.pages.map(({ path }) => path));
  const suspects = new Set([oldSite, newSite].flatMap(({ noindexPages }) => noindexPages.map(({ url }) => url.path)));
  const changes: (Omit<IndexingChange, 'pages'> & { label: string })[] = [];
  for (const { path, label } of newSite.pages.filter((page) => suspects.has(page.path) && oldPaths.has(page.path))) {
    const before = indexingFor(engine, await statementsAt(old, oldSite, path));
    const after = indexingFor(engine, await statementsAt(now, newSite, path));
    const { place } = after.verdict === 'noindex' ? after : before;
    if (before.verdict !== after.verdict) changes.push({ before: before.verdict, after: after.verdict, place, label });
  }
  const alike = groupBy(
    changes,
    ({ before, after, place }) => `${before} ${after} ${place?.uri} ${place?.range.start.line}`,
  );
  return [...alike.values()].map((same) => {
    const { before, after, place } = same[0] as (typeof changes)[number];
    return { before, after, place, pages: same.map(({ label }) => label).sort() };
  });
}
