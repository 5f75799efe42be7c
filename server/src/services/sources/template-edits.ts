import { findTags } from '../../core/syntax/tags.ts';
// Applies changes in the rendered lines to the template, or the merged robots.txt, that those lines come from.

import { isSpeltOut, type Origin } from '../../core/code/text.ts';
import type { Splice } from '../../core/generators/generator.ts';
import { editableOf, type RobotsSource } from '../../core/generators/source.ts';
import { respell } from '../../core/syntax/edits.ts';
import { bodyStart } from '../../core/templates/language.ts';
import type { Hunk } from '../policy/index.ts';
import { styleOf } from './code-edits.ts';
import { addsGroups, filledLines } from './line-diff.ts';

/** How many places are tried for new lines. Most that fail lie inside a loop or a condition. */
const PLACES_TRIED = 16;
/** Shopify themes write a line as `{{ 'Disallow: /x' }}`. */
const QUOTED = [/^[ \t]*\{\{-?\s*['"]$/, /^['"]\s*-?\}\}\s*$/] as const;

function originsOf(source: RobotsSource, index: number): Origin[] {
  const [{ lines }, entry] = [source, editableOf(source)];
  return (lines[index]?.pieces ?? []).flatMap(({ text, origin }) =>
    text.trim() && origin?.file === entry ? origin : [],
  );
}

/** The place of a part of a rendered line, if the template spells it out in one piece. */
function spelt(source: RobotsSource, index: number, from = 0, to?: number): Origin | undefined {
  const [{ lines }, entry] = [source, editableOf(source)];
  const [piece, ...others] =
    lines[index]
      ?.slice(from, to)
      .pieces.filter(({ text }) => text.trim() !== '' || (to !== undefined && text !== '')) ?? [];
  return piece && others.length === 0 && isSpeltOut(piece) && piece.origin?.file === entry ? piece.origin : undefined;
}

/** The template's line around a place, with the text on either side of the place. */
function lineAround({ file: { text }, start, end }: Origin): {
  start: number;
  end: number;
  before: string;
  after: string;
} {
  const from = start > 0 ? text.lastIndexOf('\n', start - 1) + 1 : 0;
  const after = /^.*\r?\n?/.exec(text.slice(end))?.[0] ?? '';
  return { start: from, end: end + after.length, before: text.slice(from, start), after };
}

function isQuoted({ before, after }: ReturnType<typeof lineAround>): boolean {
  return QUOTED[0].test(before) && QUOTED[1].test(after);
}

function respelt(source: RobotsSource, index: number, wanted: string): Splice | undefined {
  const line = source.file.lines[index];
  const [edit] = line ? respell(line, 0, line.text.length, wanted) : [];
  if (!edit) return undefined;
  const [from, to] = [edit.range.start.character, edit.range.end.character];
  // A pure insertion has no text of its own, so it is placed by the character before it.
  const place =
    from < to || from === 0 ? spelt(source, index, from, Math.max(to, 1)) : spelt(source, index, from - 1, from);
  const start = place && (from < to || from === 0 ? place.start : place.end);
  return start === undefined ? undefined : { start, end: start + to - from, text: edit.newText };
}

function withoutLine(source: RobotsSource, index: number): Splice | undefined {
  const place = spelt(source, index);
  if (!place) return undefined;
  const line = lineAround(place);
  const isAlone = (line.before + line.after).trim() === '' || isQuoted(line);
  return { ...(isAlone ? line : place), text: '' };
}

/** Removes the lines, and the blank line that set them apart if the hunk removes one. */
function removals(source: RobotsSource, { start, end }: Hunk): (Splice | undefined)[] {
  const gone = source.file.lines.slice(start, end);
  const splices = gone
    .filter(({ text }) => text.trim() !== '')
    .flatMap(({ index, directive, value }) => {
      const splice = withoutLine(source, index);
      // An empty rule does nothing, so it may stay if it cannot be removed.
      return !splice && directive && value.text === '' ? [] : [splice];
    });
  const [first, last, { text }] = [splices[0], splices.at(-1), editableOf(source)];
  if (!first || !last || splices.length === gone.length) return splices;
  const above = /(?<=\n)[ \t]*\r?\n$/.exec(text.slice(0, first.start))?.[0];
  const below = /^[ \t]*\r?\n/.exec(text.slice(last.end))?.[0] ?? '';
  const blank = above
    ? { start: first.start - above.length, end: first.start }
    : { start: last.end, end: last.end + below.length };
  return [...splices, { ...blank, text: '' }];
}

/** The starts of the template's lines between two offsets. The end of the file counts as one. */
function lineStarts(text: string, from: number, to: number): number[] {
  const starts = [...text.slice(from, to).matchAll(/\n/g)].map(({ index }) => from + index + 1);
  return [...new Set([from, ...starts, ...(to === text.length ? [to] : [])])];
}

/** Every way to insert a hunk's lines between its neighbours, the best first. */
function insertions(source: RobotsSource, hunk: Hunk): Splice[] {
  const [entry, { file }] = [editableOf(source), source];
  const [{ text }, { ending }, isGroups] = [entry, styleOf(entry), addsGroups(hunk)];
  const filled = file.lines.filter(({ index, text }) => text.trim() !== '' && originsOf(source, index).length > 0);
  const aboveIndex = filled.findLast(({ index }) => index < hunk.start)?.index ?? -1;
  const last = originsOf(source, aboveIndex).at(-1);
  const [next] = originsOf(source, filled.find(({ index }) => index >= hunk.end)?.index ?? -1);
  const above = last && lineAround(spelt(source, aboveIndex) ?? last);
  const from = above?.end ?? bodyStart(entry);
  const starts = lineStarts(text, from, next && next.start >= from ? lineAround(next).start : text.length);
  const lines = filledLines(hunk).map((line) => line.trim());
  const indent = isGroups ? '' : (/^[ \t]*/.exec(text.slice(above?.start ?? 0))?.[0] ?? '');
  const written = lines.map((line) => indent + (above && !isGroups && isQuoted(above) ? `{{ '${line}' }}` : line));
  const at = (start: number): Splice => {
    const isAfterText = start > bodyStart(entry) && !/\n[ \t]*\r?\n$/.test(text.slice(0, start));
    const isBeforeText = /^[ \t]*\S/.test(text.slice(start));
    const isMidLine = start > 0 && text[start - 1] !== '\n';
    const all = isGroups ? [...(isAfterText ? [''] : []), ...written, ...(isBeforeText ? [''] : [])] : written;
    return { start, end: start, text: isMidLine ? ending + all.join(ending) : all.join(ending) + ending };
  };
  // A rule stays beside the line above it. A group goes below the tags that close that line's blocks.
  const places = isGroups ? starts.toReversed() : starts;
  // If a tag follows on the same line, the new lines may have to come between the two.
  const inLine = last && above?.after.trim() && !isQuoted(above) ? [last.end] : [];
  const tags = findTags(text);
  return places
    .toSpliced(isGroups ? places.length : 1, 0, ...inLine)
    .filter((place) => !tags.some(({ start, end }) => start < place && place < end))
    .slice(0, PLACES_TRIED)
    .map(at);
}

/** Returns the ways to make the changes, the best first. */
export function templateSplices(source: RobotsSource, changes: readonly Hunk[]): Splice[][] {
  const choices = changes.map((change): (Splice | undefined)[][] => {
    const { start, end, added } = change;
    const inPlace =
      added.length === end - start ? added.map((line, at) => respelt(source, start + at, line)) : [undefined];
    if (inPlace.every(Boolean)) return [inPlace];
    const gone = removals(source, change);
    if (!added.some((line) => line.trim())) return [gone];
    // New lines take the place of those that they replace.
    const [first] = gone;
    const isWholeLine =
      first &&
      editableOf(source).text[first.end - 1] === '\n' &&
      !editableOf(source).text.slice(first.start, first.end).includes('{{');
    const { ending } = styleOf(editableOf(source));
    const replacing = isWholeLine ? [[{ ...first, text: added.join(ending) + ending }, ...gone.slice(1)]] : [];
    const neighbour = { ...change, start: first ? end : start };
    return [...replacing, ...insertions(source, neighbour).map((splice) => [...gone, splice])];
  });
  const amount = Math.max(1, ...choices.map(({ length }) => length));
  const ways = Array.from({ length: amount }, (_, at) => choices.flatMap((each) => each[at] ?? each[0] ?? [undefined]));
  const rules = changes.flatMap(({ added }) => added);
  const isOnlyRules = changes.length === 1 && changes.every((each) => each.start === each.end && !addsGroups(each));
  const own = isOnlyRules ? source.generator.withRules?.(editableOf(source), rules) : undefined;
  return [...ways, [own]].filter((way): way is Splice[] => way.every(Boolean));
}
