// Applies changes in the generated groups to source objects such as `{ userAgent, allow, disallow }`.

import type { AnyNode, ObjectExpression, Property } from 'acorn';
import { nodesAround, type SourceFile, unwrapped } from '../../core/code/parse.ts';
import type { GroupSyntax } from '../../core/generators/generator.ts';
import { originOfKey, originOfRange } from '../../core/generators/origins.ts';
import type { RobotsSource } from '../../core/generators/source.ts';
import { editableOf } from '../../core/generators/source.ts';
import { rangeOf } from '../../core/syntax/edits.ts';
import type { Line, RobotsFile } from '../../core/syntax/file.ts';
import { appended, escaped, indented, itemsIn, LINE_WIDTH, removed, type Splice, styleOf } from './code-edits.ts';

const OPTIONS = {
  'user-agent': 'userAgent',
  allow: 'allow',
  disallow: 'disallow',
  'crawl-delay': 'crawlDelay',
} as const;

type Directive = keyof typeof OPTIONS;
type Group = readonly Line[];

/** Each run of User-agent lines, with the lines below it that belong to a group. */
export function groupsIn({ lines }: RobotsFile): Group[] {
  const groups: Line[][] = [];
  for (const line of lines.filter(({ directive }) => directive && directive !== 'sitemap' && directive !== 'host')) {
    const last = groups.at(-1);
    if (!last || (line.directive === 'user-agent' && last.at(-1)?.directive !== 'user-agent')) groups.push([line]);
    else last.push(line);
  }
  return groups;
}

function valuesOf(group: Group, directive: string): string[] {
  return group.filter((line) => line.directive === directive).map(({ value }) => value.text);
}

function printed(file: SourceFile, directive: Directive, value: string): string {
  const { quote } = styleOf(file);
  return directive === 'crawl-delay' && /^\d+(?:\.\d+)?$/.test(value) ? value : quote + escaped(value, quote) + quote;
}

function printedList(file: SourceFile, [open, close]: string, items: readonly string[]): string {
  const gap = open === '{' ? ' ' : '';
  const short = open + gap + items.join(', ') + gap + close;
  if (short.length <= LINE_WIDTH && !short.includes('\n')) return short;
  return `${open}${items.map((item) => `\n${item},`.replaceAll('\n', `\n${styleOf(file).indent}`)).join('')}\n${close}`;
}

function printedValues(file: SourceFile, directive: Directive, values: readonly string[]): string {
  const items = values.map((value) => printed(file, directive, value));
  // An empty value is written as a list, because Next.js drops an empty string but keeps one that is inside a list.
  return items.length === 1 && values[0] !== '' ? (items[0] ?? '') : printedList(file, '[]', items);
}

/** Prints a group as the object literals that generate it. */
export function printedGroup(file: SourceFile, group: Group, { takesAgentLists }: GroupSyntax): string[] {
  const agents = valuesOf(group, 'user-agent');
  return (takesAgentLists ? [agents] : agents.map((agent) => [agent])).map((names) => {
    const properties = (Object.keys(OPTIONS) as Directive[]).flatMap((directive) => {
      const values = directive === 'user-agent' ? names : valuesOf(group, directive);
      return values.length > 0 ? `${OPTIONS[directive]}: ${printedValues(file, directive, values)}` : [];
    });
    return printedList(file, '{}', properties);
  });
}

function propertyIn(object: ObjectExpression, name: string): Property | undefined {
  return object.properties.findLast(
    (each): each is Property =>
      each.type === 'Property' && ('name' in each.key ? each.key.name : 'value' in each.key && each.key.value) === name,
  );
}

function objectAt(
  source: RobotsSource,
  origin: RobotsSource['groupsAt'],
): { object: ObjectExpression; parent: AnyNode | undefined } | undefined {
  if (origin?.file !== editableOf(source)) return undefined;
  const nodes = nodesAround(editableOf(source), origin.start, origin.end);
  const at = nodes.findLastIndex(({ type }) => type === 'ObjectExpression');
  const object = nodes[at];
  return object?.type === 'ObjectExpression' ? { object, parent: nodes[at - 1] } : undefined;
}

function objectOf(source: RobotsSource, group: Group): ReturnType<typeof objectAt> {
  return group.map(({ index }) => objectAt(source, originOfKey(source, index))).find((found) => found);
}

/** Returns the splices that change one option of a group's object from the old values to the new values. */
function optionSplices(
  source: RobotsSource,
  object: ObjectExpression,
  directive: Directive,
  old: Group,
  now: Group,
): (Splice | undefined)[] {
  const code = editableOf(source);
  const [before, after] = [valuesOf(old, directive), valuesOf(now, directive)];
  const left = [...after];
  const gone = old.filter(
    (line) =>
      line.directive === directive &&
      (!left.includes(line.value.text) || !left.splice(left.indexOf(line.value.text), 1)),
  );
  if (gone.length + left.length === 0) return [];
  const property = propertyIn(object, OPTIONS[directive]);
  const whole = indented(code, (property ?? object).start, printedValues(code, directive, after));
  if (!property) return [appended(code, object, [`${OPTIONS[directive]}: ${printedValues(code, directive, after)}`])];
  if (after.length === 0) return [removed(code, property)];
  const value = unwrapped(property.value);
  if (value.type === 'Literal' && before.length === 1) return [{ start: value.start, end: value.end, text: whole }];
  if (value.type !== 'ArrayExpression') {
    // A named list may have other readers, so the new items go beside its use.
    const isNamed = value.type === 'Identifier' || value.type === 'MemberExpression';
    if (!isNamed || gone.length > 0) return [undefined];
    const name = code.text.slice(property.value.start, property.value.end);
    const list = printedList(code, '[]', [`...${name}`, ...left.map((each) => printed(code, directive, each))]);
    const text = `${property.shorthand ? `${name}: ` : ''}${indented(code, property.start, list)}`;
    return [{ start: property.value.start, end: property.value.end, text }];
  }
  const itemOf = (line: Line): AnyNode | undefined => {
    const origin = originOfRange(source, rangeOf(line, line.value));
    return itemsIn(value).find(({ start, end }) => origin?.file === code && start <= origin.start && origin.end <= end);
  };
  const goneItems = gone.map(itemOf);
  const kept = itemsIn(value).findLast((item) => !goneItems.includes(item));
  if (!kept) return [{ start: value.start, end: value.end, text: whole }];
  const added =
    left.length > 0
      ? [
          appended(
            code,
            value,
            left.map((each) => printed(code, directive, each)),
            kept,
          ),
        ]
      : [];
  return [...goneItems.map((item) => item && removed(code, item)), ...added];
}

function withNewGroups(
  source: RobotsSource,
  syntax: GroupSyntax,
  objects: readonly string[],
  lastKept: ReturnType<typeof objectAt>,
): Splice[] | undefined {
  const code = editableOf(source);
  const { groupsAt, groupsWithin } = source;
  const option = `${syntax.option}: ${printedList(code, '[]', objects)}`;
  const call = groupsAt?.file === code ? nodesAround(code, groupsAt.start, groupsAt.end).at(-1) : undefined;
  if (call?.type === 'CallExpression' && call.arguments.length === 0)
    return [
      { start: call.end - 1, end: call.end - 1, text: indented(code, call.start, printedList(code, '{}', [option])) },
    ];
  const owner = objectAt(source, groupsAt)?.object;
  if (owner && groupsWithin) return [appended(code, owner, [`${groupsWithin}: ${printedList(code, '{}', [option])}`])];
  const property = owner && propertyIn(owner, syntax.option);
  const list = property && unwrapped(property.value);
  if (list?.type === 'ArrayExpression') return [appended(code, list, objects)];
  if (lastKept?.parent?.type === 'ArrayExpression') return [appended(code, lastKept.parent, objects)];
  if (owner && !property) return [appended(code, owner, [option])];
  if (!lastKept) return undefined;
  // The source has a single group object, so wrap it in a list and add the new groups after it.
  const { start, end } = lastKept.object;
  const rest = objects.map((object) => indented(code, start, `, ${object}`));
  return [
    { start, end: start, text: '[' },
    { start: end, end, text: `${rest.join('')}]` },
  ];
}

/** Returns undefined if a group that must change is not an object literal in the edited file. */
export function groupSplices(source: RobotsSource, syntax: GroupSyntax, wanted: RobotsFile): Splice[] | undefined {
  const unmatched = groupsIn(wanted);
  const splices: (Splice | undefined)[] = [];
  let lastKept: ReturnType<typeof objectAt>;
  const textOf = (group: Group): string => group.map(({ directive, value }) => `${directive} ${value.text}`).join('\n');
  const old = groupsIn(source.file).map((group) => ({ group, found: objectOf(source, group) }));
  // The generator drops its default group once the source lists any group, so the default must be written out too.
  const isDefault = old.every(({ group }) => group.every(({ index }) => !originOfKey(source, index)));
  for (const { group, found } of isDefault ? [] : old) {
    const agents = valuesOf(group, 'user-agent');
    const same = unmatched.findIndex((each) => textOf(each) === textOf(group));
    const at =
      same >= 0
        ? same
        : unmatched.findIndex((each) => valuesOf(each, 'user-agent').some((agent) => agents.includes(agent)));
    const [now] = at < 0 ? [] : unmatched.splice(at, 1);
    if (now) lastKept = found ?? lastKept;
    if (same >= 0) continue;
    if (!found) return undefined;
    if (!now) {
      splices.push(found.parent?.type === 'ArrayExpression' ? removed(editableOf(source), found.object) : undefined);
      continue;
    }
    // Crawlers that join the group get their own object, unless `userAgent` is a list or string that can take more
    // names.
    const names = propertyIn(found.object, 'userAgent');
    const takesMore =
      syntax.takesAgentLists && names && ['Literal', 'ArrayExpression'].includes(unwrapped(names.value).type);
    const joins = (line: Line): boolean =>
      !takesMore && line.directive === 'user-agent' && !agents.includes(line.value.text);
    if (now.some(joins)) unmatched.push(now.filter((line) => joins(line) || line.directive !== 'user-agent'));
    for (const directive of Object.keys(OPTIONS) as Directive[])
      splices.push(
        ...optionSplices(
          source,
          found.object,
          directive,
          group,
          now.filter((line) => !joins(line)),
        ),
      );
  }
  const objects = unmatched.flatMap((group) => printedGroup(editableOf(source), group, syntax));
  if (objects.length > 0) splices.push(...(withNewGroups(source, syntax, objects, lastKept) ?? [undefined]));
  return splices.every((splice) => splice !== undefined) ? splices : undefined;
}
