import { regExpText } from '../../base/plain-text.ts';
import { call } from './calls.ts';
import { forget } from './forget.ts';
import type { Run } from './run.ts';
import { Text } from './text.ts';
import { type Callable, List, plain, textOf, Unknown, unknownIn, type Value } from './values.ts';

const MOST_TRIES = 1e8;

/**
 * True if the regular expression is sure to finish quickly. Only those are run, because a match cannot be interrupted.
 */
export function isQuick({ source }: RegExp, length: number): boolean {
  const bare = source.replace(/\\[^1-9k]|\[(?:\\.|[^\]\\])*\]/g, 'x');
  if (/\\|\)[*+{]/.test(bare)) return false;
  const choices = 2 ** (bare.match(/[?|]/g)?.length ?? 0);
  const repeats = Math.max(
    ...(bare.includes('(') ? [bare] : bare.split('|')).map((part) => part.match(/[*+{]/g)?.length ?? 0),
  );
  return choices * length ** (repeats + 1) < MOST_TRIES * (repeats > 1 ? 10 : 1);
}

function matchesOf(text: Text, pattern: Value, isEvery: boolean): RegExpExecArray[] | undefined {
  if (pattern instanceof RegExp && !isQuick(pattern, text.value.length)) return undefined;
  if (unknownIn(pattern)) return undefined;
  const source = pattern instanceof RegExp ? pattern.source : regExpText(textOf(pattern).value);
  const flags = pattern instanceof RegExp ? pattern.flags : '';
  const all = [...text.value.matchAll(new RegExp(source, `${flags.replace('g', '')}g`))];
  return isEvery || flags.includes('g') ? all : all.slice(0, 1);
}

function replaced(text: Text, pattern: Value, by: Value, isEvery: boolean, run: Run): Value {
  const matches = matchesOf(text, pattern, isEvery);
  const template = typeof by === 'function' ? undefined : textOf(by);
  if (!matches || /\$[`'<$]/.test(template?.value ?? '')) return undefined;
  const parts: Text[] = [];
  let copied = 0;
  for (const match of matches) {
    run.spend(text.pieces.length);
    const groups = match.map((group) => (group === undefined ? undefined : Text.of(group, text.origin)));
    const filled = template?.map((part) => part.replace(/\$([&\d])/g, (_, name) => match[Number(name) || 0] ?? ''));
    parts.push(
      text.slice(copied, match.index),
      filled ?? textOf(call(run, by, ...groups, unknownIn(text) ?? match.index, text)),
    );
    copied = match.index + match[0].length;
  }
  return Text.join([...parts, text.slice(copied)]);
}

function split(text: Text, separator: Value, run: Run): Value {
  const matches = matchesOf(text, separator, true);
  if (!matches || matches.some((match) => match.length > 1 || match[0] === '')) return undefined;
  run.spend(matches.length * text.pieces.length);
  const starts = [0, ...matches.map((match) => match.index + match[0].length)];
  return new List(
    starts.map((start, at) => text.slice(start, matches[at]?.index)),
    !text.isKnown,
  );
}

function trimmed(text: Text, atStart: boolean, atEnd: boolean): Text {
  const { value } = text;
  return text.slice(
    atStart ? value.length - value.trimStart().length : 0,
    atEnd ? value.trimEnd().length : value.length,
  );
}

/** Implements a string's method. Undefined for one that is not followed. */
export function stringMethod(text: Text, name: string, run: Run): Callable | undefined {
  const { value } = text;
  const question =
    (answer: (...values: never[]) => Value): Callable =>
    (...values) =>
      unknownIn(text, ...values) ?? answer(...(values.map(plain) as never[]));
  const position = (at: number): number => (at < 0 ? Math.max(0, value.length + at) : at);
  const methods: Record<string, Callable> = {
    trim: () => trimmed(text, true, true),
    trimStart: () => trimmed(text, true, false),
    trimEnd: () => trimmed(text, false, true),
    toString: () => text,
    toLowerCase: () => text.map((part) => part.toLowerCase()),
    toUpperCase: () => text.map((part) => part.toUpperCase()),
    concat: (...others) => Text.join([text, ...others.map((other) => textOf(other))]),
    replace: (pattern, by) => replaced(text, pattern, by, false, run),
    replaceAll: (pattern, by) => replaced(text, pattern, by, true, run),
    split: (separator, limit) => (limit === undefined ? split(text, separator, run) : undefined),
    slice: question((from = 0, to = value.length) => text.slice(position(from), position(to))),
    substring: question((from = 0, to = value.length) =>
      text.slice(Math.max(0, Math.min(from, to)), Math.max(from, to)),
    ),
    startsWith: question((...values: [string]) => value.startsWith(...values)),
    endsWith: question((...values: [string]) => value.endsWith(...values)),
    includes: question((...values: [string]) => value.includes(...values)),
    charAt: question((at = 0) => text.slice(Math.max(at, 0), at + 1)),
    localeCompare: question((other: string, ...options) =>
      options.length > 0 ? undefined : value.localeCompare(other, 'en'),
    ),
    lastIndexOf: question((...values: [string]) => value.lastIndexOf(...values)),
    indexOf: question((...values: [string]) => value.indexOf(...values)),
  };
  if (!Object.hasOwn(methods, name)) return undefined;
  return (...values) => {
    const result = methods[name]?.(...values);
    if (result !== undefined) return result;
    const unknown = new Unknown(name, run.place);
    forget(values, unknown, run);
    return unknown;
  };
}
