// Prints groups as the objects that a generator takes, such as `{ userAgent, allow, disallow }`.

import type { SourceFile } from '../../core/code/parse.ts';
import type { GroupSyntax } from '../../core/generators/generator.ts';
import type { Line, RobotsFile } from '../../core/syntax/file.ts';
import { isHeading } from '../policy/index.ts';
import { escaped, LINE_WIDTH, styleOf } from './code-edits.ts';

const OPTIONS = {
  'user-agent': 'userAgent',
  allow: 'allow',
  disallow: 'disallow',
  'crawl-delay': 'crawlDelay',
} as const;
const SIGNALS = { 'content-signal': 'Content-Signal', 'content-usage': 'Content-Usage' } as const;
/** More crawlers than this are written as one list, if the generator takes only one for each object. */
const OBJECTS_ALIKE = 3;

export type Directive = keyof typeof OPTIONS | keyof typeof SIGNALS;
export const SIGNAL_DIRECTIVES = Object.keys(SIGNALS) as Directive[];
export const DIRECTIVES = [...Object.keys(OPTIONS), ...SIGNAL_DIRECTIVES] as Directive[];

/** A run of User-agent lines, with the lines below it that belong to a group. */
export type Group = readonly Line[];

/** The keys that lead from a group's object to the values of a directive. Undefined if the generator has no such option. */
export function optionFor(directive: Directive, { signals }: GroupSyntax): readonly string[] | undefined {
  if (Object.hasOwn(OPTIONS, directive)) return [OPTIONS[directive as keyof typeof OPTIONS]];
  const key = SIGNALS[directive as keyof typeof SIGNALS];
  return signals && (signals === 'other' ? ['other', key] : [key.replace('Content-', 'content')]);
}

export function groupsIn({ lines }: RobotsFile): Group[] {
  const groups: Line[][] = [];
  for (const line of lines.filter(({ directive }) => directive && directive !== 'sitemap' && directive !== 'host')) {
    const last = groups.at(-1);
    if (!last || (line.directive === 'user-agent' && last.at(-1)?.directive !== 'user-agent')) groups.push([line]);
    else last.push(line);
  }
  return groups;
}

export function valuesOf(group: Group, directive: string): string[] {
  return group.filter((line) => line.directive === directive).map(({ value }) => value.text);
}

export function printed(file: SourceFile, directive: Directive, value: string): string {
  const { quote } = styleOf(file);
  return directive === 'crawl-delay' && /^\d+(?:\.\d+)?$/.test(value) ? value : quote + escaped(value, quote) + quote;
}

export function printedList(file: SourceFile, [open, close]: string, items: readonly string[]): string {
  const gap = open === '{' ? ' ' : '';
  const short = open + gap + items.join(', ') + gap + close;
  if (short.length <= LINE_WIDTH && !short.includes('\n') && !items[0]?.startsWith('//')) return short;
  return `${open}${items.map((item) => `\n${item}${item.startsWith('//') ? '' : ','}`.replaceAll('\n', `\n${styleOf(file).indent}`)).join('')}\n${close}`;
}

export function printedValues(file: SourceFile, directive: Directive, values: readonly string[]): string {
  const items = values.map((value) => printed(file, directive, value));
  // An empty value is written as a list, because Next.js drops an empty string but keeps one that is inside a list.
  return items.length === 1 && values[0] !== '' ? (items[0] ?? '') : printedList(file, '[]', items);
}

/** Prints `a: { b: value }` for the keys `a` and `b`. */
export function printedOption(file: SourceFile, [key = '', ...inner]: readonly string[], value: string): string {
  const name = /^\w+$/.test(key) ? key : printed(file, 'allow', key);
  return `${name}: ${inner.length > 0 ? printedList(file, '{}', [printedOption(file, inner, value)]) : value}`;
}

/** Prints the properties for some of a group's directives. Those that lie in the same inner object share it. */
export function printedOptions(
  file: SourceFile,
  group: Group,
  syntax: GroupSyntax,
  directives: readonly Directive[],
): string[] {
  const options = directives.flatMap((directive) => {
    const [keys, values] = [optionFor(directive, syntax), valuesOf(group, directive)];
    return keys && values.length > 0 ? [{ keys, value: printedValues(file, directive, values) }] : [];
  });
  const nested = options.filter(({ keys }) => keys.length > 1);
  const inner = nested.map(({ keys, value }) => printedOption(file, keys.slice(1), value));
  return [
    ...options.filter((each) => !nested.includes(each)).map(({ keys, value }) => printedOption(file, keys, value)),
    ...(nested[0] ? [`${nested[0].keys[0]}: ${printedList(file, '{}', inner)}`] : []),
  ];
}

/** The comment that a policy has written above a group. */
export function headingOf({ lines }: RobotsFile, [first]: Group): string | undefined {
  const above = first && lines[first.index - 1];
  return isHeading(above) ? above?.text : undefined;
}

/** Prints a group as the items that generate it. Its heading goes inside their code, and so is removed with it. */
export function printedGroup(file: SourceFile, group: Group, syntax: GroupSyntax, title: string | undefined): string[] {
  const [agents, heading] = [valuesOf(group, 'user-agent'), title ? [title.replace('#', '//')] : []];
  const rest = printedOptions(file, group, syntax, DIRECTIVES.slice(1));
  const object = (names: readonly string[], comment: readonly string[]): string =>
    printedList(file, '{}', [...comment, `userAgent: ${printedValues(file, 'user-agent', names)}`, ...rest]);
  if (syntax.takesAgentLists) return [object(agents, heading)];
  if (agents.length <= OBJECTS_ALIKE) return agents.map((agent, at) => object([agent], at === 0 ? heading : []));
  const names = printedList(file, '[]', [...heading, ...agents.map((agent) => printed(file, 'user-agent', agent))]);
  return [`...${names}.map((userAgent) => (${printedList(file, '{}', ['userAgent', ...rest])}))`];
}
