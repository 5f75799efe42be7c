import type { Splice } from '../../core/generators/generator.ts';
import { readRobots } from '../../core/syntax/file.ts';
import { printed } from './group-text.ts';
import { addsGroups, filledLines } from './line-diff.ts';
import { writtenValueOf } from './literals.ts';
// Applies changes in the generated lines to the source strings that those lines come from.

import type { AnyNode } from 'acorn';
import { nodesAround } from '../../core/code/parse.ts';
import { isSpeltOut, type Origin, type Text } from '../../core/code/text.ts';
import type { RobotsSource } from '../../core/generators/source.ts';
import { editableOf } from '../../core/generators/source.ts';
import { respell } from '../../core/syntax/edits.ts';
import type { Hunk } from '../policy/index.ts';
import { appended, escaped, removed, separatorAt, styleOf } from './code-edits.ts';

interface InString extends Origin {
  readonly literal: AnyNode;
  readonly quote: string;
  readonly isListItem: boolean;
}

/** Returns the place of a text in the code, if the text is one continuous part of one string in the edited file. */
function inString(source: RobotsSource, text: Text | undefined): InString | undefined {
  const code = editableOf(source);
  const visible = text?.pieces.filter((piece) => piece.text !== '') ?? [];
  const [piece, ...others] = visible.length > 0 ? visible : (text?.pieces.filter(isSpeltOut).slice(-1) ?? []);
  if (!piece?.origin || others.length > 0 || piece.origin.file !== code || !isSpeltOut(piece)) return undefined;
  const nodes = nodesAround(code, piece.origin.start, piece.origin.end);
  const at = nodes.findLastIndex(({ type }) => type === 'Literal' || type === 'TemplateLiteral');
  const literal = nodes[at];
  const quote = literal && /['"`]/.exec(code.text.charAt(literal.start))?.[0];
  return quote ? { ...piece.origin, literal, quote, isListItem: nodes[at - 1]?.type === 'ArrayExpression' } : undefined;
}

/** Changes part of a line, such as a path. */
function respelt(source: RobotsSource, index: number, wanted: string): Splice | undefined {
  const line = source.file.lines[index];
  const [edit] = line ? respell(line, 0, line.text.length, wanted) : [];
  if (!line || !edit) return undefined;
  const [from, to] = [edit.range.start.character, edit.range.end.character];
  const part = (start: number, end: number): InString | undefined =>
    inString(source, source.lines[index]?.slice(start, end));
  // A pure insertion goes next to the character after it or, if that is not possible, next to the character before it.
  const [next, previous] = [part(from, Math.max(to, from + 1)), from === to ? part(from - 1, from) : undefined];
  const place = next ?? previous;
  if (!place) return undefined;
  const start = next ? next.start : place.end;
  return { start, end: start + to - from, text: escaped(edit.newText, place.quote) };
}

function withoutLine(source: RobotsSource, index: number): Splice | undefined {
  const place = inString(source, source.lines[index]);
  if (!place) return undefined;
  const { start, end, literal, isListItem } = place;
  if (isListItem && literal.end - literal.start === end - start + 2) return removed(editableOf(source), literal);
  const lineEnd = /^(?:\r?\n|\\n)/.exec(editableOf(source).text.slice(end, end + 2))?.[0] ?? '';
  return { start, end: end + lineEnd.length, text: '' };
}

/** Returns the place where a line ends, in the template or the sum of strings in which it starts. */
function lineEndAfter(start: InString): InString | undefined {
  const { file } = start;
  const around = nodesAround(file, start.literal.start, start.literal.end);
  const top = around.findLastIndex((node) => node !== start.literal && node.type !== 'BinaryExpression') + 1;
  const termsOf = (node: AnyNode): AnyNode[] =>
    node.type === 'BinaryExpression' ? [...termsOf(node.left), ...termsOf(node.right)] : [node];
  const terms = termsOf(around[top] as AnyNode);
  const isListItem = around[top - 1]?.type === 'ArrayExpression';
  for (const literal of terms) {
    const quote = file.text.charAt(literal.start);
    const texts = literal.type === 'TemplateLiteral' ? literal.quasis : literal.type === 'Literal' ? [literal] : [];
    for (const text of texts.filter(({ end }) => end > start.start)) {
      const from = Math.max(text.start, start.start);
      const found = file.text.slice(from, text.end).search(/\r?\n|(?:\\r)?\\n/);
      if (found >= 0) return { file, start: from + found, end: from + found, literal, quote, isListItem: false };
    }
  }
  const whole = around[top] as AnyNode;
  const end = whole.end - 1;
  const endsInText = /['"`]/.test(file.text.charAt(end));
  return isListItem || endsInText
    ? { file, start: end, end, literal: whole, quote: file.text.charAt(end), isListItem }
    : undefined;
}

/** Inserts lines before or after a generated line, in the same style as that line has in the code. */
function beside(
  source: RobotsSource,
  index: number,
  side: 'before' | 'after',
  lines: readonly string[],
): Splice | undefined {
  const code = editableOf(source);
  const value = source.lines[index]?.value ?? '';
  const at = (from: number): InString | undefined => inString(source, source.lines[index]?.slice(from, from + 1));
  const [first, last] = [at(value.search(/\S/)), at(value.length - 1)];
  // A line may end in a value from elsewhere, such as a constant. New lines go beside its use, and never into it.
  const place = side === 'before' ? first : first && (last?.literal === first.literal ? last : lineEndAfter(first));
  if (!place) return undefined;
  const { literal, quote } = place;
  const joined = (texts: readonly string[], separator: string): string =>
    texts.map((text) => (side === 'before' ? text + separator : separator + text)).join('');
  const [offset, edge] = side === 'before' ? [place.start, literal.start] : [place.end, literal.end];
  if (place.isListItem && Math.abs(offset - edge) === 1) {
    const own = styleOf(code).quote;
    return {
      start: edge,
      end: edge,
      text: joined(
        lines.map((line) => own + escaped(line, own) + own),
        separatorAt(code, literal),
      ),
    };
  }
  const hasRealLines = quote === '`' && code.text.slice(literal.start, literal.end).includes('\n');
  // The first line of a string starts right after its quote, so the line below shows the indentation.
  const isFirst = side === 'after' && first?.start === literal.start + 1;
  const indent = /^\s*/.exec((isFirst && source.lines[index + 1]?.value.trimEnd()) || value)?.[0] ?? '';
  const text = joined(
    lines.map((line) => escaped(line.trimStart(), quote)),
    (hasRealLines ? styleOf(code).ending : '\\n') + indent,
  );
  return {
    start: offset,
    end: offset,
    text: text.replace(side === 'after' ? /[ \t]+(?=\r?\n|$)/g : /[ \t]+(?=\r?\n)/g, ''),
  };
}

function inserted(source: RobotsSource, { start, end, added }: Hunk, side: 'before' | 'after'): Splice | undefined {
  const isBlank = (index: number): boolean => source.lines[index]?.value.trim() === '';
  const step = side === 'before' ? 1 : -1;
  // Blank lines rarely have their own place in the code, so the insertion moves past them to a line that has one.
  let [index, lines] = [side === 'before' ? end : start - 1, added];
  for (; isBlank(index); index += step) {
    if (side === 'before' && lines[0] === '') lines = [...lines.slice(1), ''];
    if (side === 'after' && lines.at(-1) === '') lines = ['', ...lines.slice(0, -1)];
  }
  return beside(source, index, side, lines);
}

/** Adds or removes a rule as an item of the list that its neighbours are made from, as in `paths.map(…)`. */
function asListItems(source: RobotsSource, { start, end, added }: Hunk): (Splice | undefined)[] {
  const [code, { lines }] = [editableOf(source), source.file];
  const gone = lines.slice(start, end).map((line) => writtenValueOf(source, line));
  const fresh = readRobots(added.join('\n'), { served: true }).lines.filter(({ text }) => text !== '');
  const neighbour = lines[start - 1];
  const above = neighbour && writtenValueOf(source, neighbour);
  const items = fresh.map(({ value }) => printed(code, 'allow', value.text));
  const fits = fresh.every(({ directive }) => directive === neighbour?.directive);
  const insertion = fits && above?.list ? appended(code, above.list, items, above.item) : undefined;
  return [...gone.map((each) => each?.list && removed(code, each.item)), ...(fresh.length > 0 ? [insertion] : [])];
}

function firstAgentIn(source: RobotsSource): InString | undefined {
  const first = source.file.lines.find(({ directive }) => directive === 'user-agent');
  return first && inString(source, source.lines[first.index]?.slice(first.key.start, first.key.end));
}

/** Writes lines as the source writes its own: as items of a list, inside one pair of quotes, or as they are. */
export function inStyleOf(source: RobotsSource, lines: readonly string[]): readonly string[] {
  const place = firstAgentIn(source);
  if (place?.isListItem) return [...lines, ''].map((line) => `${printed(place.file, 'allow', line)},`);
  return place && place.quote !== '`' && lines.length > 0 ? [escaped(`${lines.join('\n')}\n\n`, place.quote)] : lines;
}

/** Adds groups at the end of the string or the list of lines that the file starts in, whatever that ends with. */
export function atTheEnd(source: RobotsSource, [change, ...others]: readonly Hunk[]): Splice[] | undefined {
  const [code, place] = [editableOf(source), firstAgentIn(source)];
  if (!place || !change || others.length > 0 || change.start < change.end || !addsGroups(change)) return undefined;
  const { literal, quote, isListItem } = place;
  const added = ['', ...filledLines(change)];
  const list = nodesAround(code, literal.start, literal.end).findLast(({ type }) => type === 'ArrayExpression');
  if (isListItem && list?.type === 'ArrayExpression')
    return [
      appended(
        code,
        list,
        added.map((line) => printed(code, 'allow', line)),
      ),
    ];
  const ending = quote === '`' ? styleOf(code).ending : '\\n';
  const start = literal.end - 1 - (/\s*$/.exec(code.text.slice(literal.start, literal.end - 1))?.[0].length ?? 0);
  return [{ start, end: start, text: added.map((line) => ending + escaped(line, quote)).join('') }];
}

/**
 * Returns undefined if a line is not literal text in the source. New groups go on `side` of a neighbour if possible. New
 * rules go on the other side, so that by default they follow their group's other rules.
 */
export function textSplices(
  source: RobotsSource,
  changes: readonly Hunk[],
  side: 'before' | 'after',
  usesLists = false,
): Splice[] | undefined {
  const splices = changes.flatMap((change) => {
    const { start, end, added } = change;
    const inPlace =
      added.length === end - start ? added.map((line, at) => respelt(source, start + at, line)) : [undefined];
    if (inPlace.every((splice) => splice)) return inPlace;
    const gone = source.file.lines.slice(start, end).filter(({ text }) => text.trim() !== '');
    const asItems = asListItems(source, change);
    if (usesLists && asItems.length > 0 && asItems.every(Boolean)) return asItems;
    const [first, second] =
      (addsGroups(change) && start === end && (added[0] !== '' || !source.lines[end]?.value.trim())) ===
      (side === 'before')
        ? (['before', 'after'] as const)
        : (['after', 'before'] as const);
    const insertion = (): Splice | undefined => inserted(source, change, first) ?? inserted(source, change, second);
    return [
      ...gone.map(({ index }) => withoutLine(source, index)),
      ...(added.some((line) => line.trim()) ? [insertion()] : []),
    ];
  });
  return splices.every((splice) => splice !== undefined) ? splices : undefined;
}
