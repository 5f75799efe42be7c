import { groupBy } from '../../base/collections.ts';
import { count, listNames, shorten } from '../../base/words.ts';
import { type IndexingVerdict, indexingFor } from '../../core/indexing/statements.ts';
import { GOOGLE } from '../../core/pages/engines.ts';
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
  const [oldSite, newSite] = [await old.site(), await now.site()];
  const oldPaths = new Set(oldSite.pages.map(({ path }) => path));
  const suspects = new Set([oldSite, newSite].flatMap(({ noindexPages }) => noindexPages.map(({ url }) => url.path)));
  const changes: (Omit<IndexingChange, 'pages'> & { label: string })[] = [];
  for (const { path, label } of newSite.pages.filter((page) => suspects.has(page.path) && oldPaths.has(page.path))) {
    const before = indexingFor(GOOGLE, await statementsAt(old, oldSite, path));
    const after = indexingFor(GOOGLE, await statementsAt(now, newSite, path));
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

/** `pathOf` gives the name to show for a file. */
export function changeInWords(
  { after, before, pages, place }: IndexingChange,
  pathOf: (uri: string) => string,
): string {
  const isSure = before !== 'unknown' && after !== 'unknown';
  const [verb, where, lead] = after === 'noindex' ? ['take', 'out of', ''] : ['let', 'into', 'the noindex was at '];
  const line = place ? ` (${lead}${pathOf(place.uri)}:${place.range.start.line + 1})` : '';
  const names = listNames(
    pages.map((page) => shorten(page, 60)),
    5,
  );
  return `This change ${isSure ? `${verb}s` : `may ${verb}`} ${count(pages.length, 'page')} ${where} search${line}: ${names}.`;
}
