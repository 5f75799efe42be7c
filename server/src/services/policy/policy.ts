import { UserError } from '../../base/errors.ts';
import type { Work } from '../../base/work.ts';
import { findCrawler } from '../../core/crawlers/registry.ts';
import { profileFor } from '../../core/matching/choice.ts';
import { readingOf } from '../../core/matching/groups.ts';
import { ownTokensOf } from '../../core/matching/named.ts';
import type { KnownSite } from '../../core/routes/known-site.ts';
import { UNKNOWN_SITE } from '../../core/routes/known-site.ts';
import { DIALECTS } from '../../core/syntax/dialects.ts';
import type { TextEdit } from '../../core/syntax/edits.ts';
import type { RobotsFile } from '../../core/syntax/file.ts';
import { FROM_CLOUDFLARE, touchesManaged } from '../../core/syntax/managed-block.ts';
import type { Action, PolicyReport, PolicyRequest } from '../../protocol/policy.ts';
import { ACTIONS } from '../../protocol/policy.ts';
import { requireRewritable, rewritten } from '../rewrite/index.ts';
import { heldBack, release, releaseFollowers } from './allow.ts';
import { Draft, type Hunk } from './draft.ts';
import { followersOf, keepApart, reunite, tokenSet } from './followers.ts';
import { giveOwnGroups, shortOf } from './own-group.ts';
import type { PathAudience } from './paths/audience.ts';
import { pathAudience } from './paths/audience.ts';
import { type PathPolicy, setPathRules } from './paths/set-paths.ts';
import { fitToSite } from './paths/site-wishes.ts';
import { wishesIn } from './paths/wishes.ts';
import { provePolicy, proveSignals, VERB } from './proof.ts';
import { OTHERS_KEPT, reportPolicy } from './report.ts';
import { type Policy, readPolicy, type Target } from './request.ts';
import { stateSignals } from './signals.ts';
import { AccessJudge } from './site-access.ts';
import { nameAgainstTrainingToken, withoutIdleTrainingToken } from './training-token.ts';

export interface PolicyEdit {
  readonly after: RobotsFile;
  readonly edits: readonly TextEdit[];
  readonly hunks: readonly Hunk[];
  readonly report: PolicyReport;
}

/** The requested changes, both for whole crawlers and for paths. */
export interface FullPolicy extends Policy, Omit<PathPolicy, keyof PathAudience> {
  /** Returns the crawlers that the wishes apply to. `file` is the file after any earlier steps. */
  audienceIn(file: RobotsFile): PathAudience;
}

/**
 * Block lists also name crawlers with extra words, such as `Brightbot 1.0`. Allowing a crawler allows those names too.
 */
function aliasesOf(file: RobotsFile, targets: readonly Target[]): Target[] {
  const actions = new Map(targets.map(({ profile, action }) => [profile.token.toLowerCase(), action]));
  return [...readingOf(file, DIALECTS.rfc9309).groupAgents].flatMap(([key, [first]]) => {
    const isAlias = first && !actions.has(key) && !findCrawler(key) && actions.get(key.split(' ')[0] ?? '') === 'allow';
    return isAlias ? { profile: profileFor(first.agent.token), action: 'allow', purpose: undefined } : [];
  });
}

/**
 * A token that is not in the registry is accepted without a spelling check if the file or the project already has it.
 */
export function policyFor(file: RobotsFile, request: PolicyRequest, knownTokens: readonly string[] = []): FullPolicy {
  const wishes = wishesIn(request);
  const policy = readPolicy(request, ownTokensOf(file, knownTokens));
  const audienceIn = (now: RobotsFile): PathAudience => pathAudience(now, request.for ?? [], knownTokens);
  const { override, letIn, aim, keep } = request;
  const targets = [...policy.targets, ...aliasesOf(file, policy.targets)];
  return { ...policy, targets, wishes, override, letIn, aim, keep, audienceIn };
}

/** Applies one action. Only its targets are affected, so the order of the actions changes no verdict. */
function* carryOut(start: Draft, action: Action, targets: readonly Target[], accessJudge: AccessJudge): Work<Draft> {
  const state = action === 'block' ? 'closed' : 'open';
  const moving = yield* action === 'allow'
    ? heldBack(start.file, targets, accessJudge)
    : shortOf(state, start.file, targets, accessJudge);
  const leaders = moving.map(({ profile }) => profile);
  const tokens = tokenSet(targets.map(({ profile }) => profile));
  const bystanders = followersOf(start.file, leaders).filter(({ profile }) => !tokens.has(profile.token.toLowerCase()));
  const apart = keepApart(start, bystanders);
  yield;
  const done = yield* action === 'allow'
    ? releaseFollowers(release(apart, moving), targets, accessJudge)
    : giveOwnGroups(apart, moving, state, accessJudge);
  return yield* reunite(done, leaders);
}

/**
 * Returns the edit that applies the policy, proved on the resulting bytes. Throws a `UserError` if that is not
 * possible.
 */
export function* setPolicy(file: RobotsFile, policy: FullPolicy, site: KnownSite = UNKNOWN_SITE): Work<PolicyEdit> {
  requireRewritable(file, VERB);
  const wishes = fitToSite(policy.wishes, site, file);
  const hasCrawlers = wishes.length === 0 || policy.signals || policy.targets.length + policy.unreachable.length > 0;
  const first = hasCrawlers
    ? yield* setCrawlers(file, policy)
    : { draft: new Draft(file), after: file, report: NO_REPORT };
  const paths =
    wishes.length > 0
      ? yield* setPathRules(first.draft, { ...policy, wishes, ...policy.audienceIn(first.draft.file) }, site)
      : undefined;
  const { draft, after } = paths && paths.draft !== first.draft ? paths : first;
  const { edits, hunks } = draft;
  if (edits.some((edit) => touchesManaged(file, edit)))
    throw new UserError(
      `Cannot make this change: it would edit lines that come ${FROM_CLOUDFLARE}. Change the setting there.`,
    );
  const report = {
    ...first.report,
    ...paths?.report,
    effects: [
      ...first.report.effects.filter((effect) => !paths || effect !== OTHERS_KEPT),
      ...(paths?.report.effects ?? []),
    ],
    notes: [...first.report.notes, ...(paths?.report.notes ?? [])],
  };
  return { after, edits, hunks, report };
}

const NO_REPORT: PolicyReport = { effects: [], notes: [], costs: [], shutOut: [] };

function* setCrawlers(
  file: RobotsFile,
  asked: Policy,
): Work<{ draft: Draft; after: RobotsFile; report: PolicyReport }> {
  const accessJudge = new AccessJudge();
  const policy = { ...asked, targets: yield* withoutIdleTrainingToken(file, asked.targets, accessJudge) };
  let draft = new Draft(file);
  for (const action of ACTIONS) {
    const targets = policy.targets.filter((target) => target.action === action);
    if (targets.length > 0) draft = yield* carryOut(draft, action, targets, accessJudge);
    yield;
  }
  draft = yield* nameAgainstTrainingToken(draft, policy.targets, accessJudge);
  const ruled = rewritten(file, draft.edits, VERB);
  yield;
  yield* provePolicy(file, ruled, policy.targets);
  const final = policy.signals ? stateSignals(draft, policy.purposes) : draft;
  const after = final === draft ? ruled : rewritten(file, final.edits, VERB);
  if (after !== ruled) yield* proveSignals(ruled, after);
  const report = yield* reportPolicy({ before: file, after, policy, statesSignals: after !== ruled });
  return { draft: final, after, report };
}
