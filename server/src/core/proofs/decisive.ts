import type { Work } from '../../base/work.ts';
import { accessBy, type Rule } from '../matching/rule.ts';
import type { LineSet } from '../matching/rule-index.ts';
import type { RuleSet } from '../matching/rule-set.ts';
import type { Budget } from './budget.ts';
import { type Shape, shapesOf } from './overlap.ts';
import { searchEachRival, searchRivals } from './rivals.ts';
import { either, NONE, OVER_BUDGET, type Search } from './witness.ts';

/** A rule set, without the rules of the lines in `without`. */
export interface Side {
  readonly rules: RuleSet;
  readonly without?: LineSet;
}

/**
 * Searches for a URL that `rule` decides on its own side, and that the other side decides the opposite way. `isFutile`
 * returns true for a rule of the other side that clearly cannot win where `rule` does, so the search skips it.
 * `shapes` can limit the search to some of the rule's URLs.
 */
export function* searchDecisive(
  rule: Rule,
  own: Side,
  other: Side,
  isFutile: (rival: Rule) => boolean,
  budget: Budget,
  shapes: Iterable<Shape | undefined> = shapesOf(rule.pattern),
): Work<Search> {
  if (budget.isExhausted) return OVER_BUDGET;
  if (budget.isPauseDue()) yield;
  const winner = (side: Side, path: string): Rule | undefined => budget.winner(side.rules, path, side.without);
  const passes = (path: string): boolean =>
    winner(own, path) === rule && accessBy(winner(other, path)) !== accessBy(rule);
  const isHopeless = (rival: Rule): boolean => other.without?.has(rival.line) === true || isFutile(rival);
  budget.spend(rule.pattern.length >> 4);
  let result = NONE;
  for (const shape of shapes) {
    if (shape === undefined) return OVER_BUDGET;
    // A stronger rule that matches the shape wins every URL of that shape.
    if (winner(own, shape) !== rule) continue;
    const search = { shape, rules: other.rules, allow: !rule.allow, holder: winner(other, shape), isHopeless, passes };
    result = either(result, yield* searchRivals(search, budget));
    if (result.kind === 'witness') break;
  }
  return result;
}

/**
 * Like `searchDecisive`, but finds one URL for each rule that can decide on the other side, and one where no rule does.
 */
export function* searchEachDecisive(
  rule: Rule,
  own: RuleSet,
  other: RuleSet,
  isFutile: (rival: Rule) => boolean,
  budget: Budget,
): Work<Search[]> {
  if (budget.isExhausted) return [OVER_BUDGET];
  const passes =
    (rival: Rule | undefined) =>
    (path: string): boolean =>
      budget.winner(own, path) === rule && budget.winner(other, path) === rival;
  budget.spend(rule.pattern.length >> 4);
  const results: Search[][] = [];
  for (const shape of shapesOf(rule.pattern)) {
    if (budget.winner(own, shape) !== rule) continue;
    const search = {
      shape,
      rules: other,
      allow: !rule.allow,
      holder: budget.winner(other, shape),
      isHopeless: isFutile,
    };
    results.push(yield* searchEachRival(search, passes, budget));
  }
  return results.flat();
}
