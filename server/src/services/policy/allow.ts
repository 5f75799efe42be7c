import type { Work } from '../../base/work.ts';
import { type Choice, chooseGroup, groupName } from '../../core/matching/choice.ts';
import type { RobotsFile } from '../../core/syntax/file.ts';
import type { Draft } from './draft.ts';
import { addGroups } from './file-style.ts';
import { type Follower, keepApart } from './followers.ts';
import { agentLine, copyExtras, copyRules, groupsOf } from './group-text.ts';
import type { Target } from './request.ts';
import { type AccessJudge, starChoice } from './site-access.ts';
import { unname } from './unname.ts';

/**
 * Returns all the crawler's delay and signal lines if they differ from what it would get under `*`. Otherwise the list
 * is empty.
 */
function ownExtras(choice: Choice): string[] {
  const { profile, reading } = choice;
  const own = profile.obeys === 'no' ? [] : copyExtras(choice);
  const isHeir = !profile.ignoresStar && profile.fallback.length === 0;
  const general = isHeir ? copyExtras({ ...starChoice(reading.file, profile), profile }) : [];
  return own.join('\n') === general.join('\n') ? [] : own;
}

/**
 * Returns the targets that their own groups restrict. A group that allows all that `*` allows, and more, is left alone.
 */
export function* heldBack(file: RobotsFile, targets: readonly Target[], accessJudge: AccessJudge): Work<Target[]> {
  const held: Target[] = [];
  for (const target of targets) {
    const choice = chooseGroup(file, target.profile);
    if (choice.via !== 'own') continue;
    const isOnlyBlocked = (yield* accessJudge.is('closed', choice)) && ownExtras(choice).length === 0;
    if (isOnlyBlocked || !(yield* accessJudge.coversStar(choice))) held.push(target);
  }
  return held;
}

/** Makes crawlers follow the `*` rules again. A crawler with its own delay or signals gets a copy of those rules. */
export function release(draft: Draft, targets: readonly Target[]): Draft {
  const { file } = draft;
  const profiles = targets.map(({ profile }) => profile);
  const copies = profiles.flatMap((profile) => {
    const extras = ownExtras(chooseGroup(file, profile));
    if (extras.length === 0) return [];
    return { agentLine: agentLine(file, profile.token), body: [...extras, ...copyRules(starChoice(file, profile))] };
  });
  return addGroups(unname(draft, profiles), groupsOf(copies));
}

/** Gives the `*` rules to crawlers that fall back to another token's group, if that group restricts them. */
export function* releaseFollowers(draft: Draft, targets: readonly Target[], accessJudge: AccessJudge): Work<Draft> {
  const held: Follower[] = [];
  for (const { profile } of targets) {
    const choice = chooseGroup(draft.file, profile);
    if (choice.via !== 'fallback' || (yield* accessJudge.coversStar(choice))) continue;
    held.push({ profile, leader: groupName(choice) ?? '', home: starChoice(draft.file, profile) });
  }
  return keepApart(draft, held);
}
