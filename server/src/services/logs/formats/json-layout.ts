import { LineFormat, type Part } from './layout.ts';
import type { Meaning } from './names.ts';
import { IN_QUOTES } from './tokens.ts';

// Most records of a log have the same keys in the same order, so they can be read like lines of text, without parsing.

/** Matches a key with its colon, or a value. */
const STRING_OR_LITERAL = new RegExp(String.raw`"${IN_QUOTES}"(\s*:)?|[-\w.+]+`, 'g');
const ANY_VALUE = String.raw`"${IN_QUOTES}"|[-\w.+]+`;

/** Returns the path of each primitive value, in the order in which they appear in the text. */
function pathsIn(value: unknown, path: string): string[] {
  if (typeof value !== 'object' || value === null) return [path];
  const below = (key: string): string => (Array.isArray(value) ? path : path ? `${path}.${key}` : key);
  return Object.entries(value).flatMap(([key, inner]) => pathsIn(inner, below(key)));
}

/**
 * Returns a layout for records that have the same structure as this one. `needed` lists the chosen keys that have an
 * alternative key. A record in which one of them is empty does not match, because the alternative may be better.
 */
export function layoutOfRecord(
  json: string,
  record: object,
  chosen: readonly Meaning[],
  needed: readonly Meaning[],
): LineFormat | undefined {
  const paths = pathsIn(record, '');
  const values = [...json.matchAll(STRING_OR_LITERAL)].filter(([, colon]) => colon === undefined);
  if (values.length !== paths.length) return undefined;
  let end = 0;
  const parts = values.map(({ 0: text, index }, at): Part => {
    const meaning = chosen.find(({ name }) => name === paths[at]);
    const quote = meaning && text.startsWith('"') ? 1 : 0;
    const before = json.slice(end, index + quote);
    end = index + text.length - quote;
    if (!meaning) return { before, pattern: ANY_VALUE, role: undefined };
    const filled = needed.includes(meaning) ? '(?!-?")' : '';
    return { before, pattern: quote ? filled + IN_QUOTES : String.raw`[-\d.]+`, role: meaning.role };
  });
  return new LineFormat(parts, json.slice(end), '$');
}
