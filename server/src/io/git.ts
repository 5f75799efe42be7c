import { execFile } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { promisify } from 'node:util';
import { UserError } from '../base/errors.ts';
import { joinUri } from '../base/uris.ts';
import { formatBytes, shorten } from '../base/words.ts';
import { displayPath, pathOfUri } from './files.ts';
import type { FolderEntry, Git } from './interfaces.ts';
import { errorCode } from './system-error.ts';

const TIME_LIMIT_MS = 60_000;
const LISTING_BYTE_LIMIT = 64 * 1024 * 1024;

/** A repository's own config can name a program that watches its files. That program must never run. */
const SAFE_CONFIG = ['-c', 'core.fsmonitor=false'];

/**
 * Finds git by its full path. Given a bare name, Windows would look in the current folder first, and so run a `git.exe`
 * from the project. For the same reason, relative entries of PATH and the project's npm programs are skipped.
 */
function findGit(preferred: readonly string[]): string {
  const name = process.platform === 'win32' ? 'git.exe' : 'git';
  const folders = (process.env.PATH ?? '').split(delimiter).map((folder) => folder.replaceAll('"', ''));
  const onPath = folders.filter((folder) => !folder.includes('node_modules')).map((folder) => join(folder, name));
  const program = [...preferred, ...onPath].find(
    (path) => isAbsolute(path) && existsSync(path) && statSync(path).isFile(),
  );
  if (!program) throw new UserError('git is not installed.');
  return program;
}

/**
 * A git hook gets GIT_DIR without GIT_WORK_TREE. GIT_DIR is then unset here, or git would treat the file's folder as
 * the top of the work tree.
 */
function environment(): NodeJS.ProcessEnv {
  const { GIT_DIR, GIT_WORK_TREE } = process.env;
  return { ...process.env, GIT_DIR: GIT_WORK_TREE ? GIT_DIR : undefined, LC_ALL: 'C' };
}

function failure(uri: string, error: unknown, limit: number): UserError {
  if (errorCode(error) === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER')
    return new UserError(`The file in git is larger than the limit of ${formatBytes(limit)}.`);
  const [cause] = String((error as { stderr?: Buffer }).stderr ?? '').split('\n');
  return cause?.includes('not a git repository')
    ? new UserError(`${displayPath(uri)} is not in a git repository.`)
    : new UserError(`git cannot read ${displayPath(uri)}: ${cause?.replace(/^fatal: /, '') || 'it gave no answer'}.`);
}

/** Returns the nearest existing folder above the path, because the file's own folder may have been deleted. */
function folderAround(path: string): string {
  const folder = dirname(path);
  return existsSync(folder) || folder === path ? folder : folderAround(folder);
}

async function ask(git: string, uri: string, args: readonly string[], input: string, limit: number): Promise<Buffer> {
  const options = { encoding: 'buffer', maxBuffer: limit, timeout: TIME_LIMIT_MS, env: environment() } as const;
  try {
    const running = promisify(execFile)(git, ['-C', folderAround(pathOfUri(uri)), ...args], options);
    // Git may exit before it has read its input, so write errors are ignored.
    running.child.stdin?.on('error', () => undefined).end(input);
    return (await running).stdout;
  } catch (error) {
    throw failure(uri, error, limit);
  }
}

/**
 * Returns git's line about a path, such as `ID blob SIZE`. A link is followed as it was in that revision, because
 * pointing it at another file is also a change.
 */
async function lookUp(git: string, uri: string, revision: string, name: string): Promise<string> {
  const tree = `${revision.replaceAll('\n', ' ')}^{tree}`;
  const args = ['cat-file', '--batch-check', '--follow-symlinks'];
  const answers = await ask(git, uri, args, `${tree}\n${tree}:./${name.replaceAll(sep, '/')}\n`, LISTING_BYTE_LIMIT);
  const [ofTree = '', ofPath = ''] = answers.toString().split('\n');
  if (!/^[\da-f]+ tree \d+$/.test(ofTree)) throw new UserError(`git has no revision "${shorten(revision)}" here.`);
  return ofPath;
}

async function show(git: string, uri: string, revision: string, limit: number): Promise<Uint8Array | undefined> {
  const path = pathOfUri(uri);
  const found = await lookUp(git, uri, revision, relative(folderAround(path), path));
  const blob = /^([\da-f]+) blob \d+$/.exec(found)?.[1];
  if (blob) return ask(git, uri, ['cat-file', 'blob', blob], '', limit);
  if (/ missing$|^(?:dangling|notdir) /.test(found)) return undefined;
  const what = found.startsWith('symlink ') ? 'a link that leads out of the repository' : 'not a file';
  throw new UserError(`At ${shorten(revision)}, ${displayPath(uri)} is ${what}.`);
}

async function list(git: string, uri: string, revision: string): Promise<FolderEntry[] | undefined> {
  // Git is started inside the folder, because the folder above it may lie outside the repository.
  const inside = joinUri(uri, 'entry');
  const found = await lookUp(git, inside, revision, relative(folderAround(pathOfUri(inside)), pathOfUri(uri)));
  const tree = /^([\da-f]+) tree \d+$/.exec(found)?.[1];
  if (!tree) return undefined;
  const rows = (await ask(git, inside, ['ls-tree', '-z', '--full-tree', tree], '', LISTING_BYTE_LIMIT)).toString();
  return [...rows.matchAll(/(\d+) (\w+) \w+\t([^\0]*)\0/g)].map(([, mode, type, name = '']) => ({
    name,
    kind: type === 'blob' ? 'file' : 'folder',
    isLink: mode === '120000',
  }));
}

/** `preferred` are full paths to try before those of PATH. */
export function createGit(preferred: readonly string[]): Git {
  return {
    show: async (uri, revision, limit) => show(findGit(preferred), uri, revision, limit),
    list: async (uri, revision) => list(findGit(preferred), uri, revision),
  };
}

export const systemGit: Git = createGit([]);

/** Returns the files below the current folder that exist in the revision but not in the work tree. */
export async function deletedSince(revision: string): Promise<string[]> {
  const args = ['diff-index', '--name-only', '--relative', '--diff-filter=D', '-z', '--end-of-options', revision, '--'];
  const options = { maxBuffer: LISTING_BYTE_LIMIT, timeout: TIME_LIMIT_MS, env: environment() };
  // A revision or repository that is missing is reported when the first file is read.
  const { stdout } = await promisify(execFile)(findGit([]), [...SAFE_CONFIG, ...args], options).catch(() => ({
    stdout: '',
  }));
  return stdout.split('\0').filter(Boolean);
}
