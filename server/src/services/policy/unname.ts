import { type Choice, type CrawlerProfile, chooseGroup } from '../../core/matching/choice.ts';
import { readingOf } from '../../core/matching/groups.ts';
import { ALL_DIALECTS } from '../../core/syntax/dialects.ts';
import type { Line, RobotsFile } from '../../core/syntax/file.ts';
import { isHeading, leaderMarkedOn } from './comments.ts';
import { type Draft, LineChanges } from './draft.ts';
import { bindsGroup, isBlank } from './file-style.ts';

/** Returns the User-agent lines that name the crawler itself, as that crawler reads them. */
export function ownLines({ via, profile, groupAgents }: Choice): Line[] {
  const token = profile.token.toLowerCase();
  if (via !== 'own') return [];
  return groupAgents.flatMap(({ group }) =>
    group.agents.filter((agent) => agent.token.toLowerCase() === token).map(({ line }) => line),
  );
}

/** Returns the lines that would be left without a User-agent line, and so would become part of another group. */
function orphansOf(file: RobotsFile, leaving: ReadonlySet<Line>): Line[] {
  const [orphans, needed] = [new Set<Line>(), new Set<Line>()];
  for (const dialect of ALL_DIALECTS) {
    for (const { agents, ruleLines, extras } of readingOf(file, dialect).groups) {
      const firstStaying = agents.find(({ line }) => !leaving.has(line))?.line.index ?? Number.POSITIVE_INFINITY;
      const bound = extras.filter(({ directive }) => bindsGroup(directive)).map(({ line }) => line);
      for (const line of [...ruleLines, ...bound]) (line.index < firstStaying ? orphans : needed).add(line);
    }
  }
  return [...orphans].filter((line) => !needed.has(line));
}

/** Removes the heading of a removed group, and the blank line that separated it from its neighbours. */
function closeGaps({ lines }: RobotsFile, { removed, added }: LineChanges, orphans: ReadonlySet<Line>): void {
  const isGone = (index: number): boolean => removed.has(index) && !added.get(index)?.length;
  const lastFilled = lines.findLastIndex((line) => !isBlank(line));
  const kept: Line[] = [];
  const dropAbove = (): unknown => removed.add((kept.pop() as Line).index);
  let endsGroup = false;
  for (const line of lines) {
    if (!isGone(line.index)) {
      kept.push(line);
      continue;
    }
    endsGroup ||= orphans.has(line);
    const below = lines[line.index + 1];
    if (below && isGone(below.index)) continue;
    if (endsGroup && isHeading(kept.at(-1))) dropAbove();
    if (isBlank(kept.at(-1)) && (!below || isBlank(below))) dropAbove();
    else if (kept.length === 0 && below && isBlank(below) && line.index < lastFilled) removed.add(below.index);
    endsGroup = false;
  }
}

/**
 * Removes the crawlers' own User-agent lines, and the lines that only they followed. Comments stay, except on the
 * `carried` lines, whose comments the caller moves elsewhere.
 */
export function unname(
  draft: Draft,
  profiles: readonly CrawlerProfile[],
  carried: ReadonlySet<Line> = new Set(),
): Draft {
  const { file } = draft;
  const leaving = new Set(profiles.flatMap((profile) => ownLines(chooseGroup(file, profile))));
  if (leaving.size === 0) return draft;
  const orphans = orphansOf(file, leaving);
  const changes = new LineChanges();
  for (const line of [...leaving, ...orphans]) {
    if (carried.has(line) || leaderMarkedOn(line)) changes.replace(line, []);
    else changes.remove(line);
  }
  closeGaps(file, changes, new Set(orphans));
  return draft.with(changes);
}
