import type { Work } from '../../../base/work.ts';
import { EMPTY_GROUP } from '../../../core/matching/groups.ts';
import { mayOverlap } from '../../../core/matching/pattern.ts';
import type { Rule } from '../../../core/matching/rule.ts';
import { rulesOfLine } from '../../../core/matching/rule.ts';
import { RuleSet } from '../../../core/matching/rule-set.ts';
import { requireUrl } from '../../../core/matching/url.ts';
import type { Budget } from '../../../core/proofs/budget.ts';
import { compareRules, searchDifferences } from '../../../core/proofs/compare-rules.ts';
import { shapesOf } from '../../../core/proofs/overlap.ts';
import { searchEachRival } from '../../../core/proofs/rivals.ts';
import type { Search } from '../../../core/proofs/witness.ts';
import { NONE } from '../../../core/proofs/witness.ts';
import type { Dialect } from '../../../core/syntax/dialects.ts';
import type { Line } from '../../../core/syntax/file.ts';
import type { Wish } from './wishes.ts';
import { patternsOf } from './wishes.ts';

/** A priority that is higher than the length of any real rule. */
const STRENGTH = 10_000_000;

function ruleSetOf(rules: readonly Rule[], dialect: Dialect): RuleSet {
  return new RuleSet([{ ...EMPTY_GROUP, rules }], dialect);
}

/** Returns true for a rule of the opposite kind that must lose on the wish's URLs. Every other rule keeps its effect. */
export type Yields = (rule: Rule, dialect: Dialect) => boolean;

/**
 * The verdicts that one wish asks of one rule set. On the wish's URLs, they are the verdicts without the rules that
 * yield, and with the wish's own Disallow rules. On all other URLs, they are the old verdicts.
 */
export class Goal {
  readonly wish: Wish;
  readonly yields: Yields;
  /** The wish's patterns, in the form that the dialect compares. */
  readonly patterns: readonly string[];
  /** These rules give the right verdict on each of the wish's URLs. */
  readonly inside: RuleSet;
  private readonly before: RuleSet;
  private readonly anyLine: Line;

  /** A rule must name a line, so the rules that are made up here name `anyLine`. */
  constructor(wish: Wish, before: RuleSet, yields: Yields, anyLine: Line) {
    this.wish = wish;
    this.yields = yields;
    this.before = before;
    this.anyLine = anyLine;
    this.patterns = patternsOf(wish, before.dialect);
    const kept = this.near(before.rules).filter((rule) => !yields(rule, before.dialect));
    const own = wish.allow ? [] : this.patterns.map((pattern) => this.ruleFor(pattern, false));
    this.inside = ruleSetOf([...kept, ...own], before.dialect);
  }

  /** Returns the rules that may match one of the wish's URLs. */
  near(rules: readonly Rule[]): Rule[] {
    return rules.filter((rule) => this.patterns.some((pattern) => mayOverlap(pattern, rule.pattern)));
  }

  ruleFor(pattern: string, allow: boolean): Rule {
    return rulesOfLine(this.anyLine, allow, pattern, this.before.dialect)[0] as Rule;
  }

  /** Searches the wish's URLs for some on which the rules miss the goal. An empty list proves that there is none. */
  *searchInside(rules: readonly Rule[], budget: Budget): Work<Search[]> {
    const actual = ruleSetOf(this.near(rules), this.before.dialect);
    const results: Search[][] = [];
    for (const within of this.patterns) results.push(yield* searchDifferences(actual, this.inside, { within }, budget));
    return results.flat();
  }

  /** Searches all other URLs for one whose verdict has changed. */
  *searchOutside(after: RuleSet, budget: Budget): Work<Search> {
    // The same overpowering rules on both sides hide every difference on the wish's own URLs.
    const masks = this.patterns.map((pattern) => ({ ...this.ruleFor(pattern, true), priority: STRENGTH }));
    const masked = ({ rules, dialect }: RuleSet): RuleSet => ruleSetOf([...masks, ...rules], dialect);
    const { differences, undecided } = yield* compareRules(masked(this.before), masked(after), budget, true);
    if (differences[0]) return { kind: 'witness', url: differences[0].url };
    return undecided[0] ? { kind: 'undecided', reason: undecided[0].reason } : NONE;
  }

  /** Returns the rules that still give the opposite verdict on some of the wish's URLs. */
  *exceptions(budget: Budget): Work<Rule[]> {
    const { inside: rules, wish } = this;
    const found: Rule[] = [];
    const winsFor = (rival: Rule | undefined) => (path: string) => budget.winner(rules, path) === rival;
    for (const shape of this.patterns.flatMap(shapesOf)) {
      const search = { shape, rules, allow: !wish.allow, holder: budget.winner(rules, shape) };
      for (const result of yield* searchEachRival(search, winsFor, budget)) {
        const rule = result.kind === 'witness' && rules.winner(requireUrl(result.url).path);
        if (rule) found.push(rule);
      }
    }
    return found;
  }
}
