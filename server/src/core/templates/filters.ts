// The filters that several languages share, under their own names. Each takes its input first.

import { Text } from '../code/text.ts';
import { isMissing, joined, List, textOf, Unknown, type Value } from '../code/values.ts';
import type { Filter } from './language.ts';

/** A missing value prints as nothing, and a list or an object in a way that differs by language. */
export function printed(value: Value): Text {
  if (isMissing(value)) return Text.of('');
  const isPrintable =
    typeof value !== 'object' || value instanceof Text || value instanceof Unknown || ('text' in value && value.text);
  return isPrintable ? textOf(value) : Text.hole('a list or an object', undefined);
}

/** Makes a filter that gives up unless all its arguments are known texts. */
export function onTexts(filter: (input: Text, ...args: string[]) => Value): Filter {
  return (...values) => {
    const [input, ...args] = values.map(printed);
    const isKnown = input?.isKnown && args.every((each) => each.isKnown);
    return isKnown ? filter(input as Text, ...args.map(({ value }) => value)) : undefined;
  };
}

function parts(input: Text, separator: string): Text[] {
  let start = 0;
  return input.value.split(separator).map(({ length }) => {
    start += length + separator.length;
    return input.slice(start - length - separator.length, start - separator.length);
  });
}

export const concat: Filter = (...values) => Text.join(values.map(printed));
export const lower = onTexts((input) => input.map((text) => text.toLowerCase()));
export const upper = onTexts((input) => input.map((text) => text.toUpperCase()));
export const split = onTexts((input, separator = ' ') => new List(parts(input, separator)));
export const replace = onTexts((input, old = '', fresh = '') => joined(new List(parts(input, old)), Text.of(fresh)));

export const trim = onTexts((input) =>
  input.slice(input.value.length - input.value.trimStart().length, input.value.trimEnd().length),
);

export const join: Filter = (list, separator) => (list instanceof List ? joined(list, printed(separator)) : undefined);

export const size: Filter = (value) => {
  if (value instanceof List) return value.isPartial ? undefined : value.items.length;
  return value instanceof Text && value.isKnown ? value.value.length : undefined;
};

export function isEmpty(value: Value): boolean {
  return (value instanceof Text && value.value === '') || (value instanceof List && value.items.length === 0);
}
