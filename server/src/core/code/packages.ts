// Finds the files that a package.json makes importable: its own `imports`, and the packages of a monorepo.
// https://nodejs.org/api/packages.html#subpath-imports

import { parse } from 'jsonc-parser';
import { derived } from '../../base/derived.ts';
import { foldersAbove, joinUri, parentUri } from '../../base/uris.ts';
import type { SourceFile } from './parse.ts';
import type { Snapshot } from './snapshot.ts';

type Json = Readonly<Record<string, unknown>>;

const CONDITIONS = ['source', 'node', 'import', 'require', 'default'];
const MOST_PACKAGES = 500;

export const jsonIn = derived(({ text }: SourceFile): Json => Object(parse(text, [], { allowTrailingComma: true })));

/** A target may be a list, or an object with one target for each condition. */
function pathsIn(target: unknown): string[] {
  if (typeof target === 'string') return [target];
  if (Array.isArray(target)) return target.flatMap(pathsIn);
  return Object.entries(Object(target)).flatMap(([condition, inner]) =>
    CONDITIONS.includes(condition) ? pathsIn(inner) : [],
  );
}

/** Looks a name up in a map such as tsconfig's `paths`, whose keys may have one star. The longest key wins. */
export function aliased(specifier: string, aliases: Json, folder: string): string[] {
  const fitting = Object.entries(aliases).flatMap(([alias, target]) => {
    const [start = '', end] = alias.split('*');
    const fits = end === undefined ? alias === specifier : specifier.startsWith(start) && specifier.endsWith(end);
    return fits ? { alias, target, rest: specifier.slice(start.length, specifier.length - (end?.length ?? 0)) } : [];
  });
  const [best] = fitting.sort((a, b) => b.alias.length - a.alias.length);
  return pathsIn(best?.target).map((path) =>
    joinUri(
      folder,
      path.replace('*', () => best?.rest ?? ''),
    ),
  );
}

/** The files of this name in the folders around a file, up to `top`, the nearest first. */
export function filesAround(uri: string, names: readonly string[], top: string, snapshot: Snapshot): SourceFile[] {
  const folders = foldersAbove(uri).filter((folder) => folder.length >= top.length);
  return snapshot.all(folders.flatMap((folder) => names.map((name) => joinUri(folder, name))));
}

function workspacePatterns(file: SourceFile): string[] {
  if (file.uri.endsWith('.yaml'))
    return [...file.text.matchAll(/^\s*- *['"]?([\w./*@-]+)/gm)].map(([, pattern = '']) => pattern);
  const { workspaces } = jsonIn(file);
  return pathsIn(Array.isArray(workspaces) ? workspaces : Object(workspaces).packages);
}

/** The package.json of each package in the monorepo that a file is in. `**` is read as one level of folders. */
function workspacePackages(uri: string, top: string, snapshot: Snapshot): SourceFile[] {
  const folders = filesAround(uri, ['package.json', 'pnpm-workspace.yaml'], top, snapshot).flatMap((file) =>
    workspacePatterns(file).flatMap((pattern) => {
      const folder = joinUri(parentUri(file.uri), pattern.replace(/\/?\*.*/, '') || '.');
      if (pattern.includes('..')) return [];
      return pattern.includes('*') ? snapshot.namesIn(folder).map((name) => joinUri(folder, name)) : [folder];
    }),
  );
  return snapshot.all(folders.slice(0, MOST_PACKAGES).map((folder) => joinUri(folder, 'package.json')));
}

/** The paths that a bare specifier may mean. There are none for a package from a registry. */
export function packageTargets(specifier: string, from: SourceFile, top: string, snapshot: Snapshot): string[] {
  const [own] = filesAround(from.uri, ['package.json'], top, snapshot);
  if (!own) return [];
  const { imports, dependencies, devDependencies, peerDependencies } = jsonIn(own);
  if (specifier.startsWith('#')) return aliased(specifier, Object(imports), parentUri(own.uri));
  const [, name = '', rest = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)/.exec(specifier) ?? [];
  const range = { ...Object(peerDependencies), ...Object(devDependencies), ...Object(dependencies) }[name];
  const manifest = workspacePackages(from.uri, top, snapshot).find((file) => jsonIn(file).name === name);
  if (!manifest) return [];
  const { exports, module, main, version } = jsonIn(manifest);
  // Any other range may be met by a published version instead.
  if (
    !/^(?:undefined|\*|workspace:.*|file:.*|link:.*)$/.test(String(range)) &&
    String(range).replace(/^[~^]/, '') !== version
  )
    return [];
  const folder = parentUri(manifest.uri);
  if (exports === undefined) return [joinUri(folder, rest ? `.${rest}` : String(module ?? main ?? 'index'))];
  const hasSubpaths = Object.keys(Object(exports)).some((key) => key.startsWith('.'));
  return aliased(`.${rest}`, hasSubpaths ? Object(exports) : { '.': exports }, folder);
}
