import type { Work } from '../../base/work.ts';
import { type Group, readingOf } from '../../core/matching/groups.ts';
import { matchesPattern, parsePattern } from '../../core/matching/pattern.ts';
import { accessBy } from '../../core/matching/rule.ts';
import type { LineSet } from '../../core/matching/rule-index.ts';
import type { Budget } from '../../core/proofs/budget.ts';
import { firstMatchNeeds } from '../../core/proofs/first-match.ts';
import { groupAt, ruleSetsWith, rulesAt, searchRemovalEffect } from '../../core/proofs/removal.ts';
import { NONE, type Search, searchPattern } from '../../core/proofs/witness.ts';
import { hasOwnComment } from '../../core/syntax/comments.ts';
import { ALL_DIALECTS, DIALECTS } from '../../core/syntax/dialects.ts';
import type { Line, RobotsFile } from '../../core/syntax/file.ts';
import { statementOf } from '../../core/syntax/statements.ts';
import { isReadAlike } from './format-line.ts';
import { statesException } from './tidy-exceptions.ts';

/**
 * The reason for keeping a rule that may have no effect. `mistake` means that what the rule asks for does not happen.
 */
export type KeptBecause = 'mistake' | 'comment' | 'first-match' | 'no-url' | 'budget';

export interface IdleRules {
  readonly removed: ReadonlySet<Line>;
  readonly kept: ReadonlyMap<Line, KeptBecause>;
}

const RULE_DIRECTIVES: readonly Line['directive'][] = ['allow', 'disallow'];

/** The lines to remove. Each group keeps at least one rule, because otherwise it would merge with the next group. */
class Removals {
  readonly lines = new Set<Line>();
  private readonly file: RobotsFile;
  private readonly counts = new Map<Group, number>();

  constructor(file: RobotsFile) {
    this.file = file;
  }

  mayTake(line: Line): boolean {
    return this.groupsOf(line).every((group) => group.ruleLines.length - (this.counts.get(group) ?? 0) > 1);
  }

  take(line: Line): void {
    this.lines.add(line);
    for (const group of this.groupsOf(line)) this.counts.set(group, (this.counts.get(group) ?? 0) + 1);
  }

  groupsOf(line: Line): Group[] {
    return ALL_DIALECTS.flatMap((dialect) => groupAt(readingOf(this.file, dialect), line) ?? []);
  }
}

/**
 * Checks whether other rules do what this rule asks: its simplest URL must get that access for every crawler that reads
 * the rule.
 */
function searchIntentMet(file: RobotsFile, line: Line, budget: Budget): Search {
  let result = NONE;
  for (const dialect of ALL_DIALECTS) {
    const reading = readingOf(file, dialect);
    const group = groupAt(reading, line);
    const rule = group && rulesAt(group, line)[0];
    if (!group || !rule) continue;
    const pattern = parsePattern(rule.pattern);
    for (const rules of ruleSetsWith(group, reading)) {
      const isMet = (path: string): boolean =>
        matchesPattern(pattern, path) && accessBy(budget.winner(rules, path)) === accessBy(rule);
      result = searchPattern(rule.pattern, dialect, isMet);
      if (result.kind !== 'witness') return result;
    }
  }
  return result;
}

/** Returns the reason why the line must stay, or undefined if it can be removed. */
function* reasonToKeep(
  file: RobotsFile,
  line: Line,
  gone: LineSet,
  budget: Budget,
): Work<KeptBecause | 'needed' | undefined> {
  const effect = yield* searchRemovalEffect(file, line, budget, gone);
  if (effect.kind === 'witness') return 'needed';
  if (effect.kind === 'none' && statesException(file, line, budget)) return budget.isExhausted ? 'budget' : 'needed';
  if (effect.kind === 'none' && line.value.text === '')
    return firstMatchNeeds(file, line, budget, gone) ? 'needed' : undefined;
  const search = effect.kind === 'none' ? searchIntentMet(file, line, budget) : effect;
  if (search.kind === 'undecided') return search.reason === 'no-url' ? 'no-url' : 'budget';
  if (search.kind === 'none') return 'mistake';
  return firstMatchNeeds(file, line, budget, gone) ? 'first-match' : undefined;
}

/** Removes duplicates of a rule within one group, which needs no search. */
function takeRepeats(file: RobotsFile, lines: readonly Line[], removals: Removals, budget: Budget): void {
  const seen = new Set<string>();
  for (const line of lines) {
    const groups = removals.groupsOf(line).map(({ index }) => index);
    const key = `${groups.join()} ${line.directive} ${statementOf(line, DIALECTS.rfc9309)?.value}`;
    const isRepeat = seen.has(key) && groups.length > 0 && !hasOwnComment(file, line);
    if (isRepeat && !firstMatchNeeds(file, line, budget, removals.lines)) removals.take(line);
    seen.add(key);
  }
}

/**
 * Removes one rule at a time, the most specific first, because two rules can each be redundant while one of them is
 * still needed. One removal can make another possible, so this repeats until nothing more can be removed.
 */
export function* findIdleRules(file: RobotsFile, budget: Budget): Work<IdleRules> {
  const lines = file.lines.filter((line) => isReadAlike(line) && RULE_DIRECTIVES.includes(line.directive));
  const removals = new Removals(file);
  takeRepeats(file, lines, removals, budget);
  const repeats = new Set(removals.lines);
  const candidates = lines
    .filter((line) => !repeats.has(line))
    .sort((a, b) => b.value.text.length - a.value.text.length || b.index - a.index);
  const kept = new Map<Line, KeptBecause>();
  for (let known = -1; known < removals.lines.size && !budget.isExhausted; ) {
    known = removals.lines.size;
    for (const line of candidates) {
      kept.delete(line);
      if (removals.lines.has(line) || !removals.mayTake(line)) continue;
      budget.spend(1);
      if (budget.isPauseDue()) yield;
      const reason = yield* reasonToKeep(file, line, removals.lines, budget);
      if (reason === undefined && hasOwnComment(file, line, removals.lines)) kept.set(line, 'comment');
      else if (reason === undefined) removals.take(line);
      else if (reason !== 'needed') kept.set(line, reason);
    }
  }
  if (!budget.isExhausted) return { removed: removals.lines, kept };
  // The budget ran out, so remove only the duplicates. After a partial result, a second run would remove more rules.
  for (const line of removals.lines) if (!repeats.has(line)) kept.set(line, 'budget');
  return { removed: repeats, kept };
}
