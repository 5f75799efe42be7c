import { TextDocument } from 'vscode-languageserver-textdocument';
import { derived } from '../../base/derived.ts';
import type { Place } from '../project/fact.ts';
import type { Range } from '../syntax/edits.ts';
import type { SourceFile } from './parse.ts';
import type { Origin } from './text.ts';

export const textDocumentOf = derived(({ uri, text }: SourceFile) => TextDocument.create(uri, '', 0, text));

export function rangeOfOrigin({ file, start, end }: Origin): Range {
  return { start: textDocumentOf(file).positionAt(start), end: textDocumentOf(file).positionAt(end) };
}

export function placeOf(origin: Origin): Place {
  return { uri: origin.file.uri, range: rangeOfOrigin(origin) };
}
