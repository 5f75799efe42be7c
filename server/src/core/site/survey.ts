import { extrasInFile } from '../matching/extras.ts';
import { readingOf } from '../matching/groups.ts';
import type { ResourceKind } from '../pages/references.ts';
import type { SitePage } from '../pages/site-page.ts';
import type { Level } from '../project/settings.ts';
import { DIALECTS } from '../syntax/dialects.ts';
import type { Range } from '../syntax/edits.ts';
import type { Line, RobotsFile } from '../syntax/file.ts';
import type { Gaps } from './gaps.ts';
import type { LiveRobots } from './live-robots.ts';
import type { SiteAddresses } from './site-addresses.ts';
import { webUrl } from './site-addresses.ts';

/** A file that pages need. All pages that need the file share one object. */
export interface Resource {
  readonly path: string;
  readonly kind: ResourceKind;
}

export interface SurveyedPage extends SitePage {
  path: string;
  readonly resources: readonly Resource[];
  /** True for a page such as `404.html`, which is served with an error status and never indexed. */
  readonly isErrorPage: boolean;
}

/** One mistake in page directives, where it was first seen, and every page that has it. */
export interface PageFault {
  readonly level: Level;
  readonly message: string;
  readonly range: Range;
  /** Undefined if the mistake is in a header. */
  readonly lineText: string | undefined;
  readonly pages: SurveyedPage[];
}

export interface SurveyedSitemap {
  readonly url: string;
  /** Undefined if the sitemap is on another origin. */
  readonly path: string | undefined;
  /** The file's URI or the URL, if the sitemap was found. */
  readonly source: string | undefined;
  /** The value of the Sitemap line that leads to this sitemap, if there is one. */
  readonly declaredAs: string | undefined;
  /** `text` completes a sentence about the sitemap. */
  readonly fault: { readonly kind: 'missing' | 'malformed'; readonly text: string; readonly line?: number } | undefined;
  /** The paths of the listed pages that are on this site. */
  readonly paths: readonly string[];
}

/**
 * Everything that an audit has read. Checking it needs no more files, so an edit of robots.txt can be checked at once.
 */
export interface Survey {
  readonly addresses: SiteAddresses;
  /** The origin that was fetched from or, for a folder, the one that the user named. */
  readonly servedFrom: string | undefined;
  readonly robots: {
    readonly source: string;
    /** Undefined if the site has no robots.txt, or gave no usable response. */
    readonly file: RobotsFile | undefined;
    readonly live: LiveRobots | undefined;
  };
  /** Files that look like a robots.txt, but that no crawler asks for. */
  readonly misplaced: readonly { readonly path: string; readonly source: string }[];
  readonly sitemaps: readonly SurveyedSitemap[];
  readonly pages: readonly SurveyedPage[];
  readonly pageAt: (path: string) => SurveyedPage | undefined;
  /** The paths that pages link to. */
  readonly linked: ReadonlySet<string>;
  /** Maps each path that the server redirected to its target path. */
  readonly redirects: ReadonlyMap<string, string>;
  readonly faults: readonly PageFault[];
  readonly gaps: Gaps;
}

export interface SurveyOptions {
  /** The site's public origin. */
  readonly site: string | undefined;
  readonly signal?: AbortSignal;
  /** A function from `pacer`. Pass it if other work must be able to run during the survey. */
  readonly pause?: () => Promise<void> | undefined;
  readonly progress: (update: { message: string; fraction?: number }) => void;
}

/**
 * Returns the Sitemap lines, keyed by value. A line that is not a full URL, or contains a template tag, is left out
 * because another finding reports it.
 */
export function sitemapLines(file: RobotsFile | undefined): Map<string, Line> {
  const lines = file ? extrasInFile(readingOf(file, DIALECTS.google), 'sitemap').map(({ line }) => line) : [];
  const usable = lines.filter(({ value }) => webUrl(value.text) && !/\s|\{[{%]|<[%?]/.test(value.text));
  return new Map(usable.map((line) => [line.value.text, line]));
}
