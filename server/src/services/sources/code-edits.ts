// Small changes to JavaScript that keep its quotes and indentation.
import type { AnyNode, ArrayExpression, ObjectExpression } from 'acorn';
import { derived } from '../../base/derived.ts';
import type { SourceFile } from '../../core/code/parse.ts';
import type { Splice } from '../../core/generators/generator.ts';

/** A list that is longer than this is written with one item on each line. */
export const LINE_WIDTH = 80;

/**
 * Applies the splices to the text. Returns undefined if two of them overlap. Groups that share a list ask for the same
 * splice, which is made once. Two removals may both take the comma between them.
 */
export function spliced(text: string, splices: readonly Splice[]): string | undefined {
  let [result, last] = ['', { start: 0, end: 0, text: '' }];
  for (const splice of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (splice.start === last.start && splice.end === last.end && splice.text === last.text) continue;
    if (splice.start < last.end && (splice.text !== '' || last.text !== '')) return undefined;
    result += text.slice(last.end, Math.max(last.end, splice.start)) + splice.text;
    last = { ...splice, end: Math.max(last.end, splice.end) };
  }
  return result + text.slice(last.end);
}

/** Escapes text for use inside a string literal with this quote character. */
export function escaped(text: string, quote: string): string {
  const inside = text
    .replace(/\\/g, '\\\\')
    .replaceAll(quote, `\\${quote}`)
    .replace(/\r/g, '\\r')
    .replace(/\n/g, '\\n');
  return quote === '`' ? inside.replaceAll('${', '\\${') : inside;
}

export function indentAt({ text }: SourceFile, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset - 1) + 1))?.[0] ?? '';
}

/** Detects the quote character, the indentation and the line ending that a file uses. */
export const styleOf = derived(({ text }: SourceFile): { quote: string; indent: string; ending: string } => {
  // An apostrophe in a comment, and the quotes inside a string, say nothing about the style.
  const starts = [...text.matchAll(/\/\/.*|\/\*.*?\*\/|(['"`])(?:\\.|(?!\1)[^\\])*\1/g)].map(([, quote]) => quote);
  const amount = (quote: string): number => starts.filter((each) => each === quote).length;
  return {
    quote: amount('"') > amount("'") ? '"' : "'",
    indent: /^(?:\t| {2,4})(?=[^\s*])/m.exec(text)?.[0] ?? '  ',
    ending: text.includes('\r\n') ? '\r\n' : '\n',
  };
});

/** Gives each line of `code` after the first the indentation and line ending that the file has at `offset`. */
export function indented(file: SourceFile, offset: number, code: string): string {
  return code.replaceAll('\n', styleOf(file).ending + indentAt(file, offset));
}

export function itemsIn(list: ArrayExpression | ObjectExpression): AnyNode[] {
  return (list.type === 'ArrayExpression' ? list.elements : list.properties).flatMap((item) => item ?? []);
}

/** Returns the separator to write between this list item and a new item next to it. */
export function separatorAt(file: SourceFile, item: AnyNode): string {
  const isOnOwnLine = /\n[ \t]*$/.test(file.text.slice(Math.max(0, item.start - 100), item.start));
  return isOnOwnLine ? `,${styleOf(file).ending}${indentAt(file, item.start)}` : ', ';
}

/** Adds items at the end of an array or an object. Items with several lines are indented to match their position. */
export function appended(
  file: SourceFile,
  list: ArrayExpression | ObjectExpression,
  items: readonly string[],
  last = itemsIn(list).at(-1),
): Splice {
  const texts = items.map((item) => indented(file, (last ?? list).start, item));
  if (!last) return { start: list.start + 1, end: list.start + 1, text: texts.join(', ') };
  const isLong = items.length > 1 && items.join(', ').length > LINE_WIDTH;
  const usual = separatorAt(file, last);
  const separator = usual === ', ' && isLong ? indented(file, last.start, `,\n${styleOf(file).indent}`) : usual;
  // A comment at the end of the line belongs to the existing item, so the new items go after it.
  const comment = /^,[ \t]*\/\/[^\r\n]*/.exec(file.text.slice(last.end, last.end + 500))?.[0];
  if (comment && separator !== ', ') {
    const end = last.end + comment.length;
    return { start: end, end, text: texts.map((text) => `${separator.slice(1)}${text},`).join('') };
  }
  return { start: last.end, end: last.end, text: texts.map((text) => separator + text).join('') };
}

/** Takes an item out of its list, with its comma, and with its line if nothing else is on it. */
export function removed({ text }: SourceFile, item: AnyNode): Splice {
  const before = text.slice(Math.max(0, item.start - 100), item.start);
  const after = /^[ \t]*,?[ \t]*/.exec(text.slice(item.end, item.end + 100))?.[0] ?? '';
  const [end, lineStart] = [item.end + after.length, /\r?\n[ \t]*$/.exec(before)?.[0]];
  if (lineStart && /[\r\n]/.test(text.charAt(end))) return { start: item.start - lineStart.length, end, text: '' };
  if (after.includes(',')) return { start: item.start, end, text: '' };
  return { start: item.start - (/,[ \t]*$/.exec(before)?.[0].length ?? 0), end: item.end, text: '' };
}
