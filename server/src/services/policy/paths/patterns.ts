import type { Work } from '../../../base/work.ts';
import { comparable, matchesPattern, parsePattern } from '../../../core/matching/pattern.ts';
import type { Rule } from '../../../core/matching/rule.ts';
import { accessBy, byStrength } from '../../../core/matching/rule.ts';
import { RuleIndex } from '../../../core/matching/rule-index.ts';
import { requireUrl } from '../../../core/matching/url.ts';
import type { Budget } from '../../../core/proofs/budget.ts';
import type { Shape } from '../../../core/proofs/overlap.ts';
import { shapesOf, sharedShapes } from '../../../core/proofs/overlap.ts';
import type { Goal } from './goal.ts';

// Works out the rules that one rule set needs to reach a goal.

const MOST_ROUNDS = 40;
const MOST_RULES = 1000;

function patternOfShape(shape: Shape): string {
  return shape.endsWith('*') ? shape.slice(0, -1) : `${shape}$`;
}

function matches(pattern: string, path: string): boolean {
  return matchesPattern(parsePattern(pattern), path);
}

/** Returns the most general pattern that matches the path, and only URLs that both `a` and `b` match. */
function sharedPattern(a: string, b: string, path: string, budget: Budget): string | undefined {
  const shapes = [...sharedShapes(a, b, budget)]
    .filter((shape) => shape !== undefined)
    .filter((shape) => matches(patternOfShape(shape), path));
  const widest = shapes.find(
    (shape) => !shapes.some((other) => other !== shape && matches(patternOfShape(other), shape)),
  );
  return widest && patternOfShape(widest);
}

/** Pads the pattern with stars to beat the rival. The longest rule wins, and a repeated star matches no more URLs. */
function longEnough({ pattern, allow, priority }: Rule, rival: Rule): string {
  const stars = '*'.repeat(Math.max(0, rival.priority + Number(!allow) - priority));
  return pattern.includes('*') ? pattern.replace('*', `*${stars}`) : pattern.endsWith('$') ? pattern : pattern + stars;
}

/**
 * Returns a rule that gives the path its right verdict in place of `rival`, and matches only URLs of the wish.
 * `isToYield` is true if the rival is one of the user's rules that the wish overrides.
 */
function ruleAgainst(
  goal: Goal,
  path: string,
  rival: Rule | undefined,
  isToYield: boolean,
  budget: Budget,
): Rule | undefined {
  const own = goal.patterns.find((pattern) => matches(pattern, path));
  if (own === undefined) return undefined;
  const wanted = goal.inside.index.winner(path);
  const allow = accessBy(wanted) === 'allowed';
  const whole = goal.ruleFor(own, allow);
  if (!rival || (allow === goal.wish.allow && byStrength(whole, rival) < 0)) return whole;
  // An exception that a new rule has beaten is repeated inside the wish's URLs, which makes it the longer rule again.
  const model = isToYield && allow === goal.wish.allow ? rival : (wanted ?? rival);
  const narrowed = (outer: string | undefined, inner: Rule): string | undefined =>
    outer && sharedPattern(outer, inner.pattern, path, budget);
  const repeated = narrowed(own, model);
  // Yandex does not count stars, so there the rule can only grow by the rival's own text.
  const pattern = goal.inside.dialect.wildcardsCountAsLength
    ? repeated && longEnough(goal.ruleFor(repeated, allow), rival)
    : [repeated, narrowed(repeated, rival)].find((each) => each && byStrength(goal.ruleFor(each, allow), rival) < 0);
  const rule = pattern && { ...goal.ruleFor(pattern, allow), line: model.line };
  return rule && byStrength(rule, rival) < 0 ? rule : undefined;
}

function isSameButLength(a: Rule, b: Rule): boolean {
  return a.allow === b.allow && shapesOf(a.pattern).join() === shapesOf(b.pattern).join();
}

/**
 * Returns the rules to add to `staying`. A rule that repeats or answers one of the user's names that rule's line. Each one mends a URL that the proof has found to be wrong. If no rule can mend
 * it, the list ends there, and the final proof explains why the edit is refused.
 */
export function* rulesToAdd(goal: Goal, staying: readonly Rule[], budget: Budget): Work<Rule[]> {
  const near = goal.near(staying);
  const nearIndex = new RuleIndex(near);
  let added: Rule[] = [];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const earlier = added;
    for (const search of yield* goal.searchInside([...near, ...added], budget)) {
      if (search.kind !== 'witness') continue;
      const path = comparable(requireUrl(search.url).path, goal.inside.dialect);
      const rival = [nearIndex.winner(path) ?? [], added.filter(({ pattern }) => matches(pattern, path))]
        .flat()
        .sort(byStrength)[0];
      // A rule that was added for an earlier URL may have mended this one too.
      if (accessBy(rival) === accessBy(goal.inside.index.winner(path))) continue;
      const isToYield = rival !== undefined && !added.includes(rival) && goal.yields(rival, goal.inside.dialect);
      const rule = ruleAgainst(goal, path, rival, isToYield, budget);
      if (rule) added = [...added.filter((other) => !isSameButLength(other, rule)), rule];
      if (added.length > MOST_RULES) return added;
    }
    if (added === earlier) break;
  }
  const isPart = ({ pattern }: Rule): number => Number(!goal.patterns.includes(pattern));
  return added.sort((a, b) => isPart(a) - isPart(b));
}
