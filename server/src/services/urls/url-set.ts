import { derived } from '../../base/derived.ts';
import { UserError } from '../../base/errors.ts';
import { detached } from '../../base/streams.ts';
import { count, formatNumber } from '../../base/words.ts';
import type { TestUrl } from '../../core/matching/url.ts';
import { requireUrl } from '../../core/matching/url.ts';
import type { KnownSite } from '../../core/routes/known-site.ts';
import type { Progress } from '../../protocol/message.ts';
import { PROGRESS_MS } from '../../protocol/message.ts';
import type { LoadedUrls, UrlChoice } from '../../protocol/urls.ts';
import { FIRST_OR_WHOLE, NO_COLUMNS, optionsFor } from './layout.ts';
import { WORKSPACE_URL_LIMIT } from './limits.ts';
import type { Advice, UrlReport } from './report.ts';
import { reportNotes } from './report.ts';
import type { SourceOptions } from './source.ts';
import { readUrls } from './source.ts';

export interface UrlSet {
  readonly name: string;
  readonly urls: readonly TestUrl[];
  /** The origins for `originNotes`, the most common first. */
  readonly origins: readonly string[];
  readonly summary: LoadedUrls;
}

/** The tab needs no written advice, because it has controls for all these choices. */
const NO_ADVICE: Advice = { otherColumn: '', answer: () => 'Choose what to test.', allowOrigin: () => '' };

function columnsOf({ table }: UrlReport, wanted: string | undefined): LoadedUrls['columns'] {
  if (wanted === NO_COLUMNS || (table && !table.header && table.column.index === 0 && table.candidates.length === 1)) {
    return FIRST_OR_WHOLE.map((option) => ({ ...option, isChosen: (option.value === NO_COLUMNS) === !table }));
  }
  const columns = table?.candidates ?? [];
  return optionsFor(columns).map((option, at) => ({ ...option, isChosen: columns[at]?.index === table?.column.index }));
}

/** Reads a whole source into memory, as an editor needs it. */
export async function readUrlSet(
  choice: UrlChoice,
  options: Pick<SourceOptions, 'files' | 'http' | 'signal'>,
  progress: (progress: Progress) => void,
): Promise<UrlSet> {
  const readAt = Date.now();
  const { batches, report } = readUrls(choice.source, { ...choice, ...options, advice: NO_ADVICE });
  const urls: TestUrl[] = [];
  let nextProgress = performance.now() + PROGRESS_MS;
  for await (const batch of batches) {
    for (const { text } of batch) urls.push(requireUrl(detached(text)));
    if (urls.length > WORKSPACE_URL_LIMIT) {
      const limit = formatNumber(WORKSPACE_URL_LIMIT);
      throw new UserError(`${report.name} has more than the editor's limit of ${limit} URLs. Use robotsmith test.`);
    }
    if (performance.now() < nextProgress) continue;
    nextProgress = performance.now() + PROGRESS_MS;
    progress({ message: `Read ${count(urls.length, 'URL')}…` });
  }
  const summary = {
    count: urls.length,
    readAt,
    searchConsole: report.searchConsole,
    notes: reportNotes(report, NO_ADVICE),
    columns: columnsOf(report, choice.column),
    unapprovedOrigins: [...report.unapproved].slice(0, 10),
  };
  return { name: report.name, urls, origins: report.origins.list(), summary };
}

/** Returns the project's pages as a set of URLs. This is the default source if the user has not loaded one. */
export const pagesOf = derived((site: KnownSite): UrlSet | undefined => {
  const urls = site.testUrls;
  const notes = site.gap ? [`${site.gap} To test the others, load a sitemap or a list of URLs.`] : [];
  const summary = { count: urls.length, notes, columns: [], unapprovedOrigins: [] };
  return urls.length > 0 ? { name: "your project's pages", urls, origins: [], summary } : undefined;
});
