import { entry } from '../../base/collections.ts';
import { derived } from '../../base/derived.ts';
import type { Work } from '../../base/work.ts';
import type { Group } from '../matching/groups.ts';
import { comparable, mayOverlap } from '../matching/pattern.ts';
import { type Access, accessBy, byStrength, isSameRule, type Rule } from '../matching/rule.ts';
import type { RuleSet } from '../matching/rule-set.ts';
import { requireUrl } from '../matching/url.ts';
import type { KnownSite } from '../routes/known-site.ts';
import type { Budget } from './budget.ts';
import { searchDecisive, searchEachDecisive } from './decisive.ts';
import { sharedShapes } from './overlap.ts';
import { NONE, OVER_BUDGET, type Search, type UndecidedReason } from './witness.ts';

export type SideName = 'before' | 'after';

/** A URL on which the two sides disagree, with the rule that decides it on each. */
export interface RuleDifference {
  readonly url: string;
  readonly before: Rule | undefined;
  readonly after: Rule | undefined;
}

interface UndecidedRule {
  readonly side: SideName;
  /** Undefined if the budget ran out before these rule sets were examined. */
  readonly rule: Rule | undefined;
  readonly reason: UndecidedReason;
}

/** If both lists are empty, the two sides are proved to agree on every URL. */
export interface RuleComparison {
  readonly differences: readonly RuleDifference[];
  readonly undecided: readonly UndecidedRule[];
}

/**
 * Returns a page of the site that the same two rules decide. If there is none, returns the URL that the proof made up.
 */
export function realUrlFor(difference: RuleDifference, sides: Record<SideName, RuleSet>, site: KnownSite): string {
  const { url, before, after } = difference;
  const isAlike = (path: string): boolean => sides.before.winner(path) === before && sides.after.winner(path) === after;
  const [narrower] = [before, after].flatMap((rule) => rule?.pattern ?? []).sort((a, b) => b.length - a.length);
  return (url !== '/' && site.pageLike(narrower ?? '/', isAlike)) || url;
}

const STEPS_PER_LOOK_UP = 4;
const LOOK_UPS_BEFORE_INDEXING = 4;

/** Drops the rules that both lists start and end with. An edit usually changes only the middle of a long list. */
function withoutSharedEnds(a: readonly Rule[], b: readonly Rule[]): Record<SideName, Rule[]> {
  const shortest = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shortest && isSameRule(a[head] as Rule, b[head] as Rule)) head++;
  while (head + tail < shortest && isSameRule(a.at(-1 - tail) as Rule, b.at(-1 - tail) as Rule)) tail++;
  return { before: a.slice(head, a.length - tail), after: b.slice(head, b.length - tail) };
}

const byPattern = derived(({ rules }: RuleSet) => {
  const ofKind = (allow: boolean): Map<string, Rule> =>
    new Map(rules.filter((rule) => rule.allow === allow).map((rule) => [rule.pattern, rule]));
  return { allow: ofKind(true), disallow: ofKind(false) };
});

/**
 * Returns a function that finds a rule's twin: the rule in this set with the same kind and pattern. The twin's priority
 * differs only if the dialects differ.
 */
function twinFinder(rules: RuleSet): (rule: Rule) => Rule | undefined {
  let asked = 0;
  return ({ allow, pattern }) => {
    if (asked++ < LOOK_UPS_BEFORE_INDEXING)
      return rules.rules.find((rule) => rule.allow === allow && rule.pattern === pattern);
    return byPattern(rules)[allow ? 'allow' : 'disallow'].get(pattern);
  };
}

const likenessesOf = derived((_: Group) => new Map<Group, boolean>());

/** The result is cached, because a long group can be part of thousands of rule sets. */
function isSameGroup(a: Group, b: Group | undefined): boolean {
  if (a.rules.length !== b?.rules.length) return false;
  return entry(likenessesOf(a), b, () => a.rules.every((rule, index) => isSameRule(rule, b.rules[index] as Rule)));
}

/** True if the two sets are equal rule by rule. This needs no search. */
export function haveSameRules({ groups: a }: RuleSet, { groups: b }: RuleSet): boolean {
  return a.length === b.length && a.every((group, index) => isSameGroup(group, b[index]));
}

/**
 * Where two rule sets disagree, one of the two deciding rules is missing from the other side. So a search for each
 * such rule finds every disagreement, with a witness for each pair of an old and a new deciding rule.
 */
export function* compareRules(
  before: RuleSet,
  after: RuleSet,
  budget: Budget,
  stopAtFirst = false,
): Work<RuleComparison> {
  const differences: RuleDifference[] = [];
  const undecided: UndecidedRule[] = [];
  budget.spend(before.groups.length);
  if (haveSameRules(before, after)) return { differences, undecided };
  budget.spend((before.size + after.size) >> 1);
  if (!budget.affords(before) || !budget.affords(after))
    return { differences, undecided: [{ side: 'after', rule: undefined, reason: 'budget' }] };
  const twinIn = { before: twinFinder(before), after: twinFinder(after) };
  const candidates = withoutSharedEnds(before.rules, after.rules);
  const pairs = new Set<string>();

  function* witnessesOf(side: SideName, rule: Rule, twin: Rule | undefined): Work<string[]> {
    // The rule and a rival cannot both win the same URL if either is beaten, on its own side, by the other's twin.
    const beats = (one: Rule | undefined, other: Rule): boolean => one !== undefined && byStrength(one, other) < 0;
    const isFutile = (rival: Rule): boolean => beats(twin, rival) || beats(twinIn[side](rival), rule);
    const [own, other] = side === 'after' ? [after, before] : [before, after];
    const first = yield* searchDecisive(rule, { rules: own }, { rules: other }, isFutile, budget);
    if (first.kind === 'undecided') undecided.push({ side, rule, reason: first.reason });
    if (first.kind !== 'witness') return [];
    const others = stopAtFirst ? [] : yield* searchEachDecisive(rule, own, other, isFutile, budget.forListing);
    if (others.includes(OVER_BUDGET)) undecided.push({ side, rule, reason: 'unlisted' });
    return [first.url, ...others.flatMap((found) => (found.kind === 'witness' ? found.url : []))];
  }

  for (const side of ['after', 'before'] as const) {
    for (const rule of candidates[side]) {
      budget.spend(STEPS_PER_LOOK_UP);
      if (budget.isPauseDue()) yield;
      const twin = twinIn[side === 'after' ? 'before' : 'after'](rule);
      if (twin?.priority === rule.priority) continue;
      for (const url of yield* witnessesOf(side, rule, twin)) {
        const { path } = requireUrl(url);
        const [oldRule, newRule] = [before, after].map((rules) =>
          budget.forListing.winner(rules, comparable(path, rules.dialect)),
        );
        const pair = `${oldRule?.line.index} ${newRule?.line.index}`;
        if (!pairs.has(pair)) differences.push({ url, before: oldRule, after: newRule });
        pairs.add(pair);
        if (stopAtFirst) return { differences, undecided };
      }
    }
  }
  return { differences, undecided };
}

export interface DifferenceQuery {
  /** The pattern that the URL must match, in the form that the dialect compares. */
  readonly within: string;
  /** If set, only a URL that gets this access from the second rule set counts. */
  readonly becomes?: Access;
}

/**
 * Searches one part of the site for URLs on which two rule sets of one dialect disagree: at most one for each rule that
 * differs. An empty list proves that there is none.
 */
export function* searchDifferences(
  before: RuleSet,
  after: RuleSet,
  { within, becomes }: DifferenceQuery,
  budget: Budget,
): Work<Search[]> {
  const candidates = withoutSharedEnds(before.rules, after.rules);
  const results: Search[] = [];
  for (const [side, own, other] of [
    ['after', after, before],
    ['before', before, after],
  ] as const) {
    const twinOf = twinFinder(other);
    for (const rule of candidates[side]) {
      const isWanted = !becomes || (accessBy(rule) === becomes) === (side === 'after');
      if (!isWanted || !mayOverlap(rule.pattern, within) || twinOf(rule)?.priority === rule.priority) continue;
      const shapes = sharedShapes(within, rule.pattern, budget);
      const result = yield* searchDecisive(rule, { rules: own }, { rules: other }, () => false, budget, shapes);
      if (result !== NONE) results.push(result);
    }
  }
  return results;
}
