import { UserError } from '../../../base/errors.ts';
import { shorten } from '../../../base/words.ts';
import type { Work } from '../../../base/work.ts';
import type { Choice, CrawlerProfile } from '../../../core/matching/choice.ts';
import { chooseGroup } from '../../../core/matching/choice.ts';
import { matchesPattern, parsePattern } from '../../../core/matching/pattern.ts';
import { isBlanket } from '../../../core/matching/rule.ts';
import { choicePairsOf } from '../../../core/proofs/audience.ts';
import { compareExtras, mayHonour } from '../../../core/proofs/compare-extras.ts';
import type { KnownSite } from '../../../core/routes/known-site.ts';
import { DIALECTS } from '../../../core/syntax/dialects.ts';
import { SPELLINGS } from '../../../core/syntax/directives.ts';
import type { RobotsFile } from '../../../core/syntax/file.ts';
import { isManaged } from '../../../core/syntax/managed-block.ts';
import type { PolicyRequest } from '../../../protocol/policy.ts';
import { rewritten } from '../../rewrite/index.ts';
import type { Draft } from '../draft.ts';
import { proveOthersKept } from '../proof.ts';
import { AccessJudge, starChoice } from '../site-access.ts';
import type { PathAudience } from './audience.ts';
import type { Yields } from './goal.ts';
import { type Granted, type PathReport, reportPaths } from './report.ts';
import { takeStep, VERB } from './step.ts';
import { resume } from './suspended.ts';
import type { Wish } from './wishes.ts';
import { liesWithin } from './wishes.ts';
import { yieldsTo } from './yielding.ts';

const PATHS_BETWEEN_PAUSES = 5000;

export interface PathPolicy extends PathAudience, Pick<PolicyRequest, 'override' | 'letIn' | 'aim' | 'keep'> {
  readonly wishes: readonly Wish[];
}

/** Limits a wish to removing the path's own rules, so that a rule for the whole site keeps its effect. */
function onlyOwnRules(wish: Wish, yields: Yields): Yields {
  return (rule, dialect) => yields(rule, dialect) && liesWithin(rule, wish, dialect) && !isBlanket(rule);
}

/**
 * True if the crawler is blocked from the whole site, or from all but a few pages by a group of its own. The user
 * decided that about the crawler and not about this path, so a wish that names no crawler does not let it in.
 */
function* isShutOut(choice: Choice, wish: Wish, accessJudge: AccessJudge): Work<boolean> {
  const isBlockedWholesale = ({ rules }: Choice): boolean => {
    const matching = rules.matching((wish.patterns[0] as string).replace(/\$$/, ''));
    const winner = matching.find((rule) => rule.allow || isBlanket(rule) || !liesWithin(rule, wish, rules.dialect));
    return winner !== undefined && !winner.allow && isBlanket(winner);
  };
  const { state } = yield* accessJudge.openness(choice);
  if (state === 'undecided')
    throw new UserError(`Cannot ${VERB} this file: its rules are too complex to prove the result.`);
  if (state !== 'partly-open') return state === 'closed';
  const star = starChoice(choice.reading.file, choice.profile);
  return !wish.onlyLifts && isBlockedWholesale(choice) && !isBlockedWholesale(star);
}

/** Throws a `UserError` if the edit changes another crawler's verdicts, or any crawler's delay or signals. */
function* proveRestKept(before: RobotsFile, after: RobotsFile, profiles: readonly CrawlerProfile[]): Work<void> {
  const lost = compareExtras(before, after, profiles).find(({ directive, profiles: own }) =>
    own.some((each) => mayHonour(each, directive)),
  );
  if (lost)
    throw new UserError(`Cannot ${VERB} this file: the edit would also change a ${SPELLINGS[lost.directive]} line.`);
  yield* proveOthersKept(before, after, profiles, VERB);
}

/** Throws a `UserError` if the edit takes one of the protected paths away from a crawler. */
function* requireKept(before: RobotsFile, after: RobotsFile, { keep = [], wishes, profiles }: PathPolicy): Work<void> {
  const patterns = wishes.flatMap((wish) => wish.patterns.map(parsePattern));
  const pairs = keep.length > 0 ? choicePairsOf(before, after, profiles) : [];
  const allows = ({ rules }: Choice, path: string): boolean => rules.winner(path)?.allow !== false;
  for (const [at, path] of keep.entries()) {
    if (at % PATHS_BETWEEN_PAUSES === 0) yield;
    const isNear = patterns.some((pattern) => matchesPattern(pattern, path));
    if (isNear && pairs.some((pair) => allows(pair.before, path) && !allows(pair.after, path)))
      throw new UserError(
        `This is no longer suggested, because it would also block your page ${shorten(path.replaceAll('*', '…'), 80)}.`,
      );
  }
}

/** Edits every group that needs it, and proves the result. */
export function* setPathRules(
  start: Draft,
  policy: PathPolicy,
  site: KnownSite,
): Work<{ draft: Draft; after: RobotsFile; report: PathReport }> {
  const { wishes, isNamed, override = false, letIn = [] } = policy;
  const before = start.file;
  const accessJudge = new AccessJudge();
  // A crawler that reads only its first group never gets past Cloudflare's.
  const unreached = policy.profiles.filter(
    (profile) =>
      !DIALECTS[profile.dialect].mergesGroups &&
      isManaged(before, chooseGroup(before, profile).groupAgents[0]?.agent.line.index),
  );
  const reached = policy.profiles.filter((profile) => !unreached.includes(profile));
  const granted: Granted[] = [];
  let draft = start;
  for (const [at, wish] of wishes.entries()) {
    const resumed = resume(draft, wish, reached);
    const keptOut = new Set<CrawlerProfile>();
    for (const profile of wish.allow && !isNamed ? reached : []) {
      const staysOut =
        !letIn.includes(profile.token) &&
        (yield* isShutOut(chooseGroup(resumed === draft ? before : resumed.file, profile), wish, accessJudge));
      if (staysOut) keptOut.add(profile);
    }
    const profiles = reached.filter((profile) => !keptOut.has(profile));
    const yields = yieldsTo(wish, wishes, override);
    const step = yield* takeStep(resumed, wish, yields, profiles);
    const { draft: done } = yield* takeStep(step.draft, wish, onlyOwnRules(wish, yields), [...keptOut]);
    const exceptions = step.exceptions.filter(
      (rule) => !wishes.slice(at + 1).some((later) => liesWithin(rule, later, DIALECTS.google)),
    );
    granted.push({ wish, exceptions, keptOut: [...keptOut], isChange: done !== draft });
    draft = done;
  }
  const after = draft === start ? before : rewritten(draft.original, draft.edits, VERB);
  yield* proveRestKept(before, after, reached);
  yield* requireKept(before, after, policy);
  return { draft, after, report: yield* reportPaths({ ...policy, before, after, granted, unreached }, site) };
}
