import { entry, groupBy } from '../../../base/collections.ts';
import { UserError } from '../../../base/errors.ts';
import { shorten } from '../../../base/words.ts';
import type { Work } from '../../../base/work.ts';
import type { Choice, CrawlerProfile } from '../../../core/matching/choice.ts';
import { ruleText } from '../../../core/matching/explain.ts';
import type { Rule } from '../../../core/matching/rule.ts';
import { accessBy } from '../../../core/matching/rule.ts';
import type { RuleSet } from '../../../core/matching/rule-set.ts';
import { requireUrl } from '../../../core/matching/url.ts';
import { choicePairsOf } from '../../../core/proofs/audience.ts';
import { budgetFor } from '../../../core/proofs/budget.ts';
import { nameCrawlers } from '../../../core/proofs/names.ts';
import type { Search } from '../../../core/proofs/witness.ts';
import { either, NONE, OVER_BUDGET } from '../../../core/proofs/witness.ts';
import { DIALECTS } from '../../../core/syntax/dialects.ts';
import type { Line, RobotsFile } from '../../../core/syntax/file.ts';
import { FROM_CLOUDFLARE, isManaged } from '../../../core/syntax/managed-block.ts';
import type { Draft } from '../draft.ts';
import { setApart } from './audience.ts';
import { grantWish } from './edit.ts';
import { Goal, type Yields } from './goal.ts';
import type { Wish } from './wishes.ts';

// Grants one wish, and proves the result.

export const VERB = 'change the paths of';

function shortfallOf(search: Search, { profile, rules, reading }: Choice): UserError {
  const who = nameCrawlers([profile.token]);
  const lead = `Cannot ${VERB} this file:`;
  if (search.kind !== 'witness')
    return new UserError(`${lead} its rules are too complex to prove the result for ${who}.`);
  const rule = rules.winner(requireUrl(search.url).path);
  const cause = rule ? `, because of "${shorten(ruleText(rule), 80)}"` : '';
  const advice = isManaged(reading.file, rule?.line.index)
    ? `That rule comes ${FROM_CLOUDFLARE}.`
    : 'Change that rule by hand, fix the findings in this file, or make the change only for other crawlers.';
  const wanted = accessBy(rule) === 'allowed' ? 'blocked' : 'allowed';
  return new UserError(
    `${lead} no rule that was tried gets this right for ${who}. ${shorten(search.url, 80)} should be ${wanted}, but would be ${accessBy(rule)}${cause}. ${advice}`,
  );
}

export interface Step {
  readonly draft: Draft;
  /** The rules that still give the opposite verdict on some of the wish's URLs. */
  readonly exceptions: readonly Rule[];
}

/** Throws a `UserError` unless the crawlers get exactly the verdicts that the wish asks for. */
export function* takeStep(start: Draft, wish: Wish, yields: Yields, profiles: readonly CrawlerProfile[]): Work<Step> {
  let draft = start;
  const base = draft.file;
  const budget = budgetFor([base, base]);
  const goals = new Map<RuleSet, Goal>();
  const goalOf = ({ rules }: Choice): Goal =>
    entry(goals, rules, () => new Goal(wish, rules, yields, base.lines[0] as Line));
  const needy: CrawlerProfile[] = [];
  const exceptions: Rule[][] = [];
  for (const { before, profiles: alike } of choicePairsOf(base, base, profiles)) {
    if (!budget.affords(before.rules)) throw shortfallOf(OVER_BUDGET, before);
    if ((yield* goalOf(before).searchInside(before.rules.rules, budget)).length > 0) needy.push(...alike);
    if (!wish.onlyLifts) exceptions.push(yield* goalOf(before).exceptions(budget.forListing));
  }
  if (needy.length === 0) return { draft, exceptions: exceptions.flat() };
  draft = setApart(draft, needy, profiles);
  const byDialect = groupBy(needy, ({ dialect }) => dialect);
  // Dialects mostly see the same groups, so after the edit for the first dialect the others need few changes.
  for (const { name } of [DIALECTS.rfc9309, DIALECTS.google, DIALECTS.yandex, DIALECTS.mojeek]) {
    const pairs = choicePairsOf(base, draft.file, byDialect.get(name) ?? []);
    const tasks = pairs.map(({ before, after }) => ({ choice: after, goal: goalOf(before) }));
    draft = yield* grantWish(draft, tasks, budget);
  }
  yield* prove(base, draft.file, profiles, goalOf);
  return { draft, exceptions: exceptions.flat() };
}

function* prove(
  base: RobotsFile,
  edited: RobotsFile,
  profiles: readonly CrawlerProfile[],
  goalOf: (choice: Choice) => Goal,
): Work<void> {
  const budget = budgetFor([base, edited]);
  for (const { before, after } of choicePairsOf(base, edited, profiles)) {
    if (!budget.affords(after.rules)) throw shortfallOf(OVER_BUDGET, after);
    const goal = goalOf(before);
    const inside = yield* goal.searchInside(after.rules.rules, budget);
    const search = inside.reduce(either, yield* goal.searchOutside(after.rules, budget));
    if (search !== NONE) throw shortfallOf(search, after);
  }
}
