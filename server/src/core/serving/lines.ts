// Finds and changes lines in files whose language Robotsmith does not evaluate.

import { URI } from 'vscode-uri';
import { derived } from '../../base/derived.ts';
import type { SourceFile } from '../code/parse.ts';
import { placeOf } from '../code/places.ts';
import { ABSENT, type Fact, knownFact, type Place } from '../project/fact.ts';
import { type App, folderIn } from '../routes/route-reader.ts';
import { START_OF_FILE } from '../syntax/edits.ts';
import type { ServingFix } from './setup.ts';

/** A comment that fills its lines. One after code is kept, because `#` and `//` also occur in strings. */
const COMMENT = /^[ \t]*(?:(?:#(?![[!])|\/\/).*|\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))|<!--[\s\S]*?(?:-->|$(?![\s\S])))/gm;

/** Spaces stand in for the comments, so that offsets stay the same. */
export const codeOf = derived(({ text }: SourceFile) =>
  text.replace(COMMENT, (found) => found.replace(/[^\r\n]/g, ' ')),
);

export interface Match {
  readonly file: SourceFile;
  readonly groups: readonly (string | undefined)[];
  readonly start: number;
  readonly end: number;
  readonly place: Place;
}

export function matchesIn(files: SourceFile | readonly SourceFile[] | undefined, pattern: RegExp): Match[] {
  return [files ?? []].flat().flatMap((file) =>
    [...codeOf(file).matchAll(new RegExp(pattern, `${pattern.flags}g`))].map((found) => {
      const [start, end] = [found.index, found.index + found[0].length];
      return { file, groups: found.slice(1), start, end, place: placeOf({ file, start, end }) };
    }),
  );
}

export function topOf(uri: string): Place {
  return { uri, range: START_OF_FILE };
}

/** The line of a key in YAML, TOML or JSON, whose parsers give no positions. */
export function keyIn(files: readonly SourceFile[] | SourceFile | undefined, key: string): Place | undefined {
  return matchesIn(files, new RegExp(String.raw`(?<=^[ \t"']*)${key}(?=["']?\s*[:=])`, 'im')).at(-1)?.place;
}

export function factAt(value: unknown, place: Place | undefined): Fact<unknown> {
  return value && place ? knownFact(value, place) : ABSENT;
}

/** The path that a message shows for a file. */
export function pathIn(app: App, uri: string): string {
  return folderIn(app, URI.parse(uri).path);
}

/** Line breaks in `text` become those of the file. */
export function insertion(title: string, { uri, text: oldText }: SourceFile, offset: number, text: string): ServingFix {
  const added = oldText.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
  return { title, edit: { uri, oldText, newText: oldText.slice(0, offset) + added + oldText.slice(offset) } };
}

export function lastLineAdded(title: string, file: SourceFile, line: string): ServingFix {
  return insertion(title, file, file.text.length, `${/(?:^|\n)$/.test(file.text) ? '' : '\n'}${line}\n`);
}
