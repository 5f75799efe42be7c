import type { Work } from '../../base/work.ts';
import { ACTIVE_CRAWLERS } from '../../core/crawlers/registry.ts';
import { type Choice, type CrawlerProfile, chooseGroup, groupName, profileFor } from '../../core/matching/choice.ts';
import { extrasFor } from '../../core/matching/extras.ts';
import { compareExtras, mayHonour } from '../../core/proofs/compare-extras.ts';
import { compareFiles } from '../../core/proofs/compare-files.ts';
import type { RobotsFile } from '../../core/syntax/file.ts';
import { apartFrom, leaderMarkedOn } from './comments.ts';
import { type Draft, LineChanges } from './draft.ts';
import { addGroups } from './file-style.ts';
import { agentLine, copyExtras, copyRules, groupsOf, type Member } from './group-text.ts';
import { ownLines, unname } from './unname.ts';

/** A crawler that would fall back to the group of `leader`. `home` has the groups that it should follow instead. */
export interface Follower {
  readonly profile: CrawlerProfile;
  readonly leader: string;
  readonly home: Choice;
}

/** Returns the crawlers that can fall back to another token's group, and that can be given their own group. */
export function withFallback(): CrawlerProfile[] {
  return ACTIVE_CRAWLERS.filter(({ fallback, obeys, logOnly }) => fallback.length > 0 && obeys !== 'no' && !logOnly);
}

export const TRAINING_TOKEN = '__usage_ai-training';

/** The crawlers whose lines a policy may have added to keep them apart from another token. */
export function mayBeKeptApart(): CrawlerProfile[] {
  return [...withFallback(), ...ACTIVE_CRAWLERS.filter(({ readsTrainingToken }) => readsTrainingToken)];
}

export function tokenSet(profiles: readonly CrawlerProfile[]): Set<string> {
  return new Set(profiles.map(({ token }) => token.toLowerCase()));
}

/**
 * Returns the crawlers that a change to the leaders' groups would also affect, because they fall back to those groups.
 */
export function followersOf(file: RobotsFile, leaders: readonly CrawlerProfile[]): Follower[] {
  const tokens = tokenSet(leaders);
  return withFallback().flatMap((profile) => {
    const home = chooseGroup(file, profile);
    const chosen = profile.fallback.findIndex((token) => token.toLowerCase() === groupName(home)?.toLowerCase());
    const tried = chosen < 0 ? profile.fallback : profile.fallback.slice(0, chosen + 1);
    const leader = tried.find((token) => tokens.has(token.toLowerCase()));
    return leader && home.via !== 'own' ? [{ profile, leader, home }] : [];
  });
}

/**
 * True if the follower can be named in its home groups. It cannot if only some crawlers read their User-agent lines, or
 * if they have a working delay that the follower ignores, which would be a mistake.
 */
function canJoin({ profile, home }: Follower): boolean {
  const isReadByAll = home.groupAgents.every(({ agent }) => agent.line.directive === 'user-agent');
  const isDelayMeant =
    extrasFor(home, 'crawl-delay').length > 0 && mayHonour(profileFor(groupName(home) ?? ''), 'crawl-delay');
  return home.groupAgents.length > 0 && isReadByAll && (!isDelayMeant || mayHonour(profile, 'crawl-delay'));
}

/**
 * Names each follower in its home groups if possible, so that later edits apply to it too. Otherwise it gets a copy of
 * those groups.
 */
export function keepApart(draft: Draft, followers: readonly Follower[]): Draft {
  const changes = new LineChanges();
  const copies: Member[] = [];
  for (const follower of followers) {
    const { profile, leader, home } = follower;
    const line = agentLine(draft.file, profile.token, apartFrom(leader));
    if (canJoin(follower)) for (const { agent } of home.groupAgents) changes.addBelow(agent.line.index, [line]);
    else copies.push({ agentLine: line, body: [...copyExtras({ ...home, profile }), ...copyRules(home)] });
  }
  return addGroups(draft.with(changes), groupsOf(copies));
}

/** Removes the lines that kept crawlers apart from these leaders, where they no longer make a difference. */
export function* reunite(draft: Draft, leaders: readonly CrawlerProfile[]): Work<Draft> {
  const tokens = tokenSet(leaders);
  const audience = mayBeKeptApart().filter((profile) => {
    const lines = ownLines(chooseGroup(draft.file, profile));
    return lines.length > 0 && lines.every((line) => tokens.has(leaderMarkedOn(line) ?? ''));
  });
  if (audience.length === 0) return draft;
  const { file } = unname(draft, audience);
  const { changes, undecided } = yield* compareFiles(draft.file, file, { audience });
  const extras = compareExtras(draft.file, file, audience).flatMap(({ directive, profiles }) =>
    profiles.filter((profile) => mayHonour(profile, directive)),
  );
  const affected = new Set([...[...changes, ...undecided].flatMap(({ profiles }) => profiles), ...extras]);
  const unaffected = audience.filter((profile) => !affected.has(profile));
  return unname(draft, unaffected);
}
