// Helpers that most generators use to read their options.

import { type Origin, Text } from '../code/text.ts';
import { Dict, isMissing, List, plain, propertyOf, textOf, Unknown, type Value } from '../code/values.ts';

export function keyOf(options: Value, name: string): Origin | undefined {
  return options instanceof Dict ? (options.properties.get(name)?.key ?? options.origin) : undefined;
}

/** Follows a path such as `app.baseURL`. */
export function optionAt(options: Value, path: string): Value {
  return path.split('.').reduce(propertyOf, options);
}

/** Tests a value as `if (value)` does. An unknown value counts as given, so it appears as a hole. */
export function isGiven(value: Value): boolean {
  return Boolean(plain(value));
}

/** The items of an option that takes one value or a list. */
export function itemsOf(value: Value): Value[] {
  if (value instanceof List && value.kind === 'Array') return value.items;
  return isMissing(value) ? [] : [value];
}

/** Like `itemsOf`, but returns no items for a falsy value such as `''` or `0`. */
export function givenItems(value: Value): Value[] {
  return isGiven(value) ? itemsOf(value) : [];
}

/** Returns one line for each value. `option` is the place of the property that produces the lines. */
export function linesOf(key: string, values: readonly Value[], option?: Origin): Text[] {
  return values.map((value) => Text.join([Text.of(`${key}: `, option), textOf(value, option)]));
}

/** The lines for one option of an object. */
export function optionLines(key: string, options: Value, name: string, items = givenItems): Text[] {
  return linesOf(key, items(propertyOf(options, name)), keyOf(options, name));
}

/** Returns a hole that represents any number of unknown lines. */
export function unknownLines(name: string, origin: Origin | undefined): Text {
  return textOf(new Unknown(name, origin));
}

export function withLineEnds(lines: readonly (Text | string)[]): Text {
  return Text.join(lines.flatMap((line) => [line, '\n']));
}

export function withoutEndSlash(address: Value): Text {
  const text = textOf(address);
  return text.slice(0, text.value.replace(/\/$/, '').length);
}
