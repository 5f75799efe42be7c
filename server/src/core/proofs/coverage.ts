import type { Work } from '../../base/work.ts';
import { matchesPattern, parsePattern, patternFromText } from '../matching/pattern.ts';
import { type Access, accessBy } from '../matching/rule.ts';
import type { RuleSet } from '../matching/rule-set.ts';
import type { Budget } from './budget.ts';
import { shapesOf } from './overlap.ts';
import { searchRivals } from './rivals.ts';
import { either, NONE, OVER_BUDGET, type Search } from './witness.ts';

/** The URLs that match `within` and none of `except`. These are robots.txt patterns, as a user writes them. */
export interface UrlSpace {
  readonly within: string;
  readonly except?: readonly string[];
}

export const WHOLE_SITE: UrlSpace = { within: '/' };

/** Searches for a URL in the scope that gets this access from the rules. */
export function* searchAccess(rules: RuleSet, access: Access, scope: UrlSpace, budget: Budget): Work<Search> {
  if (!budget.affords(rules)) return OVER_BUDGET;
  const within = patternFromText(scope.within, rules.dialect);
  const included = parsePattern(within);
  const excluded = (scope.except ?? []).map((pattern) => parsePattern(patternFromText(pattern, rules.dialect)));
  const passes = (path: string): boolean => {
    budget.spend(excluded.length);
    const inScope = matchesPattern(included, path) && !excluded.some((pattern) => matchesPattern(pattern, path));
    return inScope && accessBy(budget.winner(rules, path)) === access;
  };
  let result = NONE;
  for (const shape of shapesOf(within)) {
    const search = { shape, rules, allow: access === 'allowed', holder: budget.winner(rules, shape), passes };
    result = either(result, yield* searchRivals(search, budget));
    if (result.kind === 'witness') break;
  }
  return result;
}

export interface Openness {
  readonly state: 'open' | 'partly-open' | 'closed' | 'undecided';
  /** An example of an allowed URL and of a blocked URL, if one exists. */
  readonly allowed: string | undefined;
  readonly blocked: string | undefined;
}

/** Finds how much of the site the rules allow. A rule that no real URL can match has no effect on the result. */
export function* opennessOf(rules: RuleSet, budget: Budget): Work<Openness> {
  const searches = [
    yield* searchAccess(rules, 'allowed', WHOLE_SITE, budget),
    yield* searchAccess(rules, 'blocked', WHOLE_SITE, budget),
  ];
  const [allowed, blocked] = searches.map((search) => (search.kind === 'witness' ? search.url : undefined));
  if (searches.includes(OVER_BUDGET)) return { state: 'undecided', allowed, blocked };
  return { state: allowed && blocked ? 'partly-open' : blocked ? 'closed' : 'open', allowed, blocked };
}
