// Applies changes in the generated groups to source objects such as `{ userAgent, allow, disallow }`.

import type { AnyNode, ObjectExpression } from 'acorn';
import { nodesAround, unwrapped } from '../../core/code/parse.ts';
import type { GroupSyntax, Splice } from '../../core/generators/generator.ts';
import { originOfKey } from '../../core/generators/origins.ts';
import { editableOf, type RobotsSource } from '../../core/generators/source.ts';
import type { Line, RobotsFile } from '../../core/syntax/file.ts';
import { contradicts, plainHeadingFor } from '../policy/index.ts';
import { appended, indentAt, indented, itemsIn, removed, separatorAt, styleOf } from './code-edits.ts';
import {
  DIRECTIVES,
  type Directive,
  type Group,
  groupsIn,
  headingOf,
  optionFor,
  printedGroup,
  printedList,
  printedOptions,
  valuesOf,
} from './group-text.ts';
import { writtenValueOf } from './literals.ts';
import { besideUse, optionSplices, propertyIn, type Reach } from './option-edits.ts';

interface Found {
  readonly object: ObjectExpression;
  readonly parent: AnyNode | undefined;
  /** The nodes around the object, the outermost first. */
  readonly around: readonly AnyNode[];
}

function objectAt(source: RobotsSource, origin: RobotsSource['groupsAt']): Found | undefined {
  if (origin?.file !== editableOf(source)) return undefined;
  const nodes = nodesAround(editableOf(source), origin.start, origin.end);
  const at = nodes.findLastIndex(({ type }) => type === 'ObjectExpression');
  const [object, around] = [nodes[at], nodes.slice(0, at)];
  return object?.type === 'ObjectExpression' ? { object, parent: around.at(-1), around } : undefined;
}

function objectOf(source: RobotsSource, group: Group): Found | undefined {
  const own = group.filter(({ directive }) => directive !== 'content-signal' && directive !== 'content-usage');
  return own.map(({ index }) => objectAt(source, originOfKey(source, index))).find((found) => found);
}

/** True if the object is written once and used for many crawlers, as in the callback of `map`. */
function isRepeated({ around }: Found): boolean {
  const callback = around.findLastIndex(({ type }) => type === 'ArrowFunctionExpression');
  const call = around[callback - 1];
  return call?.type === 'CallExpression' && call.callee.type === 'MemberExpression' && around.length - callback <= 3;
}

/** The comment above an item of a list, or else above the nearest item before it that has one. */
function commentAbove({ text }: RobotsSource['entry'], { object, parent }: Found): string {
  const items = parent?.type === 'ArrayExpression' ? itemsIn(parent).filter(({ start }) => start <= object.start) : [];
  const gaps = items.map(({ start }, at) => text.slice(items[at - 1]?.end ?? parent?.start, start));
  const inside = text.slice(object.start, object.properties[0]?.start);
  return [...gaps, inside].findLast((gap) => /\/[/*]/.test(gap)) ?? '';
}

function stateOf(group: Group): 'closed' | 'open' {
  return valuesOf(group, 'disallow').includes('/') ? 'closed' : 'open';
}

/** True if the group would now do the opposite of what the comment above its object says. */
function beliesComment(source: RobotsSource, found: Found, old: Group, now: Group): boolean {
  const comment = commentAbove(editableOf(source), found);
  if (valuesOf(old, 'user-agent').includes('*') || found.parent?.type !== 'ArrayExpression') return false;
  return stateOf(old) !== stateOf(now) && contradicts(comment, stateOf(now));
}

/** Removes groups whose crawlers are items of one list, and all their code if that list becomes empty. */
function withoutRepeated(
  source: RobotsSource,
  gone: readonly { group: Group; found: Found }[],
): (Splice | undefined)[] {
  const code = editableOf(source);
  const names = gone.map(({ group: [agent] }) => agent && writtenValueOf(source, agent));
  return gone.map(({ found }, at) => {
    const { item, list } = names[at] ?? {};
    if (!item || !list) return undefined;
    const spread = found.around.findLast(({ type }) => type === 'SpreadElement');
    const isEmptied = itemsIn(list).every((each) => names.some((name) => name?.item === each));
    return removed(code, isEmptied && spread && spread.start <= list.start && list.end <= spread.end ? spread : item);
  });
}

interface Placing {
  /** The objects of the groups that stay. */
  readonly kept: readonly Found[];
  /** True if the new groups must come before the others. */
  readonly isFirst: boolean;
  /** True if nothing else changes, so that an existing object can be written anew. */
  readonly isAlone: boolean;
}

function withNewGroups(
  source: RobotsSource,
  syntax: GroupSyntax,
  items: readonly string[],
  { kept, isFirst, isAlone }: Placing,
  reach: Reach,
): Splice[] | undefined {
  const code = editableOf(source);
  const { groupsAt, groupsWithin } = source;
  const option = `${syntax.option}: ${printedList(code, '[]', items)}`;
  const options = groupsWithin ? `${groupsWithin}: ${printedList(code, '{}', [option])}` : option;
  const home = groupsAt?.file === code ? nodesAround(code, groupsAt.start, groupsAt.end).at(-1) : undefined;
  const at = (start: number, end: number, text: string): Splice => ({ start, end, text: indented(code, start, text) });
  if (home?.type === 'CallExpression' && home.arguments.length === 0)
    return [at(home.end - 1, home.end - 1, printedList(code, '{}', [option]))];
  // Gatsby takes a plugin without options by its name alone.
  if (home?.type === 'Literal' || home?.type === 'TemplateLiteral')
    if (groupsWithin)
      return [
        at(
          home.start,
          home.end,
          printedList(code, '{}', [`resolve: ${code.text.slice(home.start, home.end)}`, options]),
        ),
      ];
  const owner = objectAt(source, groupsAt)?.object;
  const property = owner && propertyIn(owner, syntax.option);
  if (owner && (groupsWithin || !property)) return [appended(code, owner, [options])];
  const own = property && unwrapped(property.value);
  const listed = kept.findLast(({ parent }) => parent?.type === 'ArrayExpression')?.parent;
  const list = own?.type === 'ArrayExpression' ? own : reach === 'origin' ? listed : undefined;
  if (list?.type === 'ArrayExpression') {
    const [first] = itemsIn(list);
    const written = itemsIn(list).map(({ start, end }) => code.text.slice(start, end));
    // A list on one line gets a line for each item, unless it holds a comment that would be lost.
    if (
      isAlone &&
      /^[[\],\x20]*$/.test(
        written.reduce((rest, item) => rest.replace(item, ''), code.text.slice(list.start, list.end)),
      )
    )
      return [
        at(list.start, list.end, printedList(code, '[]', isFirst ? [...items, ...written] : [...written, ...items])),
      ];
    if (!isFirst || !first) return [appended(code, list, items)];
    const text = items.map((item) => indented(code, first.start, item) + separatorAt(code, first)).join('');
    return [{ start: first.start, end: first.start, text }];
  }
  if (reach !== 'origin') return property && !isFirst ? [besideUse(source, property, items, reach)] : undefined;
  // The source has a single group object, so it becomes the first or the last item of a list.
  const { start, end } = kept.at(-1)?.object ?? {};
  if (start === undefined || end === undefined) return undefined;
  const written = code.text.slice(start, end).replaceAll(styleOf(code).ending + indentAt(code, start), '\n');
  if (isAlone) return [at(start, end, printedList(code, '[]', isFirst ? [...items, written] : [written, ...items]))];
  const others = items.join(', ');
  return [
    at(start, start, isFirst ? `[${others}, ` : '['),
    { ...at(start, start, isFirst ? ']' : `, ${others}]`), start: end, end },
  ];
}

/** Returns undefined if a group that must change is not an object literal in the edited file. */
export function groupSplices(
  source: RobotsSource,
  syntax: GroupSyntax,
  wanted: RobotsFile,
  reach: Reach,
): Splice[] | undefined {
  const code = editableOf(source);
  const all = groupsIn(wanted);
  const unmatched = [...all];
  const [splices, kept, repeated] = [
    [] as (Splice | undefined)[],
    [] as Found[],
    [] as { group: Group; found: Found }[],
  ];
  const textOf = (group: Group): string => group.map(({ directive, value }) => `${directive} ${value.text}`).join('\n');
  const old = groupsIn(source.file).map((group) => ({ group, found: objectOf(source, group) }));
  // The generator drops its default group once the source lists any group, so the default must be written out too.
  const isDefault = old.every(({ group }) => group.every(({ index }) => !originOfKey(source, index)));
  for (const { group, found } of isDefault ? [] : old) {
    const agents = valuesOf(group, 'user-agent');
    const same = unmatched.find((each) => textOf(each) === textOf(group));
    const alike =
      same ?? unmatched.find((each) => valuesOf(each, 'user-agent').some((agent) => agents.includes(agent)));
    const isMoved =
      !same &&
      found &&
      alike &&
      (beliesComment(source, found, group, alike) || (isRepeated(found) && valuesOf(alike, 'disallow').includes('/')));
    const now = isMoved ? undefined : alike;
    if (now) unmatched.splice(unmatched.indexOf(now), 1);
    if (now && found && !isRepeated(found)) kept.push(found);
    if (same) continue;
    if (!now) {
      if (!found) return undefined;
      if (isRepeated(found)) repeated.push({ group, found });
      else splices.push(found.parent?.type === 'ArrayExpression' ? removed(code, found.object) : undefined);
      continue;
    }
    // Crawlers that join the group get their own object, unless `userAgent` can take more names.
    const takesMore =
      syntax.takesAgentLists && (!found || (!isRepeated(found) && propertyIn(found.object, 'userAgent')));
    const joins = (line: Line): boolean =>
      !takesMore && line.directive === 'user-agent' && !agents.includes(line.value.text);
    if (now.some(joins)) unmatched.push(now.filter((line) => joins(line) || line.directive !== 'user-agent'));
    const isMissing = (directive: Directive): boolean =>
      valuesOf(group, directive).length === 0 &&
      found !== undefined &&
      !propertyIn(found.object, optionFor(directive, syntax)?.[0] ?? '');
    const added = printedOptions(code, now, syntax, DIRECTIVES.filter(isMissing));
    if (found && added.length > 0) splices.push(appended(code, found.object, added));
    for (const directive of DIRECTIVES.filter((each) => !isMissing(each))) {
      const keys = optionFor(directive, syntax);
      const values = valuesOf(
        now.filter((line) => !joins(line)),
        directive,
      );
      const lines = group.filter((line) => line.directive === directive);
      if (keys) splices.push(...optionSplices(source, found?.object, { directive, keys, old: lines, values }, reach));
    }
  }
  const last = old.findLast(({ found }) => found)?.found;
  // New groups go to the end, where they would seem to belong to the last comment.
  const items = unmatched.flatMap((group) => {
    const isOpposed = last && contradicts(commentAbove(code, last), stateOf(group));
    return printedGroup(
      code,
      group,
      syntax,
      headingOf(wanted, group) ?? (isOpposed ? plainHeadingFor(stateOf(group)) : undefined),
    );
  });
  const isFirst = unmatched[0] === all[0] && unmatched.length < all.length;
  if (items.length > 0)
    splices.push(
      ...(withNewGroups(source, syntax, items, { kept, isFirst, isAlone: splices.length === 0 }, reach) ?? [undefined]),
    );
  splices.push(...withoutRepeated(source, repeated));
  return splices.every((splice) => splice !== undefined) ? splices : undefined;
}
