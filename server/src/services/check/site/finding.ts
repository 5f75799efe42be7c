import { tagRangeOf } from '../../../core/pages/site-page.ts';
import { EXAMPLE_LIMIT } from '../../../core/site/gaps.ts';
import type { Survey, SurveyedPage, SurveyedSitemap } from '../../../core/site/survey.ts';
import type { RobotsFile } from '../../../core/syntax/file.ts';
import type { Check, Finding, Report } from '../check.ts';
import { some } from '../groups/shared/reporting.ts';
import type { Blockings, Reader } from './blocking.ts';

export interface AffectedUrl {
  readonly url: string;
  /** The file URI or the URL that this was read from. */
  readonly source?: string;
  /** The line number, counted from 0. */
  readonly line?: number;
}

/** One cause, with the pages or files that it affects. */
interface Details {
  /** The URL of the first example or, if there is none, of the file that the finding is about. */
  readonly url: string;
  /** The file that `range` lies in. By default it is the robots.txt. */
  readonly source: string;
  /** The text of the line that `range` starts on. Set only for files other than robots.txt. */
  readonly lineText?: string;
  readonly count: number;
  readonly examples: readonly AffectedUrl[];
  /** The Allow lines that would unblock the examples. */
  readonly allow?: readonly string[];
  /** For a mistake in a page, the message that an editor shows in that page. */
  readonly pageMessage?: string;
  /** True if checking only the robots.txt also reports this finding. */
  readonly repeatsCheck?: boolean;
}

export type SiteReport = Report & Partial<Details>;
export type AuditFinding = Omit<Finding, 'url'> & Details;

export interface SiteContext {
  readonly survey: Survey;
  /** The robots.txt as it is served. It is empty where the site has none. */
  readonly file: RobotsFile;
  readonly hasRobots: boolean;
  /** The same bytes, read as a template. */
  readonly template: RobotsFile;
  readonly readers: readonly Reader[];
  /**
   * The main search engines among `readers`. Almost no site means to block them from its listed pages or style sheets.
   */
  readonly mainReaders: readonly Reader[];
  /** The surveyed sitemaps, except those whose Sitemap line has been removed since the survey. */
  readonly sitemaps: readonly SurveyedSitemap[];
  /** The paths that those sitemaps list, but that are blocked for one of `mainReaders`. */
  readonly blockedListings: Blockings<string>;
}

export type SiteCheck = Check<SiteContext, SiteReport>;

type Affected = Pick<Details, 'url' | 'count' | 'examples'>;

export function affecting<T>(items: readonly T[], exampleOf: (item: T) => AffectedUrl): Affected {
  const examples = items.slice(0, EXAMPLE_LIMIT).map(exampleOf);
  return { url: examples[0]?.url ?? '', count: items.length, examples };
}

export function affectingPages(pages: readonly SurveyedPage[], { addresses }: Survey): Affected {
  return affecting(pages, (page) => ({
    url: addresses.urlOf(page.path),
    source: page.source,
    line: tagRangeOf(page)?.start.line,
  }));
}

export function somePages(pages: readonly { readonly path: string }[], noun = 'page'): string {
  return some(
    pages.map(({ path }) => path),
    noun,
  );
}
