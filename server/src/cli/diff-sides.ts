import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { URI } from 'vscode-uri';
import { UserError } from '../base/errors.ts';
import { isWebUrl } from '../base/uris.ts';
import { requireRightFile } from '../core/matching/file-kind.ts';
import { causesIn } from '../core/matching/misreading.ts';
import { isSameFile } from '../core/proofs/compare-files.ts';
import { ROBOTS_BYTE_LIMIT, type RobotsFile, readRobots } from '../core/syntax/file.ts';
import { isRobotsFileName } from '../core/syntax/file-names.ts';
import { generatorAt } from '../core/syntax/source-names.ts';
import { uriOfPath } from '../io/files.ts';
import { findRobotsFiles, isSourcePath } from '../io/find-files.ts';
import { deletedSince, systemGit } from '../io/git.ts';
import { isSourceArgument, readRobotsInput } from './inputs.ts';
import type { Variables } from './options.ts';

/** One of the two files that `diff` compares. */
export interface DiffSide {
  readonly name: string;
  readonly file: RobotsFile;
  readonly notes: readonly string[];
}

function side(name: string, file: RobotsFile, notes: readonly string[]): DiffSide {
  return { name, file, notes: [...notes, ...causesIn(file).map((cause) => `${name}: ${cause}`)] };
}

async function readSide(given: string, env: Variables | undefined): Promise<DiffSide> {
  const { argument, kind, file, notes } = await readRobotsInput(given, env);
  return side(kind === 'stdin' ? 'standard input' : argument, file, notes);
}

/** A move is not followed: to rename a staging file to robots.txt changes what crawlers get. */
function absenceNote(revision: string, path: string): string {
  const advice = `If it was moved, pipe "git show ${revision}:OLD_PATH" into "robotsmith diff - NEW_PATH".`;
  return `${revision} has no ${path}, so the old file counts as empty, which allows everything. ${advice}`;
}

async function readRevision(revision: string, path: string, env: Variables | undefined): Promise<DiffSide> {
  const bytes = await systemGit.show(uriOfPath(path), revision, ROBOTS_BYTE_LIMIT);
  const notes = bytes ? [] : [absenceNote(revision, path)];
  const name = `${revision}:${path}`;
  if (bytes && generatorAt(URI.file(resolve(path)).path)) {
    const { readSourceAt, requireOutput } = await import('./sources.ts');
    const source = await readSourceAt(revision, path, env);
    if (source?.fault) requireOutput(source, name);
    return side(
      name,
      source?.file ?? readRobots(''),
      source?.absence ? [`${name}: ${source.absence} It counts as an empty one.`] : [],
    );
  }
  return side(
    name,
    bytes ? requireRightFile(readRobots(bytes, { name: basename(path) }), name) : readRobots(''),
    notes,
  );
}

/** The old file and the new. */
export async function readSides(
  first: string,
  second: string | undefined,
  base: string | undefined,
  env: Variables | undefined,
): Promise<[DiffSide, DiffSide]> {
  if (base === undefined) {
    if (second === undefined) throw new UserError('Give two files, or one with --base, such as --base HEAD.');
    return [await readSide(first, env), await readSide(second, env)];
  }
  if (second !== undefined)
    throw new UserError('With --base, give only one file. It is compared with its version in git.');
  if (first === '-' || isWebUrl(first)) throw new UserError('--base needs a file in a git repository.');
  const current = await readSide(first, env);
  return [await readRevision(base, first, env), current];
}

async function presentSide(path: string, env: Variables | undefined): Promise<DiffSide> {
  const empty = (cause: string): DiffSide =>
    side(path, readRobots(''), [`${path}: ${cause} It counts as an empty one, which allows everything.`]);
  if (!existsSync(path)) return empty('This file is deleted.');
  if (!isSourceArgument(path)) return readSide(path, env);
  const { absence, fault } = await (await import('./sources.ts')).readSource(path, env);
  return absence && !fault ? empty(absence) : readSide(path, env);
}

/** Each robots.txt and source below the current folder that is not as it was at the revision. */
export async function changedSides(revision: string, env: Variables | undefined): Promise<[DiffSide, DiffSide][]> {
  const deleted = (await deletedSince(revision)).filter(
    (path) => isRobotsFileName(basename(path)) || isSourcePath(path),
  );
  const present = await findRobotsFiles(['.']).catch((error: unknown) =>
    deleted.length > 0 ? [] : Promise.reject(error),
  );
  const pairs: [DiffSide, DiffSide][] = [];
  for (const path of [...present, ...deleted]) {
    const [before, after] = [await readRevision(revision, path, env), await presentSide(path, env)];
    if (!isSameFile(before.file, after.file)) pairs.push([before, after]);
  }
  return pairs;
}
