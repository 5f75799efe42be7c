import type { Splice } from '../../core/generators/generator.ts';
import type { Hunk } from '../policy/index.ts';

const CELL_LIMIT = 4_000_000;

/** Returns the fewest lines to remove and add, or undefined if the lists are too long to compare. */
export function lineChanges(before: readonly string[], after: readonly string[]): Hunk[] | undefined {
  let [head, tail] = [0, 0];
  const shortest = Math.min(before.length, after.length);
  while (head < shortest && before[head] === after[head]) head++;
  // Without its common end, a list can be compared in a way that looks different, so that is done only if it must be.
  const isLong = (before.length - head) * (after.length - head) > CELL_LIMIT / 2;
  while (isLong && head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return changesBetween(before.slice(head, before.length - tail), after.slice(head, after.length - tail))?.map(
    ({ start, end, added }) => ({ start: start + head, end: end + head, added }),
  );
}

function changesBetween(before: readonly string[], after: readonly string[]): Hunk[] | undefined {
  const width = after.length + 1;
  if (before.length * width > CELL_LIMIT) return undefined;
  const lengths = new Uint16Array((before.length + 1) * width);
  const shared = (old: number, now: number): number => lengths[old * width + now] ?? 0;
  for (let old = before.length - 1; old >= 0; old--)
    for (let now = after.length - 1; now >= 0; now--)
      lengths[old * width + now] =
        before[old] === after[now]
          ? shared(old + 1, now + 1) + 1
          : Math.max(shared(old + 1, now), shared(old, now + 1));
  const changes: { start: number; end: number; added: string[] }[] = [];
  for (let old = 0, now = 0, isOpen = false; old < before.length || now < after.length; ) {
    if (old < before.length && before[old] === after[now]) {
      [old, now, isOpen] = [old + 1, now + 1, false];
      continue;
    }
    if (!isOpen) changes.push({ start: old, end: old, added: [] });
    isOpen = true;
    const change = changes.at(-1) as (typeof changes)[number];
    if (now === after.length || (old < before.length && shared(old + 1, now) >= shared(old, now + 1)))
      change.end = ++old;
    else change.added.push(after[now++] ?? '');
  }
  return changes;
}

/** True for whole groups, and false for rules or for names that join a group. */
export function addsGroups({ added }: Hunk): boolean {
  const firstName = added.findIndex((text) => /^\s*user-agent/i.test(text));
  return firstName >= 0 && added.slice(firstName).some((text) => /^\s*(?:dis)?allow/i.test(text));
}

/** The lines that a hunk adds, without the blank ones around them. */
export function filledLines({ added }: Hunk): string[] {
  const isFilled = (text: string): boolean => text.trim() !== '';
  return added.slice(added.findIndex(isFilled), added.findLastIndex(isFilled) + 1);
}

/** The edits that turn one text into another, as whole lines. */
export function splicesBetween(before: string, after: string): Splice[] {
  const linesOf = (text: string): string[] => text.split(/(?<=\n)/);
  const lines = linesOf(before);
  const offsetOf = (line: number): number => lines.slice(0, line).join('').length;
  const hunks = lineChanges(lines, linesOf(after)) ?? [{ start: 0, end: lines.length, added: [after] }];
  return hunks.map(({ start, end, added }) => ({ start: offsetOf(start), end: offsetOf(end), text: added.join('') }));
}
