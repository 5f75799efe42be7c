import { groupBy } from '../../base/collections.ts';
import type { Work } from '../../base/work.ts';
import type { Purpose } from '../../core/crawlers/crawler.ts';
import { findCrawler } from '../../core/crawlers/registry.ts';
import { type CrawlerProfile, chooseGroup, profileFor } from '../../core/matching/choice.ts';
import { type Group, readingOf } from '../../core/matching/groups.ts';
import { DIALECTS } from '../../core/syntax/dialects.ts';
import type { Line, RobotsFile } from '../../core/syntax/file.ts';
import { isManaged } from '../../core/syntax/managed-block.ts';
import { contradicts, headingFor, headingOver, leaderMarkedOn, plainHeadingFor, type State } from './comments.ts';
import { type Draft, LineChanges } from './draft.ts';
import { addGroups, bindsGroup, isPlain } from './file-style.ts';
import { tokenSet } from './followers.ts';
import { agentLine, copyExtras, groupsOf, type Member } from './group-text.ts';
import type { Target } from './request.ts';
import type { AccessJudge } from './site-access.ts';
import { spell } from './spelling.ts';
import { ownLines, unname } from './unname.ts';

/** A state to reach, and the one rule that a group needs for it. */
interface Goal {
  readonly state: State;
  readonly rule: string;
}

function closesSite({ directive, value }: Line): boolean {
  return directive === 'disallow' && value.text === '/';
}

function opensSite({ directive, value }: Line): boolean {
  return value.text === (directive === 'allow' ? '/' : '');
}

/**
 * True if the rule works against the state. An empty `Disallow:` works against a block, because Yandex reads it as
 * `Allow: /`.
 */
function hinders(state: State, line: Line): boolean {
  const allows = line.directive === 'allow' || line.value.text === '';
  return allows === (state === 'closed');
}

const SUFFICES: Readonly<Record<State, (line: Line) => boolean>> = { closed: closesSite, open: opensSite };

export function* shortOf(
  state: State,
  file: RobotsFile,
  targets: readonly Target[],
  accessJudge: AccessJudge,
): Work<Target[]> {
  const short: Target[] = [];
  for (const target of targets)
    if (!(yield* accessJudge.is(state, chooseGroup(file, target.profile)))) short.push(target);
  return short;
}

function isUnderOppositeComment(file: RobotsFile, { agents }: Group, state: State): boolean {
  return contradicts(headingOver(file, agents.at(-1)?.line.index ?? 0), state);
}

/** Edits a group in place if it names only targets. */
function rewriteUnshared(draft: Draft, targets: readonly Target[], { state, rule }: Goal): Draft {
  const tokens = tokenSet(targets.map(({ profile }) => profile));
  const changes = new LineChanges();
  for (const group of readingOf(draft.file, DIALECTS.rfc9309).groups) {
    const { agents, ruleLines, extras } = group;
    if (!agents.every(({ token }) => tokens.has(token.toLowerCase())) || !isPlain(draft.file, group)) continue;
    if (isUnderOppositeComment(draft.file, group, state)) continue;
    for (const line of ruleLines) if (hinders(state, line)) changes.remove(line);
    const bound = extras.findLast(({ directive }) => bindsGroup(directive));
    const end = ruleLines.at(-1)?.index ?? Math.max(agents.at(-1)?.line.index ?? 0, bound?.line.index ?? 0);
    if (!ruleLines.some(SUFFICES[state])) changes.addBelow(end, [rule]);
  }
  return draft.with(changes);
}

function purposeOf({ token }: Pick<CrawlerProfile, 'token'>): Purpose {
  return findCrawler(token)?.purpose ?? 'other';
}

/** Among the groups that already do exactly this, returns the one that names the most crawlers with this purpose. */
function groupToExtend(file: RobotsFile, purpose: Purpose, state: State): Group | undefined {
  const kin = ({ agents }: Group): number => agents.filter((agent) => purposeOf(agent) === purpose).length;
  const suits = (group: Group): boolean =>
    group.ruleLines.some(SUFFICES[state]) &&
    !group.ruleLines.some((line) => hinders(state, line)) &&
    !group.extras.some(({ directive }) => bindsGroup(directive)) &&
    !group.agents.some(({ token }) => token.startsWith('*')) &&
    !isManaged(file, group.agents[0]?.line.index) &&
    !isUnderOppositeComment(file, group, state) &&
    isPlain(file, group);
  const candidates = readingOf(file, DIALECTS.rfc9309)
    .groups.filter(suits)
    .map((group) => ({ group, kin: kin(group) }))
    .filter((candidate) => candidate.kin > 0);
  return candidates.sort((a, b) => a.kin - b.kin).at(-1)?.group;
}

/** Moves crawlers out of the groups that they share with others. They keep their delays, signals and comments. */
function moveOut(draft: Draft, targets: readonly Target[], { state, rule }: Goal): Draft {
  const carried = new Set<Line>();
  const moving = targets.map(({ profile, purpose }) => {
    const choice = chooseGroup(draft.file, profile);
    const commented = ownLines(choice).find((line) => line.comment && !leaderMarkedOn(line));
    if (commented) carried.add(commented);
    const extras = choice.via === 'own' ? copyExtras(choice) : [];
    const member: Member = {
      agentLine: agentLine(draft.file, profile.token, commented?.comment?.text),
      body: [...extras, rule],
      heading: purpose && state === 'closed' && extras.length === 0 ? headingFor(purpose) : undefined,
    };
    return { profile, member, canShare: extras.length === 0 };
  });
  const profiles = targets.map(({ profile }) => profile);
  const without = unname(draft, profiles, carried);
  const changes = new LineChanges();
  const homeless: Member[] = [];
  // New groups go to the end, where they would seem to belong to the last heading.
  const lastHeading = headingOver(without.file, without.file.lines.length - 1);
  const ownHeading = contradicts(lastHeading, state) ? plainHeadingFor(state) : undefined;
  for (const [purpose, kin] of groupBy(moving, ({ profile }) => purposeOf(profile))) {
    const lastAgent = groupToExtend(without.file, purpose, state)?.agents.at(-1);
    for (const { member, canShare } of kin) {
      if (lastAgent && canShare) changes.addBelow(lastAgent.line.index, [member.agentLine]);
      else homeless.push({ ...member, heading: member.heading ?? ownHeading });
    }
  }
  return addGroups(without.with(changes), groupsOf(homeless));
}

function* ruleFor(state: State, file: RobotsFile, accessJudge: AccessJudge): Work<string> {
  if (state === 'closed') return spell(file, 'disallow', '/');
  // If `*` blocks some paths, an empty Disallow is the usual way to show that a group skips those rules on purpose.
  const hasGeneralRules = yield* accessJudge.is('partly-open', chooseGroup(file, profileFor('*')));
  return hasGeneralRules ? spell(file, 'disallow', '') : spell(file, 'allow', '/');
}

/** Closes or opens the whole site to each target, through a group that names it. */
export function* giveOwnGroups(
  draft: Draft,
  targets: readonly Target[],
  state: State,
  accessJudge: AccessJudge,
): Work<Draft> {
  const goal = { state, rule: yield* ruleFor(state, draft.file, accessJudge) };
  const rewritten = rewriteUnshared(draft, targets, goal);
  const named = targets.filter(({ profile }) => chooseGroup(rewritten.file, profile).via === 'own');
  const short = new Set(yield* shortOf(state, rewritten.file, named, accessJudge));
  const rest = targets.filter((target) => short.has(target) || !named.includes(target));
  return moveOut(rewritten, rest, goal);
}
