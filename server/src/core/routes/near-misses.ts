import { derived } from '../../base/derived.ts';
import { literalStart } from '../matching/pattern.ts';
import type { Budget } from '../proofs/budget.ts';
import type { KnownSite } from './known-site.ts';
import type { KnownUrl } from './known-url.ts';
import { PathIndex } from './path-index.ts';
import { localesAmong, restOfWord } from './words.ts';

// Finds the ways in which a rule can almost match a page, but miss it.

export interface NearMiss {
  readonly page: KnownUrl;
  readonly cause: 'locale' | 'base' | 'case' | 'no-slash' | 'slash';
  /** The rule's pattern, corrected for that cause. */
  readonly pattern: string;
  /** The number of characters in the page's path before the part that the rule spells out. */
  readonly lead: number;
}

/** A page's path with its base path or locale removed. */
interface Shortened {
  readonly page: KnownUrl;
  readonly path: string;
  readonly cause: 'locale' | 'base';
  readonly at: number;
  readonly cut: string;
}

function firstSegment(path: string): string {
  return path.split('/', 2)[1] ?? '';
}

function shortenedForms(site: KnownSite): Shortened[] {
  const { base, pages } = site;
  const inBase = pages.filter(({ path }) => path.startsWith(`${base}/`));
  const locales = localesAmong(new Set(inBase.map(({ path }) => firstSegment(path.slice(base.length)))));
  return inBase.flatMap((page) => {
    const first = firstSegment(page.path.slice(base.length));
    const locale = page.locale || locales.has(first) ? `/${first}` : '';
    const without = (cause: Shortened['cause'], at: number, cut: string): Shortened[] =>
      cut === '' ? [] : [{ page, cause, at, cut, path: page.path.slice(0, at) + page.path.slice(at + cut.length) }];
    return [...without('base', 0, base && base + locale), ...without('locale', base.length, locale)];
  });
}

/** Returns the path with a trailing slash as well, so that a rule for a folder also finds the folder's own page. */
function withSlash(path: string): string[] {
  return path.endsWith('/') ? [path] : [path, `${path}/`];
}

const byShortenedPath = derived(
  (site: KnownSite) =>
    new PathIndex(shortenedForms(site).flatMap((form) => withSlash(form.path).map((path) => [path, form] as const))),
);

const byLowerCasePath = derived(
  ({ pages }: KnownSite) =>
    new PathIndex(pages.flatMap((page) => withSlash(page.path.toLowerCase()).map((path) => [path, page] as const))),
);

function prefixMisses(site: KnownSite, pattern: string, budget: Budget): NearMiss[] {
  if (!/[a-z]/i.test(literalStart(pattern).slice(pattern.startsWith(`${site.base}/`) ? site.base.length : 0)))
    return [];
  const own = site.index.matching(pattern, budget);
  const ownPages = new Set(own.filter(({ kind }) => kind === 'page').map(({ path }) => path));
  // If the rule already matches some URLs, it was written for those, so only their translations count as misses.
  // Where pages are missing from the list, it may be written for one of them, unless it lies outside the base path.
  const isIdle = (cause: NearMiss['cause']): boolean => own.length === 0 && (cause === 'base' || !site.gap);
  return byShortenedPath(site)
    .matching(pattern, budget)
    .filter(({ path, cause }) => (isIdle(cause) || ownPages.has(path)) && restOfWord(pattern, path) === '')
    .map(({ page, cause, at, cut }) => ({
      page,
      cause,
      pattern: pattern.slice(0, at) + cut + pattern.slice(at),
      lead: at + cut.length,
    }));
}

function caseMisses(site: KnownSite, pattern: string, budget: Budget): NearMiss[] {
  const [start, lower] = [literalStart(pattern), pattern.toLowerCase()];
  if (site.gap || start.length < 3 || site.index.matching(pattern, budget).length > 0) return [];
  return byLowerCasePath(site)
    .matching(lower, budget)
    .map((page) => ({ page, spelt: `${page.path}/`.slice(0, start.length) }))
    .filter(({ page, spelt }) => spelt !== start && restOfWord(lower, page.path.toLowerCase()) === '')
    .map(({ page, spelt }) => ({ page, cause: 'case', pattern: spelt + pattern.slice(start.length), lead: 0 }));
}

function slashMisses(site: KnownSite, pattern: string, budget: Budget): NearMiss[] {
  const [, stem, end] = /^(.*[^/*])(\/\**|\/?\$)$/.exec(pattern) ?? [];
  // A rule that starts with a star is about many folders, and rarely about a page of the same name.
  if (!stem || (/^\/?\*/.test(stem) && !stem.startsWith('/*/'))) return [];
  const cause = end === '$' ? 'slash' : 'no-slash';
  const other = cause === 'slash' ? `${stem}/$` : `${stem}$`;
  return site.index
    .matching(other, budget)
    .filter(({ kind }) => kind === 'page')
    .map((page) => ({ page, cause, pattern: other, lead: page.path.lastIndexOf('/', page.path.length - 2) }));
}

/** Returns a separate list of misses for each kind of cause, with the most serious first. */
export function nearMissesOf(site: KnownSite, pattern: string, budget: Budget): NearMiss[][] {
  return [prefixMisses, caseMisses, slashMisses].map((find) => find(site, pattern, budget));
}
