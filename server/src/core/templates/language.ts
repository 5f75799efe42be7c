import type { SourceFile } from '../code/parse.ts';
import type { Origin } from '../code/text.ts';
import type { Value } from '../code/values.ts';
import { type TemplateNode, TreeBuilder, Unparsed } from './tree.ts';

export interface Tag {
  /** The delimiter that opens it, without its trim mark. */
  readonly opener: string;
  /** The code inside, without the white space around it. */
  readonly code: Origin;
}

/** How many characters of the texts before and after a tag are dropped. */
export type Trim = readonly [before: number, after: number];

/** All that sets one template language apart from the others. */
export interface Language {
  /**
   * Matches a tag, with the groups `opener`, `code`, and the trim marks `left` and `right`. It needs the flags `d` and
   * `g`. A tag that is never closed must match too, without `code`.
   */
  readonly tag: RegExp;
  trim(marks: Readonly<Record<string, string | undefined>>, before: string, after: string): Trim;
  read(tag: Tag, tree: TreeBuilder): void;
  /** Which values are false besides `false` and a missing one. */
  readonly falsy: 'none' | 'empty text and zero' | 'all that is empty';
  /** A filter gives undefined if it cannot tell its result. */
  readonly filters: Readonly<Record<string, Filter>>;
  /** True if a variable that is declared in an `if` block ends with it. */
  readonly hasBlockScope?: boolean;
  /** True if the frameworks that use it take front matter off the file. */
  readonly hasFrontMatter?: boolean;
}

export type Filter = (...args: Value[]) => Value;

export function codeOf({ file, start, end }: Origin): string {
  return file.text.slice(start, end);
}

/** The part of a range from `from` to `to`, without the white space around it. */
export function partOf(origin: Origin, from: number, to: number = origin.end - origin.start): Origin {
  const text = codeOf(origin).slice(from, to);
  const start = origin.start + from + text.length - text.trimStart().length;
  return { file: origin.file, start, end: start + text.trim().length };
}

/** Matches a pattern with the `d` flag against code, and gives the range of each group that matched. */
export function groupsIn(code: Origin, pattern: RegExp): (Origin | undefined)[] | undefined {
  return pattern
    .exec(codeOf(code))
    ?.indices?.slice(1)
    .map((span) => span && partOf(code, ...span));
}

/** A mark on either side drops all the white space there. */
export const trimsWhiteSpace: Language['trim'] = ({ left, right }, before, after) => [
  left ? before.length - before.trimEnd().length : 0,
  right ? after.length - after.trimStart().length : 0,
];

/** The offset at which the text after the front matter starts. */
export function bodyStart({ text }: SourceFile): number {
  return /^---\w*[ \t]*\r?\n(?:.*\r?\n)*?---[ \t]*(?:\r?\n|$)/.exec(text)?.[0].length ?? 0;
}

/** Throws `Unparsed` if the structure of the template is not understood. */
export function parseTemplate(file: SourceFile, language: Language): TemplateNode[] {
  const [{ text }, tree] = [file, new TreeBuilder()];
  let start = language.hasFrontMatter ? bodyStart(file) : 0;
  const pattern = Object.assign(new RegExp(language.tag), { lastIndex: start });
  const matches = [...text.matchAll(pattern)];
  const addText = (end: number): void => {
    if (start < end) tree.add({ kind: 'text', origin: { file, start, end } });
  };
  let lastEnd = start;
  for (const [at, { 0: whole, index, groups = {}, indices }] of matches.entries()) {
    const [code, end] = [indices?.groups?.code, index + whole.length];
    if (!code) throw new Unparsed();
    const [before, after] = language.trim(groups, text.slice(lastEnd, index), text.slice(end, matches[at + 1]?.index));
    addText(index - before);
    const inside = partOf({ file, start: code[0], end: code[1] }, 0);
    language.read({ opener: groups.opener ?? '', code: inside }, tree);
    [start, lastEnd] = [end + after, end];
  }
  addText(text.length);
  return tree.finish();
}
