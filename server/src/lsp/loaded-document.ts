// One version of a robots.txt, as every feature of the server sees it.

import { derived } from '../base/derived.ts';
import { UserError } from '../base/errors.ts';
import { nameOfUri } from '../base/uris.ts';
import { formatByName } from '../core/matching/file-kind.ts';
import type { RobotsDocument } from '../core/project/document.ts';
import type { RobotsFile } from '../core/syntax/file.ts';
import { readRobots } from '../core/syntax/file.ts';
import { isTemplateName } from '../core/syntax/file-names.ts';
import { LIVE_SCHEME } from '../protocol/workspace.ts';
import { PlainRobots, type Robots } from '../services/application/index.ts';

export interface LoadedDocument extends RobotsDocument {
  /** Undefined for a file that is not open. */
  readonly version: number | undefined;
  readonly saved: RobotsFile | undefined;
  /** The file before the user's edits. With Auto Save on, `saved` already contains those edits. */
  readonly original: Original | undefined;
  /** False if the editor's text was the same as the saved file at some time, even if that file has changed since. */
  readonly isEdited: boolean;
  /** The variant that the user chose. The panel and the tabs show it, and `file` is its file. */
  readonly robots: Robots;
  readonly variant: string;
  /** Findings, expectations and server rules are always for production. */
  readonly production: Robots;
  /** Set while a source has a syntax error. The other fields are then from the last version that parsed. */
  readonly broken: Robots | undefined;
  /** Aborted by the next change, so that work on this version can be dropped. */
  readonly signal: AbortSignal;
}

/** A file as it was saved when the editor first opened it. */
export interface Original {
  /**
   * Only the bytes are kept, because they need far less memory than a parsed file, and a window can open many files.
   */
  readonly bytes: Uint8Array;
  readonly readAt: number;
  /** The parsed file is kept if it is generated, because its holes cannot be recovered from its bytes. */
  readonly generated?: RobotsFile;
}

/** Throws a `UserError` if a build overwrites this file, because an edit would be lost. */
export async function requireEditable({ robots }: LoadedDocument): Promise<void> {
  const overwriter = await robots.overwriter();
  if (overwriter) throw new UserError(overwriter);
}

export const originalFile = derived(({ bytes, generated }: Original, uri: string) => generated ?? readAs(uri, bytes));

export function originalOf(robots: Robots): Original {
  const { file } = robots;
  return { bytes: file.bytes, readAt: Date.now(), generated: robots instanceof PlainRobots ? undefined : file };
}

/** Parses bytes or text with the options that apply to the file at this URI. */
export function readAs(uri: string, source: Uint8Array | string): RobotsFile {
  const own = nameOfUri(uri);
  // The user chose the robots.txt language, so treat even half-typed text as a robots.txt, unless the file's name
  // indicates another format or a template.
  const name = formatByName(own) || isTemplateName(own) ? own : undefined;
  return readRobots(source, { served: uri.startsWith(`${LIVE_SCHEME}:`), name });
}

/** The same version with a template's own lines, for the features that work on the editor's text. */
export const asWritten = derived((document: LoadedDocument): LoadedDocument => {
  const robots = document.robots.asWritten;
  if (!robots || robots === document.robots) return document;
  return { ...document, file: robots.file, shown: robots.file, saved: undefined, robots, production: robots };
});
