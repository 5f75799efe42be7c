import type { CrawlerProfile } from '../../../core/matching/choice.ts';
import { followersOf, shownReading } from '../../../core/matching/followers.ts';
import type { Group } from '../../../core/matching/groups.ts';
import { DIALECTS } from '../../../core/syntax/dialects.ts';
import type { Line } from '../../../core/syntax/file.ts';
import type { Draft } from '../draft.ts';
import { LineChanges } from '../draft.ts';
import { tokenSet } from '../followers.ts';
import type { Wish } from './wishes.ts';
import { liesWithin } from './wishes.ts';

// A block takes out the Allow rule for its own path. That rule may also have beaten other rules, such as one for PDF
// files, and an unblock could not know that. So the line stays as a comment, which the unblock turns back.

function markFor({ patterns }: Wish): string {
  return `# Off while ${patterns[0]} is blocked: `;
}

export function suspended({ text, key }: Line, wish: Wish): string {
  return text.slice(0, key.start) + markFor(wish) + text.slice(key.start);
}

/** Undoes a block of this path that suspended a line, in the groups that only the audience follows. */
export function resume(draft: Draft, wish: Wish, audience: readonly CrawlerProfile[]): Draft {
  const { file } = draft;
  const [mark, tokens, changes] = [markFor(wish), tokenSet(audience), new LineChanges()];
  const resumed = new Set<Group>();
  for (const line of wish.allow ? file.lines.filter(({ text }) => text.trimStart().startsWith(mark)) : []) {
    const text = line.text.replace(mark, '');
    const pattern = /^\s*allow\s*:\s*([^\s#]+)/i.exec(text)?.[1];
    const group = shownReading(file).groups.findLast(({ agents }) => (agents[0]?.line.index ?? 0) < line.index);
    const isOurs = group && followersOf(file, group).every(({ token }) => tokens.has(token.toLowerCase()));
    if (!pattern || !isOurs || !liesWithin({ pattern }, wish, DIALECTS.google)) continue;
    changes.replace(line, [text]);
    resumed.add(group);
  }
  for (const { allow, pattern, line } of [...resumed].flatMap(({ rules }) => rules))
    if (!allow && pattern.replace(/\*+$/, '') === wish.patterns[0]) changes.remove(line);
  return draft.with(changes);
}
