import { comparable } from '../matching/pattern.ts';
import { ROBOTS_PATH } from '../matching/rule-set.ts';
import { readUrl, URL_LENGTH_LIMIT } from '../matching/url.ts';
import type { Dialect } from '../syntax/dialects.ts';
import type { Budget } from './budget.ts';
import { overlaps, type Shape, STEPS_PER_PAIR, shapesOf } from './overlap.ts';

/**
 * Why a search has no answer.
 * - `budget`: there are too many cases to try.
 * - `no-url`: the only examples found are strings that cannot be real URLs.
 * - `template`: the answer depends on a template tag.
 * - `unlisted`: a rule is known to change verdicts, but not all the rules that it opposes in the other file were found.
 */
export type UndecidedReason = 'budget' | 'no-url' | 'template' | 'unlisted';

/**
 * The answer to "is there such a URL?". `none` means it is proved that there is not. A witness is written as it would
 * be typed into the tester, so use `readUrl` to get its path.
 */
export type Search =
  | { readonly kind: 'witness'; readonly url: string }
  | { readonly kind: 'none' }
  | { readonly kind: 'undecided'; readonly reason: UndecidedReason };

export const NONE: Search = { kind: 'none' };
export const OVER_BUDGET: Search = { kind: 'undecided', reason: 'budget' };
const NO_URL: Search = { kind: 'undecided', reason: 'no-url' };

const STEPS_PER_URL = 40;
/**
 * Texts to put in place of a shape's stars. The first that works is shown. A filler with `?` stops the URL parser from
 * resolving dot segments. The `*` filler is useful because no rule contains a literal star.
 */
const FILLERS = ['x', 'page', 'Q7z', 'x?', '*', '?*'];

/**
 * Tests a path that is in the dialect's own form. The result must depend only on which rules match, so that testing a
 * shape is the same as testing its URLs.
 */
export type PathTest = (path: string) => boolean;

/** Returns the more informative of two results: a witness, then undecided, then none. */
export function either(first: Search, second: Search): Search {
  if (first.kind === 'witness' || second.kind === 'none') return first;
  return second.kind === 'witness' || first !== OVER_BUDGET ? second : first;
}

/**
 * Returns a path as a user must type it. A path that starts with two slashes could be read as a host, so it may need an
 * origin in front.
 */
function asAddress(path: string): string {
  return path.startsWith('//') && readUrl(path)?.form !== 'path' ? `https://example.com${path}` : path;
}

/**
 * Searches for a readable URL of the shape that passes the test. The URL is confirmed with the tester's own URL parser.
 */
export function searchShape(shape: Shape, dialect: Dialect, passes: PathTest, budget?: Budget): Search {
  if (shape === ROBOTS_PATH || !passes(shape)) return NONE;
  for (const filler of FILLERS) {
    for (const open of shape.endsWith('*') ? [shape.slice(0, -1), shape] : [shape]) {
      budget?.spend(STEPS_PER_URL + (shape.length >> 2));
      const url = readUrl(asAddress(open.replaceAll('*', filler)));
      // Escapes can make a path too long to be read back.
      if (!url || asAddress(url.path).length > URL_LENGTH_LIMIT) continue;
      const path = comparable(url.path, dialect);
      if (path !== ROBOTS_PATH && passes(path)) return { kind: 'witness', url: asAddress(url.path) };
    }
  }
  return NO_URL;
}

/** A URL of the shape that the pattern also matches and that passes the test. */
export function searchOverlap(
  shape: Shape,
  pattern: string,
  dialect: Dialect,
  passes: PathTest,
  budget: Budget,
): Search {
  let result: Search = NONE;
  const stopAt = budget.spent + STEPS_PER_PAIR;
  budget.spend(4 + (pattern.length >> 4));
  for (const other of shapesOf(pattern)) {
    for (const overlap of overlaps(shape, other, budget, stopAt)) {
      result = either(result, overlap === undefined ? OVER_BUDGET : searchShape(overlap, dialect, passes, budget));
      if (result.kind === 'witness') return result;
    }
  }
  return result;
}

/**
 * Searches for a URL that matches the pattern and passes the test. The test must be one that can fail only because more
 * rules match.
 */
export function searchPattern(pattern: string, dialect: Dialect, passes: PathTest): Search {
  return shapesOf(pattern).reduce((result, shape) => either(result, searchShape(shape, dialect, passes)), NONE);
}
