import { basename } from 'node:path';
import { UserError } from '../base/errors.ts';
import { readAll } from '../base/streams.ts';
import { isWebUrl, parentUri } from '../base/uris.ts';
import type { RobotsSource } from '../core/generators/source.ts';
import { requireRightFile } from '../core/matching/file-kind.ts';
import type { KnownSite } from '../core/routes/known-site.ts';
import { UNKNOWN_SITE } from '../core/routes/known-site.ts';
import { requireRobots } from '../core/site/live-robots.ts';
import { ROBOTS_BYTE_LIMIT, type RobotsFile, readRobots } from '../core/syntax/file.ts';
import { isRobotsFileName } from '../core/syntax/file-names.ts';
import { diskFiles, uriOfPath } from '../io/files.ts';
import { isSourcePath } from '../io/find-files.ts';
import { createHttp } from '../io/http.ts';
import { projectFiles } from '../io/project-files.ts';
import { findSite } from '../services/discovery/index.ts';
import type { Variables } from './options.ts';
import { projectFor } from './project.ts';

/** A robots.txt named on the command line. */
export interface RobotsInput {
  /** As the user gave it. */
  readonly argument: string;
  readonly kind: 'file' | 'stdin' | 'live';
  readonly file: RobotsFile;
  /** What a live file's status and redirects mean, to be shown with any result. */
  readonly notes: readonly string[];
  /** Set for code that makes a robots.txt. `file` is then what it makes. */
  readonly source?: RobotsSource;
}

let isStdinTaken = false;

/** Standard input, for the one argument that may be `-`. */
export function takeStdin(): NodeJS.ReadStream {
  if (isStdinTaken) throw new UserError('Only one argument can be - (standard input).');
  isStdinTaken = true;
  return process.stdin;
}

export function isSourceArgument(argument: string): boolean {
  return !isWebUrl(argument) && isSourcePath(argument);
}

/** A path, `-` or a URL. */
export async function readRobotsInput(argument: string, env?: Variables): Promise<RobotsInput> {
  if (isSourceArgument(argument)) {
    const { readSource, requireOutput, servingNotes } = await import('./sources.ts');
    const source = requireOutput(await readSource(argument, env), argument);
    const notes = [
      ...servingNotes(source),
      'Line numbers are those of the generated file, which "robotsmith render" prints.',
    ];
    return { argument, kind: 'file', file: source.file, notes, source };
  }
  if (isWebUrl(argument)) {
    // The address that was fetched holds no password.
    const { url, file, notes } = await requireRobots(argument, createHttp());
    return { argument: url, kind: 'live', file, notes };
  }
  const kind = argument === '-' ? 'stdin' : 'file';
  // A script or a hook passes on any file with the usual name. Any other name, such as a pipe's, is the user's choice.
  const files = isRobotsFileName(basename(argument)) ? projectFiles : diskFiles;
  const bytes =
    kind === 'stdin'
      ? await readAll(takeStdin(), ROBOTS_BYTE_LIMIT, 'Standard input')
      : await files.read(uriOfPath(argument), ROBOTS_BYTE_LIMIT);
  if (!bytes) throw new UserError(`Cannot read ${argument}: no such file.`);
  const file = requireRightFile(
    readRobots(bytes, { name: basename(argument) }),
    kind === 'stdin' ? 'Standard input' : argument,
  );
  return { argument, kind, file, notes: [] };
}

/** The robots.txt files of one folder share a site, and a check may go through a thousand of them. */
let lastSite: { readonly key: string; readonly site: Promise<KnownSite> } | undefined;

/** The URLs of the project that a file belongs to. Standard input and web addresses belong to none. */
export async function siteFor(argument: string, env: Variables | undefined): Promise<KnownSite> {
  if (argument === '-' || isWebUrl(argument)) return UNKNOWN_SITE;
  const [uri, variables] = [uriOfPath(argument), { ...(await projectFor(argument)).env, ...env }];
  const key = JSON.stringify([isSourceArgument(argument) ? uri : parentUri(uri), variables]);
  if (lastSite?.key !== key) lastSite = { key, site: findSite(uri, { files: projectFiles, env: variables }) };
  return lastSite.site;
}
