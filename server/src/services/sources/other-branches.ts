import { asServed, holeInTheWay } from './holes.ts';
// An edit is planned for one build, but the code serves them all. This proves that the others get no surprise.

import { derived } from '../../base/derived.ts';
import { isSameBytes } from '../../base/streams.ts';
import { listNames, shorten } from '../../base/words.ts';
import { finish, type Work } from '../../base/work.ts';
import { ANY_BUILD } from '../../core/code/environment.ts';
import { type Branch, type RobotsSource, renderBranches } from '../../core/generators/source.ts';
import type { CrawlerProfile } from '../../core/matching/choice.ts';
import { accessBy, isSameRule, type Rule } from '../../core/matching/rule.ts';
import type { RuleSet } from '../../core/matching/rule-set.ts';
import { type ChoicePair, choicePairsOf, realAudience } from '../../core/proofs/audience.ts';
import { type Budget, budgetFor } from '../../core/proofs/budget.ts';
import { compareExtras, type ExtraChange } from '../../core/proofs/compare-extras.ts';
import {
  compareRules,
  haveSameRules,
  type RuleDifference,
  searchDifferences,
} from '../../core/proofs/compare-rules.ts';
import { nameCrawlers, searchFirst } from '../../core/proofs/names.ts';
import { either, NONE } from '../../core/proofs/witness.ts';
import { SPELLINGS } from '../../core/syntax/directives.ts';
import type { RobotsFile } from '../../core/syntax/file.ts';

/** A file before and after the edit. */
type Versions = readonly [RobotsFile, RobotsFile];

const TOO_COMPLEX = 'have an effect that is too complex to prove';

const branchesOf = derived((source: RobotsSource) => renderBranches({ ...source, environment: ANY_BUILD }));

function has({ rules }: RuleSet, rule: Rule): boolean {
  return rules.some((other) => isSameRule(other, rule));
}

/** A change is asked for if it comes from a rule that the planned edit adds or removes for the same crawler. */
function isAskedFor({ before, after }: RuleDifference, planned: ChoicePair): boolean {
  const [was, is] = [planned.before.rules, planned.after.rules];
  return Boolean((after && has(is, after) && !has(was, after)) || (before && has(was, before) && !has(is, before)));
}

/** Returns words that can follow "would", if these crawlers get a change on the branch that nobody asked for. */
function* surpriseFor({ before, after }: ChoicePair, planned: ChoicePair, budget: Budget): Work<string | undefined> {
  const who = nameCrawlers(searchFirst(planned.profiles).map(({ token }) => token));
  const { differences, undecided } = yield* compareRules(before.rules, after.rules, budget);
  if (undecided.length > 0) return TOO_COMPLEX;
  const unasked = differences.find((difference) => !isAskedFor(difference, planned));
  if (unasked)
    return `${accessBy(unasked.after) === 'allowed' ? 'open' : 'close'} ${shorten(unasked.url, 60)} to ${who}`;
  // What only this branch blocks, such as the whole of a staging site, is no part of the request.
  const common = planned.before.rules.rules.filter(({ line }) => !line.branch);
  for (const rule of differences.length > 0 ? before.rules.rules : []) {
    if (rule.allow || common.some((other) => isSameRule(other, rule))) continue;
    const query = { within: rule.pattern, becomes: 'allowed' } as const;
    const search = (yield* searchDifferences(before.rules, after.rules, query, budget)).reduce(either, NONE);
    if (search.kind !== 'none')
      return search.kind === 'witness' ? `open ${shorten(search.url, 60)} to ${who}` : TOO_COMPLEX;
  }
  return undefined;
}

function* surpriseIn([old, now]: Versions, meant: Versions): Work<string | undefined> {
  const obstacle = holeInTheWay(old, now);
  if (obstacle) return obstacle;
  const branch = [asServed(old), asServed(now)] as const;
  // The planned file marks the lines that only some of its branches have, so it is kept as it is if it has any.
  const planned = meant[0].lines.some((line) => line.branch)
    ? meant
    : ([asServed(meant[0]), asServed(meant[1])] as const);
  const [audience, budget] = [realAudience([...branch, ...planned]), budgetFor(branch)];
  for (const pair of choicePairsOf(...branch, audience)) {
    for (const plannedPair of choicePairsOf(...planned, pair.profiles)) {
      const surprise = yield* surpriseFor(pair, plannedPair, budget);
      if (surprise) return surprise;
    }
  }
  const extra = unaskedExtra(branch, planned, audience);
  return extra && `change a ${SPELLINGS[extra.directive]} line`;
}

/** A crawler that the planned edit moves to another group leaves that group's delay and signals on every branch. */
function unaskedExtra(
  branch: Versions,
  planned: Versions,
  audience: readonly CrawlerProfile[],
): ExtraChange | undefined {
  const asked = compareExtras(...planned, audience);
  const moved = choicePairsOf(...planned, audience)
    .filter(({ before, after }) => !haveSameRules(before.rules, after.rules) && before.via !== after.via)
    .flatMap(({ profiles }) => profiles);
  return compareExtras(...branch, audience).find(({ directive, profiles }) => {
    const alike = asked.filter((change) => change.directive === directive);
    const meant = new Set([...moved, ...alike.flatMap((change) => change.profiles)]);
    return profiles.length === 0 ? alike.length === 0 : !profiles.every((profile) => meant.has(profile));
  });
}

export function whereIs({ assumptions, generator }: Branch): string {
  return assumptions.length > 0
    ? `Where ${shorten(listNames(assumptions), 160)}`
    : `On one branch of this ${generator.isTemplate ? 'template' : 'code'}`;
}

/** Returns a sentence that says what the edit would do on another branch, or undefined if that is all as asked. */
export async function surpriseElsewhere(before: RobotsSource, after: RobotsSource): Promise<string | undefined> {
  const [olds, news] = [await branchesOf(before), await branchesOf(after)];
  const answersIn = (branches: readonly Branch[]): string => branches.map(({ branch }) => branch.join()).join(';');
  if ([olds, news].some(([first]) => first?.trace.isAbandoned) || answersIn(olds) !== answersIn(news))
    return 'This file has too many branches to prove an edit on all of them.';
  const proved = new Set<string>();
  for (const [at, old] of olds.entries()) {
    const now = news[at] as Branch;
    if (old.absence !== now.absence && now.absence)
      return `${whereIs(old)}, the edit would stop this file from making a robots.txt.`;
    const key = [old, now].map(({ lines }) => lines.map(({ value }) => value).join('\n')).join('\0');
    if (old.absence || isSameBytes(old.file.bytes, now.file.bytes) || proved.has(key)) continue;
    proved.add(key);
    const surprise = finish(surpriseIn([old.file, now.file], [before.file, after.file]));
    if (surprise) return `${whereIs(old)}, the edit would ${surprise}.`;
  }
  return undefined;
}
