import type { Access } from '../core/matching/rule.ts';
import type { SideName } from '../core/proofs/compare-rules.ts';
import type { UndecidedReason } from '../core/proofs/witness.ts';
import type { DirectiveName } from '../core/syntax/directives.ts';
import { request } from './message.ts';

/** A line without its comment. `line` counts from 0, but line numbers in sentences count from 1. */
export interface QuotedLine {
  readonly line: number;
  readonly text: string;
}

export interface DescribedChange {
  readonly witness: string;
  /** The rule that decides the witness on each side, if any does. */
  readonly oldRule: QuotedLine | undefined;
  readonly newRule: QuotedLine | undefined;
  /** Such as "new line 7". */
  readonly where: string;
  /** Such as "Googlebot, Applebot and 5 more lose /shop/x.pdf (new line 7)". */
  readonly sentence: string;
}

/** All the access that the same crawlers lose, or all that they gain. */
export interface ChangeGroup {
  readonly crawlers: readonly string[];
  /** Such as "Googlebot, Applebot and 5 more lose". */
  readonly heading: string;
  readonly after: Access;
  /** Sentences about the whole group: that the site is closed, or that the first crawler follows another group. */
  readonly remarks: readonly string[];
  /** The User-agent line that the first crawler follows in the new file. */
  readonly groupLine: number | undefined;
  readonly changes: readonly DescribedChange[];
  /**
   * Set if this group merges crawlers that have the same changes, caused by different lines. `changes` then quotes the
   * lines of the first part.
   */
  readonly parts?: readonly ChangeGroup[];
}

export interface DescribedUndecided {
  readonly crawlers: readonly string[];
  readonly reason: UndecidedReason;
  readonly side: SideName;
  readonly lines: readonly number[];
  /** Such as "1,200 rules not checked (new lines 3, 4, 5 and 1,197 more) for Googlebot: …". */
  readonly sentence: string;
}

/** A comparison in words. It is plain data, so it can be sent to a page, and none of its text is escaped. */
export interface Description {
  /** Null if something is undecided and nothing else differs. */
  readonly equivalent: boolean | null;
  readonly headline: string;
  /** Search crawlers that lose access, then other losses, then gains. */
  readonly groups: readonly ChangeGroup[];
  readonly undecided: readonly DescribedUndecided[];
}

export interface DescribedExtra {
  readonly directive: DirectiveName;
  /** Empty for a directive that applies to the whole file. */
  readonly crawlers: readonly string[];
  readonly oldRule: QuotedLine | undefined;
  readonly newRule: QuotedLine | undefined;
  /** The two lines' values. */
  readonly before: string | undefined;
  readonly after: string | undefined;
  /** Such as "Crawl-delay changes from 5 to 10 for bingbot". */
  readonly what: string;
  readonly where: string;
}

/** The real URLs that the same crawlers lose, or gain. */
export interface FlipGroup {
  readonly crawlers: readonly string[];
  /** Such as "Googlebot, Applebot and 5 more lose". */
  readonly heading: string;
  readonly after: Access;
  readonly count: number;
  /** The first few URLs, as they were given. */
  readonly examples: readonly string[];
}

/**
 * What a buffer is compared with. `auto` is git HEAD or, if that is not available, the saved file. `opened` is the file
 * as it was when the editor first opened it. `live` is what `fetchLiveBase` last fetched for this buffer. Pages store
 * this value, so kinds may be added but never changed or removed.
 */
export type Base =
  | { readonly kind: 'auto' | 'head' | 'saved' | 'opened' | 'live' }
  | { readonly kind: 'file'; readonly uri: string | null };

export interface BaseParams {
  readonly uri: string;
  readonly base: Base;
  /** True if auto-save is on. The saved file would then always equal the buffer, so `opened` is used instead. */
  readonly isAutoSaved?: boolean;
}

/** All that differs between two files. */
export interface Diff extends Description {
  /** A sentence about the project's own pages, if the verdict on any of them changes. */
  readonly pages: string | undefined;
  /** Sitemap, Crawl-delay and signal lines. */
  readonly extras: readonly DescribedExtra[];
}

/** The first few items of a list, and the length of the whole list. */
export interface Capped<T> {
  readonly items: readonly T[];
  readonly total: number;
}

export interface ShownGroup extends Omit<ChangeGroup, 'crawlers' | 'changes'> {
  readonly crawlers: Capped<string>;
  readonly changes: Capped<ChangeGroup['changes'][number]>;
}

export interface ShownChanges extends Pick<Diff, 'equivalent' | 'headline' | 'pages'> {
  readonly baseName: string;
  readonly baseReadAt: number | undefined;
  readonly notes: readonly string[];
  readonly groups: Capped<ShownGroup>;
  readonly undecided: readonly { readonly sentence: string; readonly line: number | undefined }[];
  readonly extras: Capped<Omit<DescribedExtra, 'crawlers' | 'before' | 'after'>>;
}

export interface ChangesAnswer {
  /** The kind of base that was used, with `auto` resolved. */
  readonly kind: Exclude<Base['kind'], 'auto'>;
  /** The project's site, to offer for a live comparison. */
  readonly site: string | undefined;
  /** Undefined until a file is chosen or a site is fetched. */
  readonly changes: ShownChanges | undefined;
}

export interface ShownFlips {
  /** Where the workspace's URLs come from. */
  readonly source: string;
  /** Undefined for the project's own pages, which are always up to date. */
  readonly readAt: number | undefined;
  readonly summary: string;
  readonly notes: readonly string[];
  readonly groups: Capped<Omit<FlipGroup, 'crawlers'> & { readonly crawlers: Capped<string> }>;
}

export const listChanges = request<BaseParams, ChangesAnswer>('listChanges');

/** Returns null if the workspace has no URLs, or there is no base yet. */
export const listFlips = request<BaseParams, ShownFlips | null>('listFlips');

/** Reads git HEAD or the other file again, and returns true if it has changed. This never uses the network. */
export const refreshBase = request<BaseParams, boolean>('refreshBase');

/** The only one of these requests that uses the network. */
export const fetchLiveBase = request<{ readonly uri: string; readonly address: string }, null>('fetchLiveBase');
/** Makes the buffer's current text the new `opened` base. */
export const restartFromPresent = request<{ readonly uri: string }, null>('restartFromPresent');

/** Says which pages have gained or lost a noindex in the saved files since git HEAD. A new `commit` makes it read HEAD again. */
export const listIndexingChanges = request<{ readonly uri: string; readonly commit: string }, string[]>(
  'listIndexingChanges',
);
