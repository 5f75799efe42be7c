// Helpers for reading config files and front matter, whose values may have any type.

import { CORE_SCHEMA, load } from 'js-yaml';
import { type ParseError, parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { START_OF_FILE } from '../syntax/edits.ts';
import { ABSENT, type Fact, knownFact, unknownFact } from './fact.ts';
import type { TreeFile } from './tree.ts';

export type Data = Readonly<Record<string, unknown>>;

export function recordOf(value: unknown): Data {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Data) : {};
}

/** The items of an option that takes one value or a list. */
export function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];
}

export function stringOf(value: unknown): string | undefined {
  if (value instanceof Date) return value.toISOString();
  return typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;
}

export function stringsOf(value: unknown): string[] {
  return listOf(value).flatMap((item) => stringOf(item) ?? []);
}

/** Parses by file extension. Gives undefined for a syntax error, and null for an empty file. */
export function parsedData(text: string, name: string): unknown {
  const errors: ParseError[] = [];
  try {
    const data = name.endsWith('.json')
      ? parseJson(text, errors, { allowTrailingComma: true, allowEmptyContent: true })
      : name.endsWith('.toml')
        ? parseToml(text)
        : load(text, { schema: CORE_SCHEMA, json: true });
    return errors.length > 0 ? undefined : (data ?? null);
  } catch {
    return undefined;
  }
}

export function dataIn(text: string, { path, uri }: TreeFile): Fact<Data> {
  const data = parsedData(text, path);
  return data === undefined
    ? unknownFact(`${path} has a syntax error`)
    : knownFact(recordOf(data), { uri, range: START_OF_FILE });
}

export function frontMatter(text: string, file: TreeFile): Fact<Data> {
  const read = (part: string, ending: string): Fact<Data> => {
    const data = dataIn(part, { ...file, path: ending });
    return data.state === 'unknown' ? unknownFact(`the front matter of ${file.path} has a syntax error`) : data;
  };
  const fence = /^(---|\+\+\+)[ \t]*\r?\n/.exec(text);
  if (!fence) return text.startsWith('{\n') ? read(text.slice(0, text.indexOf('\n}') + 2), '.json') : ABSENT;
  const end = text.indexOf(`\n${fence[1]}`, fence[0].length - 1);
  return end < 0 ? ABSENT : read(text.slice(fence[0].length, end + 1), fence[1] === '+++' ? '.toml' : '.yaml');
}

/** Fills in a pattern such as `/:year/:title/`. A name that has no value stays a parameter of the route. */
export function fillPermalink(pattern: string, values: Readonly<Record<string, string | undefined>>): string {
  return pattern.replace(/:([a-z]+(?:_[a-z]+)*)(\[[\d:a-z]*\])?/g, (_, name: string, slice: string | undefined) => {
    const value = Object.hasOwn(values, name) && !slice ? values[name] : undefined;
    return value ?? `[${name}]`;
  });
}

/** Splits a date that starts in the form `2026-03-09` into its parts. */
export function dateParts(date: unknown): { year?: string; month?: string; day?: string } {
  const [, year, month, day] = /^(\d{4})-(\d\d?)-(\d\d?)/.exec(stringOf(date) ?? '') ?? [];
  return { year, month: month?.padStart(2, '0'), day: day?.padStart(2, '0') };
}

/** Undefined if the value is no date. */
export function isFuture(date: unknown): boolean | undefined {
  const { year, month, day } = dateParts(date);
  if (!year) return undefined;
  const exact = Date.parse(stringOf(date) ?? '');
  return (Number.isNaN(exact) ? Date.parse(`${year}-${month}-${day}`) : exact) > Date.now();
}
