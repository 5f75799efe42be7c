import type { Work } from '../../base/work.ts';
import { findCrawler } from '../../core/crawlers/registry.ts';
import { chooseGroup, profileFor } from '../../core/matching/choice.ts';
import type { RobotsFile } from '../../core/syntax/file.ts';
import type { Draft } from './draft.ts';
import { type Follower, keepApart, TRAINING_TOKEN } from './followers.ts';
import type { Target } from './request.ts';
import { type AccessJudge, starChoice } from './site-access.ts';

/**
 * Returns the allowed crawlers that the file does not name, and whose operators would therefore use the restrictive
 * group of the shared training token.
 */
function* leftToTrainingToken(
  file: RobotsFile,
  targets: readonly Target[],
  accessJudge: AccessJudge,
): Work<Follower[]> {
  const shared = chooseGroup(file, profileFor(TRAINING_TOKEN));
  if (shared.via !== 'own' || (yield* accessJudge.coversStar(shared))) return [];
  return targets
    .filter(({ profile, action }) => action !== 'block' && findCrawler(profile.token)?.readsTrainingToken)
    .filter(({ profile }) => chooseGroup(file, profile).via !== 'own')
    .map(({ profile }) => ({ profile, leader: TRAINING_TOKEN, home: starChoice(file, profile) }));
}

/** Names the crawlers from `leftToTrainingToken` next to the `*` rules, which they follow anyway. */
export function* nameAgainstTrainingToken(
  draft: Draft,
  targets: readonly Target[],
  accessJudge: AccessJudge,
): Work<Draft> {
  return keepApart(draft, yield* leftToTrainingToken(draft.file, targets, accessJudge));
}

/** Where the `*` group closes the whole site, nobody may fetch a page to train on, so a purpose needs no such group. */
export function* withoutIdleTrainingToken(
  file: RobotsFile,
  targets: readonly Target[],
  accessJudge: AccessJudge,
): Work<readonly Target[]> {
  const shared = targets.find(
    ({ profile, action, purpose }) => profile.token === TRAINING_TOKEN && action === 'block' && purpose,
  );
  if (!shared || chooseGroup(file, shared.profile).via === 'own') return targets;
  const isClosed = yield* accessJudge.is('closed', chooseGroup(file, profileFor('*')));
  return isClosed ? targets.filter((target) => target !== shared) : targets;
}
