import { shorten } from '../../base/words.ts';
import { Text } from '../code/text.ts';
import { hasHole, type Line, type RobotsFile, readRobots } from '../syntax/file.ts';
import type { Rendering } from './generator.ts';

/** A generated robots.txt. */
export interface Output {
  /** Holes are written as template tags, so that all the code that handles templates also works for this file. */
  readonly file: RobotsFile;
  /** For each line of `file`, the same text in pieces that know their place in the source. */
  readonly lines: readonly Text[];
}

/** A name is shown as it is, unless it would end the tag or be taken for a statement. */
function tagName(name: string): string {
  return shorten(name.replace(/[{}]|%(?=>)/g, '_').replace(/\s+/g, ' '), 80)
    .replace(/^(?:end|else|if|range|with|block|define)\b|^\$\w+ *:?=|^['"][\w-]+:/, '($&)')
    .replace(/^[!#/-]/, '_$&');
}

function withTags({ pieces }: Text): Text {
  return new Text(pieces.map((piece) => (piece.hole ? { ...piece, text: `{{ ${tagName(piece.hole)} }}` } : piece)));
}

/**
 * Merges the texts into one template. The lines that they all share at the start and end appear once, and the rest of
 * each text becomes one branch.
 */
function merged(texts: readonly (readonly Text[])[], condition: Rendering['condition']): Text[] {
  const [first = []] = texts;
  if (texts.length < 2) return [...first];
  const shortest = Math.min(...texts.map(({ length }) => length));
  const isShared = (at: number): boolean => texts.every((lines) => lines.at(at)?.value === first.at(at)?.value);
  let [head, tail] = [0, 0];
  while (head < shortest && isShared(head)) head++;
  while (head + tail < shortest && isShared(-1 - tail)) tail++;
  const name = tagName(condition?.name ?? 'unknown');
  const tag = (text: string): Text => new Text([{ text: `{% ${text} %}`, origin: condition?.origin, hole: name }]);
  const branches = texts.flatMap((lines, at) => [
    tag(at === 0 ? `if ${name}` : at < texts.length - 1 ? 'elsif unknown' : 'else'),
    ...lines.slice(head, lines.length - tail),
  ]);
  return [...first.slice(0, head), ...branches, tag('endif'), ...first.slice(first.length - tail)];
}

const DECIDING = ['user-agent', 'allow', 'disallow', undefined];

/** True if the unknown part of a line can change a verdict. */
export function leavesRulesOpen(line: Line): boolean {
  if (line.key.text === '' || line.directive === 'sitemap' || line.directive === 'host') return false;
  return line.branch !== undefined || (hasHole(line) && DECIDING.includes(line.directive));
}

/** `code` is the text of all the files that were read. */
export function outputOf(texts: readonly Text[], condition: Rendering['condition'], code: string): Output {
  const distinct = new Map<string, Text>();
  for (const text of texts.map(withTags)) if (!distinct.has(text.value)) distinct.set(text.value, text);
  const lines = merged(
    [...distinct.values()].map((text) => text.lines()),
    condition,
  );
  const text = distinct.size > 1 ? lines.map(({ value }) => value).join('\n') : [...distinct.keys()].join('');
  if (lines.every(({ isKnown }) => isKnown)) return { file: readRobots(text, { served: true }), lines };
  const file = readRobots(text, { name: 'robots.txt.liquid' });
  return { file: { ...file, isTemplate: file.lines.some(leavesRulesOpen), generatedFrom: code }, lines };
}
