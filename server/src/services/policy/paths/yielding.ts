import { matchesPattern, parsePattern } from '../../../core/matching/pattern.ts';
import type { Rule } from '../../../core/matching/rule.ts';
import type { Dialect } from '../../../core/syntax/dialects.ts';
import type { Yields } from './goal.ts';
import type { Wish } from './wishes.ts';
import { liesWithin, patternsOf } from './wishes.ts';

// Decides which of the user's rules give way to a wish. All others were written for a reason of their own, and stay.

/** True if the rule matches the wish's path with nothing after it, such as `/docs/` but not `/docs/a.pdf`. */
export function matchesPathItself({ pattern }: Rule, wish: Wish, dialect: Dialect): boolean {
  const parsed = parsePattern(pattern);
  return patternsOf(wish, dialect).some((own) => matchesPattern(parsed, own.replace(/\$$/, '')));
}

/** Pages need their styles, scripts and images, whatever parameters those have. */
const ASSET_ENDING = /\.(?:css|m?js|png|jpe?g|gif|svg|webp|avif|ico|woff2?)(?![a-z])/i;

/** `wishes` is the whole request, weakest first. With `overrides`, the user's exceptions give way too. */
export function yieldsTo(wish: Wish, wishes: readonly Wish[], overrides: boolean): Yields {
  const at = wishes.indexOf(wish);
  const opposing = (some: readonly Wish[]): Wish[] => some.filter(({ allow }) => allow !== wish.allow);
  const [weaker, stronger] = [opposing(wishes.slice(0, at)), opposing(wishes.slice(at + 1))];
  return (rule, dialect) => {
    if (rule.allow === wish.allow || stronger.some((other) => liesWithin(rule, other, dialect))) return false;
    if (wish.onlyLifts) return liesWithin(rule, wish, dialect);
    return (
      overrides ||
      matchesPathItself(rule, wish, dialect) ||
      (wish.isParameter === true && !ASSET_ENDING.test(rule.pattern) && !liesWithin(rule, wish, dialect)) ||
      weaker.some((other) => patternsOf(other, dialect).includes(rule.pattern))
    );
  };
}
