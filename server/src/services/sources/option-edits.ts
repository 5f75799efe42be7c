// Changes one option of a group's object, such as `disallow`, from its old values to its new ones.

import type { AnyNode, ArrayExpression, ObjectExpression, Property } from 'acorn';
import { unwrapped } from '../../core/code/parse.ts';
import type { Splice } from '../../core/generators/generator.ts';
import { editableOf, type RobotsSource } from '../../core/generators/source.ts';
import type { Line } from '../../core/syntax/file.ts';
import { appended, indented, itemsIn, removed } from './code-edits.ts';
import { type Directive, printed, printedList, printedOption, printedValues } from './group-text.ts';
import { alternativesOf, isNothing, writtenValueOf } from './literals.ts';

/**
 * Where new items go if a value is not written at its option. `origin` is the list that the value comes from. The others
 * leave that alone, and write `[...value, item]` or `[value, item]` at the option.
 */
export type Reach = 'origin' | 'spread' | 'wrap';

export interface OptionChange {
  readonly directive: Directive;
  readonly keys: readonly string[];
  readonly old: readonly Line[];
  readonly values: readonly string[];
}

export function propertyIn(object: ObjectExpression, name: string): Property | undefined {
  return object.properties.findLast(
    (each): each is Property =>
      each.type === 'Property' && ('name' in each.key ? each.key.name : 'value' in each.key && each.key.value) === name,
  );
}

/** Makes a list of an option's value and more items, without changing that value. */
export function besideUse(source: RobotsSource, property: Property, items: readonly string[], reach: Reach): Splice {
  const [code, { start, end, type }] = [editableOf(source), property.value];
  const value = code.text.slice(start, end);
  const isSimple = /^(?:Identifier|(?:Member|Call)Expression)$/.test(type);
  const list = printedList(code, '[]', [reach === 'wrap' ? '\0' : '...\0', ...items]);
  const text = indented(code, property.start, list).replace('\0', () =>
    isSimple || reach === 'wrap' ? value : `(${value})`,
  );
  return { start, end, text: `${property.shorthand ? `${value}: ` : ''}${text}` };
}

/** Each new value takes the place of an old one that goes, or else follows the value that it follows in the file. */
function inLists(
  source: RobotsSource,
  change: OptionChange,
  home: ArrayExpression | undefined,
): (Splice | undefined)[] {
  const [code, { directive, old, values }] = [editableOf(source), change];
  const left = [...values];
  const isKept = ({ value }: Line): boolean =>
    left.includes(value.text) && left.splice(left.indexOf(value.text), 1).length > 0;
  const gone = old.filter((line) => !isKept(line)).map((line) => writtenValueOf(source, line));
  const fresh = left.map((value) => printed(code, directive, value));
  const splices = gone.map((written, at) => {
    if (!written?.list) return undefined;
    const own = fresh.slice(at, at === gone.length - 1 ? undefined : at + 1);
    const { item, list } = written;
    if (own.length === 0) return removed(code, item);
    const more = appended(code, list, own.slice(1), item);
    return {
      start: item.start,
      end: item.end,
      text:
        own[0] +
        (more.start === item.end
          ? more.text
          : own
              .slice(1)
              .map((each) => `, ${each}`)
              .join('')),
    };
  });
  if (gone.length > 0 || fresh.length === 0) return splices;
  const previous = values[values.indexOf(left[0] ?? '') - 1];
  const neighbour = old.findLast(({ value }) => value.text === previous) ?? old.at(-1);
  const written = neighbour && writtenValueOf(source, neighbour);
  const list = home ?? written?.list;
  return [list && appended(code, list, fresh, written?.list === list ? written.item : undefined)];
}

export function optionSplices(
  source: RobotsSource,
  object: ObjectExpression | undefined,
  change: OptionChange,
  reach: Reach,
): (Splice | undefined)[] {
  const [code, { directive, keys, old, values }] = [editableOf(source), change];
  const before = old.map(({ value }) => value.text);
  if (before.toSorted().join('\n') === values.toSorted().join('\n') && before.length === values.length) return [];
  // The group's object is in another file than its list.
  if (!object) return inLists(source, change, undefined);
  const property = propertyIn(object, keys[0] ?? '');
  const whole = printedValues(code, directive, values);
  // A generator may add a line by default, such as `User-Agent: *`.
  if (!property)
    return [
      before.length === 0 || directive === 'user-agent'
        ? appended(code, object, [printedOption(code, keys, whole)])
        : undefined,
    ];
  const value = unwrapped(property.value);
  if (keys.length > 1)
    return value.type === 'ObjectExpression'
      ? optionSplices(source, value, { ...change, keys: keys.slice(1) }, reach)
      : [undefined];
  const replacing = ({ start, end }: AnyNode): Splice[] => [{ start, end, text: indented(code, start, whole) }];
  const isLiteral = (node: AnyNode): boolean =>
    node.type === 'Literal' || (node.type === 'ArrayExpression' && itemsIn(node).every(isLiteral));
  if (values.length === 0 && isLiteral(value)) return [removed(code, property)];
  if (value.type === 'Literal') return replacing(value);
  if (value.type === 'ArrayExpression' && (reach !== 'origin' || values.length > before.length || isLiteral(value)))
    return isLiteral(value) &&
      !before.some((each) => values.includes(each)) &&
      before.length > 1 &&
      values.length < before.length
      ? replacing(value)
      : inLists(source, change, value);
  if (reach !== 'origin') {
    const added = values.filter((each) => !before.includes(each)).map((each) => printed(code, directive, each));
    return [before.every((each) => values.includes(each)) ? besideUse(source, property, added, reach) : undefined];
  }
  const [only, ...others] = old.map((line) => writtenValueOf(source, line));
  if (only && !only.list && others.length === 0) return replacing(only.item);
  const nothing = before.every((each) => each === '') ? alternativesOf(code, value).find(isNothing) : undefined;
  if (nothing?.type === 'ArrayExpression') return inLists(source, change, nothing);
  return nothing ? replacing(nothing) : inLists(source, change, undefined);
}
