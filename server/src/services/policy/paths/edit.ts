import { entry, groupBy } from '../../../base/collections.ts';
import type { Work } from '../../../base/work.ts';
import type { Choice } from '../../../core/matching/choice.ts';
import { groupName } from '../../../core/matching/choice.ts';
import type { Group } from '../../../core/matching/groups.ts';
import { readingOf } from '../../../core/matching/groups.ts';
import type { Rule } from '../../../core/matching/rule.ts';
import { isBlanket } from '../../../core/matching/rule.ts';
import type { Budget } from '../../../core/proofs/budget.ts';
import type { Dialect } from '../../../core/syntax/dialects.ts';
import type { Line, RobotsFile } from '../../../core/syntax/file.ts';
import { isManaged } from '../../../core/syntax/managed-block.ts';
import type { Draft } from '../draft.ts';
import { LineChanges } from '../draft.ts';
import { addGroups } from '../file-style.ts';
import { agentLine, groupsOf } from '../group-text.ts';
import { spell } from '../spelling.ts';
import type { Goal } from './goal.ts';
import { rulesToAdd } from './patterns.ts';
import { suspended } from './suspended.ts';
import type { Wish } from './wishes.ts';
import { liesWithin } from './wishes.ts';
import { matchesPathItself } from './yielding.ts';

// Puts the rules for one wish into the groups that need them.

/** Returns the index to insert below, so that new lines go above this line and above the comments that precede it. */
function anchorAbove(file: RobotsFile, line: Line): number {
  return file.lines.findLastIndex(({ index, key }) => index < line.index && key.text !== '');
}

/**
 * Chooses where new rules go, for parsers that take the first match: an Allow goes before the other rules, and a
 * Disallow goes before a general `Allow: /`.
 */
function anchorIn(file: RobotsFile, group: Group, allow: boolean): number {
  const general = group.rules.find((rule) => rule.allow && !rule.implied && isBlanket(rule))?.line;
  const below = allow ? group.ruleLines[0] : general;
  return below ? anchorAbove(file, below) : ((group.ruleLines.at(-1) ?? group.agents.at(-1)?.line)?.index ?? 0);
}

/** The changes to make to the file, collected from all the rule sets of one dialect. */
class Plan {
  readonly removed = new Set<Line>();
  /** The removed lines that stay in the file as comments. */
  readonly suspended = new Set<Line>();
  /** The rules to add to each group, keyed by their text so that each is added once. */
  readonly added = new Map<Group, Map<string, Rule>>();
  /** The rules to add for crawlers that have no editable group, keyed by token. */
  readonly homeless = new Map<string, readonly Rule[]>();

  carryOut(draft: Draft, dialect: Dialect, wish: Wish): Draft {
    const { file } = draft;
    const spelt = ({ allow, pattern }: Rule): string => spell(file, allow ? 'allow' : 'disallow', pattern);
    const changes = new LineChanges();
    for (const line of this.removed) {
      if (this.suspended.has(line)) changes.replace(line, [suspended(line, wish)]);
      else changes.remove(line);
    }
    for (const group of readingOf(file, dialect).groups) {
      const added = [...(this.added.get(group)?.values() ?? [])];
      const [allows, blocks] = [true, false].map((kind) => added.filter(({ allow }) => allow === kind).map(spelt)) as [
        string[],
        string[],
      ];
      const left = group.ruleLines.filter((line) => !this.removed.has(line));
      // A group with no rule would merge with the next group.
      if (added.length + left.length === 0 && group.ruleLines.length > 0) blocks.push(spell(file, 'disallow', ''));
      // An empty Disallow only said that nothing was blocked, so the new Disallow replaces it.
      if (blocks.length > 0 && left.length === 1 && left[0]?.value.text === '') changes.remove(left[0]);
      if (allows.length > 0) changes.addBelow(anchorIn(file, group, true), allows);
      if (blocks.length > 0) changes.addBelow(anchorIn(file, group, false), blocks);
    }
    const members = [...this.homeless].map(([token, own]) => ({
      agentLine: agentLine(file, token),
      body: own.map(spelt),
    }));
    return addGroups(draft.with(changes), groupsOf(members));
  }
}

/** The groups that some crawlers follow now, and the verdicts that they should get. */
export interface Task {
  readonly choice: Choice;
  readonly goal: Goal;
}

/** All the tasks are for the same wish, and in the same dialect. */
export function* grantWish(draft: Draft, tasks: readonly Task[], budget: Budget): Work<Draft> {
  const { file } = draft;
  const plan = new Plan();
  for (const { choice, goal } of tasks) {
    const { wish, yields } = goal;
    const { dialect, groups, rules } = choice.rules;
    // A line must stay if it also implies a rule for URLs outside the wish.
    const isUnwanted = (rule: Rule): boolean => yields(rule, dialect) && liesWithin(rule, wish, dialect);
    const gone = new Set<Line>();
    for (const [line, own] of groupBy(rules, ({ line }) => line)) {
      if (own[0]?.allow === wish.allow || isManaged(file, line.index) || !own.every(isUnwanted)) continue;
      gone.add(line);
      plan.removed.add(line);
      if (!wish.allow && !wish.isParameter && matchesPathItself(own[0] as Rule, wish, dialect))
        plan.suspended.add(line);
    }
    const staying = rules.filter(({ line }) => !gone.has(line));
    const added = wish.onlyLifts ? [] : yield* rulesToAdd(goal, staying, budget);
    const hosts = groups.filter(({ agents }) => !isManaged(file, agents[0]?.line.index));
    if (hosts.length === 0 && added.length > 0) plan.homeless.set(groupName(choice) ?? '*', added);
    for (const rule of hosts.length > 0 ? added : []) {
      // A repeat stays with its original, for the sake of crawlers that read only the first of their groups.
      const hasOriginal = ({ ruleLines }: Group): boolean => ruleLines.some(({ text }) => text === rule.line.text);
      const host = (rule.allow !== wish.allow && hosts.find(hasOriginal)) || (hosts[0] as Group);
      entry(plan.added, host, () => new Map()).set(`${rule.allow} ${rule.pattern}`, rule);
    }
  }
  return tasks[0] ? plan.carryOut(draft, tasks[0].choice.rules.dialect, tasks[0].goal.wish) : draft;
}
