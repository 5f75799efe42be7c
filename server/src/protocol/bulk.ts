import type { IndexingVerdict } from '../core/indexing/statements.ts';
import type { RuleAnchor } from '../core/matching/anchors.ts';
import type { Outcome } from '../core/matching/verdict.ts';
import { request } from './message.ts';

export interface RowRange {
  readonly start: number;
  readonly count: number;
}

export interface RowSlice<Row> {
  /** The number of rows that pass the filter. */
  readonly total: number;
  readonly start: number;
  readonly rows: readonly Row[];
}

export interface UrlFilter {
  readonly show: 'all' | 'blocked' | 'disagree' | 'noindex';
  /** Part of the URL, in any letter case. */
  readonly text: string;
  /** Only the URLs that are blocked for this column. */
  readonly blockedFor?: string;
  /** Only the URLs that this rule matches. */
  readonly rule?: RuleAnchor;
}

export interface BulkColumn {
  readonly token: string;
  readonly label: string;
  readonly why: string;
  readonly caveat: string | undefined;
  /** The number of blocked URLs. Null for a crawler that ignores robots.txt. */
  readonly blocked: number | null;
  /**
   * True if the crawler is blocked from the whole site. It then does not count towards `blocked` and `disagree` in
   * `UrlPage`.
   */
  readonly isSetAside: boolean;
}

export interface BulkCell {
  readonly outcome: Outcome;
  /** The deciding rule, or why there is none. */
  readonly cause: string;
  readonly line: number | null;
  readonly conditional: boolean;
}

export interface UrlRow {
  readonly url: string;
  /** The URL to display. The origin is left out if all URLs have the same one. */
  readonly shown: string;
  readonly path: string;
  readonly cells: readonly BulkCell[];
  /** What the project's sources tell Google. It is absent if the project's pages are not known. */
  readonly indexing?: {
    readonly verdict: IndexingVerdict;
    readonly place?: { readonly uri: string; readonly line: number };
  };
}

export interface UrlPage extends RowSlice<UrlRow> {
  readonly urls: number;
  /**
   * `blocked` counts the URLs that are blocked for any column. `disagree` counts those among them that are allowed for
   * another column.
   */
  readonly blocked: number;
  readonly disagree: number;
  /** How many of the URLs are pages that say noindex. It is absent if the project's pages are not known. */
  readonly noindex?: number;
  readonly columns: readonly BulkColumn[];
  /** The current line of the filter's rule. Null if the rule no longer exists, and then it filters out no URLs. */
  readonly ruleLine: number | null;
}

export interface RuleFilter {
  readonly onlyUnused: boolean;
  /** Part of the rule or of its group's tokens, in any letter case. */
  readonly text: string;
}

export interface RuleRow {
  readonly line: number;
  readonly text: string;
  readonly group: string;
  readonly anchor: RuleAnchor;
  /** `matches` counts the URLs that the rule matches. `decides` counts those that it decides for some crawler. */
  readonly matches: number;
  readonly decides: number;
}

export interface RulePage extends RowSlice<RuleRow> {
  readonly rules: number;
  readonly unused: number;
}

export interface CrawlerOption {
  readonly token: string;
  readonly section: string;
  readonly detail: string;
}

export const COLUMN_LIMIT = 50;

export interface UrlQuery {
  readonly uri: string;
  /** The columns' tokens. If the list is empty, the server chooses the columns. */
  readonly crawlers: readonly string[];
  readonly filter: UrlFilter;
}

export interface RuleQuery {
  readonly uri: string;
  readonly filter: RuleFilter;
}

export type CsvQuery = { readonly urls: UrlQuery } | { readonly rules: RuleQuery };

export interface CsvPart {
  readonly text: string;
  readonly total: number;
  /** Differs between parts if the file or the URLs have changed meanwhile. */
  readonly stamp: number;
}

export const bulkUrls = request<UrlQuery & RowRange, UrlPage & { readonly notes: readonly string[] }>('bulkUrls');
export const bulkRules = request<RuleQuery & RowRange, RulePage>('bulkRules');
/** The part that starts at 0 begins with the header. */
export const bulkCsv = request<CsvQuery & RowRange, CsvPart>('bulkCsv');
/** Returns the tokens that a typed name selects. Fails for a name that is probably a mistake. */
export const resolveCrawlers = request<{ readonly uri: string; readonly name: string }, readonly string[]>(
  'resolveCrawlers',
);
export const bulkCrawlers = request<{ readonly uri: string }, CrawlerOption[]>('bulkCrawlers');
