import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { URI } from 'vscode-uri';
import { UserError } from '../base/errors.ts';
import { isWebUrl } from '../base/uris.ts';
import type { IgnoreRules } from '../core/project/git-ignore.ts';
import { NEVER_SEARCHED, rulesAbove } from '../core/project/git-ignore.ts';
import { isRobotsFileName } from '../core/syntax/file-names.ts';
import { isRobotsSource, UNREAD_GENERATOR_FILES, unreadGeneratorIn } from '../core/syntax/source-names.ts';
import { uriOfPath } from './files.ts';
import { readGlob } from './glob.ts';
import type { FolderEntry } from './interfaces.ts';
import { mayBeRead, projectFiles } from './project-files.ts';

/** Decides which files a search returns, and which folders it enters. */
type Filter = (path: string, kind: FolderEntry['kind']) => boolean;

/** Whether a file is code that makes a robots.txt. A file that cannot be read is treated as empty. */
export function isSourcePath(path: string): boolean {
  return isRobotsSource(URI.file(resolve(path)).path, () => textOf(path));
}

function textOf(path: string): string {
  try {
    return mayBeRead(resolve(path)) ? readFileSync(path, 'utf8') : '';
  } catch {
    return '';
  }
}

const byName: Filter = (path, kind) => kind === 'folder' || isRobotsFileName(basename(path)) || isSourcePath(path);

/** Links to folders are not followed, so a search always ends and stays inside its folder. */
async function* filesBelow(folder: string, outer: IgnoreRules, takes: Filter): AsyncIterable<string> {
  const entries = (await projectFiles.list(uriOfPath(folder))) ?? [];
  const rules = await outer.withOwn(
    uriOfPath(folder),
    entries.map(({ name }) => name),
    projectFiles,
  );
  for (const { name, kind, isLink } of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, name);
    if (kind === 'folder' && (isLink || NEVER_SEARCHED.includes(name))) continue;
    if (!takes(path, kind) || rules.ignores({ name, kind })) continue;
    if (kind === 'file') yield path;
    else yield* filesBelow(path, rules.below(name), takes);
  }
}

async function searchFolder(folder: string, takes: Filter): Promise<string[]> {
  const paths: string[] = [];
  for await (const path of filesBelow(folder, await rulesAbove(uriOfPath(folder), projectFiles), takes))
    paths.push(path);
  return paths;
}

async function expandGlob(text: string): Promise<string[]> {
  const { base, matches, namesFile, mayLieBelow } = readGlob(text);
  return searchFolder(base, (path, kind) =>
    kind === 'folder' ? mayLieBelow(path) : matches(path) && (byName(path, kind) || namesFile(path)),
  );
}

async function filesFor(argument: string): Promise<string[]> {
  if (argument === '-' || isWebUrl(argument)) return [argument];
  const exists = existsSync(argument);
  if (exists ? !statSync(argument).isDirectory() : !/[*?[{]/.test(argument)) return [argument];
  const paths = await (exists ? searchFolder(argument, byName) : expandGlob(argument));
  if (paths.length > 0) return paths;
  const mayGenerate: Filter = (path, kind) => kind === 'folder' || UNREAD_GENERATOR_FILES.test(basename(path));
  for (const path of exists ? await searchFolder(argument, mayGenerate) : []) {
    const unread = unreadGeneratorIn(path, textOf(path));
    if (unread) throw new UserError(unread);
  }
  const where = exists ? `in ${argument === '.' ? 'this folder' : argument}` : `that matches ${argument}`;
  throw new UserError(`Found no robots.txt ${where}. A search skips node_modules and what git ignores.`);
}

/**
 * Only the folder is resolved. A linked file keeps its own name, because the project's overrides may match that name.
 */
function identityOf(path: string): string {
  const folder = resolve(path, '..');
  return existsSync(path) ? join(realpathSync(folder), basename(path)) : path;
}

/**
 * Expands paths, folders and globs into files, without duplicates. A file that is given directly is included whatever
 * its name is.
 */
export async function findRobotsFiles(wanted: readonly string[]): Promise<string[]> {
  const found = new Map<string, string>();
  for (const argument of wanted) {
    for (const path of await filesFor(argument)) if (!found.has(identityOf(path))) found.set(identityOf(path), path);
  }
  return [...found.values()];
}
