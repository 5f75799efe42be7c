import type { GroupAnchor } from '../core/matching/anchors.ts';
import type { Access } from '../core/matching/rule.ts';
import type { Outcome } from '../core/matching/verdict.ts';
import type { ProjectEdit } from '../core/project/edit.ts';
import { request } from './message.ts';
import type { ScopeQuery } from './policy.ts';

/** An expectation about one crawler and one URL. */
export interface Pin {
  readonly verdict: Access;
  /** True if the expectation also applies to other robots.txt files of the project. */
  readonly isShared: boolean;
}

export interface VerdictSummary {
  readonly text: string;
  readonly outcome: Outcome | 'mixed';
}

export interface TesterQuery {
  readonly url: string;
  readonly filter: string;
  /** Only the crawlers that follow this group. */
  readonly group?: GroupAnchor;
}

/** Text, with the line that a click on it reveals. */
export interface Reference {
  readonly text: string;
  readonly line: number | null;
}

export interface TesterRow {
  readonly token: string;
  readonly outcome: Outcome;
  readonly conditional: boolean;
  /** Rows that are not prominent are collapsed. */
  readonly prominent: boolean;
  readonly rule: Reference;
  readonly group: Reference | null;
  /** Rules that matched but lost. */
  readonly beaten: readonly Reference[];
  readonly about: readonly string[];
  readonly canPin: boolean;
  readonly pin: Pin | null;
}

export interface TesterSection {
  readonly label: string;
  readonly tally: string;
  readonly rows: readonly TesterRow[];
}

/** A change of a URL's verdict, and its crawlers in words. Without `who`, it is for all that follow the file. */
export type UrlChange = Omit<ScopeQuery, 'urls'> & { readonly whoLabel?: string };

export interface TesterResult {
  readonly readAs: string | null;
  /**
   * The line where the query's group now starts. Null if the group no longer exists, and then it filters out no
   * crawlers.
   */
  readonly groupLine: number | null;
  readonly summary: VerdictSummary;
  /** Block, Unblock or both. They are for the crawlers that are shown. */
  readonly actions: readonly UrlChange[];
  readonly notes: readonly string[];
  readonly sections: readonly TesterSection[];
}

export const testUrl = request<TesterQuery & { readonly uri: string }, TesterResult>('testUrl');

/** The edit to the project file that pins a crawler's verdict on a URL or, with no verdict, unpins it. */
export const pinVerdict = request<
  { readonly uri: string; readonly url: string; readonly token: string; readonly verdict: Access | null },
  ProjectEdit
>('pinVerdict');

export interface SuggestedPage {
  readonly label: string;
  /** For a dynamic route, one of its URLs. */
  readonly path: string;
}

export const suggestPages = request<{ readonly uri: string; readonly typed: string }, SuggestedPage[]>('suggestPages');

/** One of the three questions about a URL, with its answer and the line that decides it. */
export interface ChainStep {
  readonly text: string;
  readonly place?: { readonly uri: string; readonly line: number; readonly name: string };
}

/** Whether a URL can appear in one search engine's results, and why. */
export interface Outlook {
  readonly crawler: string;
  readonly text: string;
  readonly tone: 'good' | 'bad' | 'mixed' | 'neutral';
  readonly steps: readonly ChainStep[];
}

/** Gives null if the project's pages are not known. `filter` can name the search engine's crawler. */
export const getOutlook = request<
  { readonly uri: string; readonly url: string; readonly filter: string },
  Outlook | null
>('outlook');
