// Only a command that meets code, or writes to a file, loads this file, and the parser with it.

import { groupBy } from '../base/collections.ts';
import { UserError } from '../base/errors.ts';
import { finish } from '../base/work.ts';
import { type Environment, environmentOf } from '../core/code/run.ts';
import type { RobotsSource } from '../core/generators/source.ts';
import type { Project } from '../core/project/project.ts';
import type { KnownSite } from '../core/routes/known-site.ts';
import { ROBOTS_BYTE_LIMIT } from '../core/syntax/file.ts';
import { displayPath, uriOfPath } from '../io/files.ts';
import { systemGit } from '../io/git.ts';
import { projectFiles } from '../io/project-files.ts';
import { checkSource, readSaved, surroundingsOf, withNothingSet } from '../services/sources/index.ts';
import type { CheckedFile } from './formats/checked-file.ts';
import type { Variables } from './options.ts';
import { projectFor } from './project.ts';

export { overwriterOf, previewSourcePolicy, requireOutput, servingNotes } from '../services/sources/index.ts';

async function environmentFor(path: string, env: Variables | undefined): Promise<Environment> {
  return environmentOf((await projectFor(path)).env, env);
}

/** The source as it is saved. */
export async function readSource(path: string, env: Variables | undefined): Promise<RobotsSource> {
  const uri = uriOfPath(path);
  // The snapshot takes any file that cannot be read for a missing one. For the source itself, the cause is told.
  await projectFiles.read(uri, ROBOTS_BYTE_LIMIT);
  const source = await readSaved(uri, await surroundingsOf(uri, await environmentFor(path, env), projectFiles));
  if (!source) throw new UserError(`Cannot read ${path}: no such file.`);
  return source;
}

/** The source and all that it imports as they were at a revision. Gives nothing where it did not exist. */
export async function readSourceAt(
  revision: string,
  path: string,
  env: Variables | undefined,
): Promise<RobotsSource | undefined> {
  const uri = uriOfPath(path);
  const read = (each: string, limit: number): Promise<Uint8Array | undefined> => systemGit.show(each, revision, limit);
  return readSaved(
    uri,
    await surroundingsOf(uri, await environmentFor(path, env), projectFiles, { ...projectFiles, read }),
  );
}

/** The source itself comes first, and then each other file that a finding lies in. */
export async function checkedSource(
  path: string,
  source: RobotsSource,
  project: Project,
  site: KnownSite,
): Promise<CheckedFile[]> {
  const findings = finish(checkSource(source, await withNothingSet(source), project, site));
  const byFile = groupBy(findings, ({ origin }) => origin.file.uri);
  const filed = (uri: string, shownPath: string): CheckedFile => ({
    path: shownPath,
    findings: byFile.get(uri) ?? [],
    lines: (byFile.get(uri)?.[0]?.origin.file.text ?? '').split(/\r\n|\r|\n/).map((text) => ({ text })),
  });
  const isUnexplained = source.absence !== undefined && !findings.some(({ message }) => message === source.absence);
  const others = [...byFile.keys()].filter((uri) => uri !== source.entry.uri);
  return [
    { ...filed(source.entry.uri, path), notes: isUnexplained ? [source.absence] : [] },
    ...others.map((uri) => filed(uri, displayPath(uri))),
  ];
}
