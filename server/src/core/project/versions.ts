// Which version of an npm package a build gets.

import satisfies from 'semver/functions/satisfies.js';
import intersects from 'semver/ranges/intersects.js';
import validRange from 'semver/ranges/valid.js';
import { entry } from '../../base/collections.ts';
import { derived } from '../../base/derived.ts';
import { regExpText } from '../../base/plain-text.ts';
import { joinUri, nameOfUri, parentUri, pathBelow } from '../../base/uris.ts';
import type { ProjectFolders } from '../code/imports.ts';
import { filesAround, jsonIn } from '../code/packages.ts';
import type { SourceFile } from '../code/parse.ts';
import type { Snapshot } from '../code/snapshot.ts';
import { asFarAsKnown } from './fact.ts';
import { dependenciesIn } from './manifest.ts';

/** A package as one application asks for it. Each part is escaped for a regular expression. */
interface Wanted {
  readonly name: string;
  readonly range: string;
  /** The application's folder, as seen from the lock file. */
  readonly folder: string;
  /** The name in the application's package.json. */
  readonly owner: string;
}

/**
 * What stands before a package's version in each kind of lock file. A monorepo may have several versions, so the entry
 * for the application comes first, and the last pattern finds them all.
 */
const LOCK_FILES: Readonly<Record<string, (wanted: Wanted) => string[]>> = {
  'package-lock.json': ({ name, folder }) =>
    [`"${folder}/node_modules/`, '"node_modules/', '(?:"|node_modules/)'].map(
      (start) => String.raw`${start}${name}": \{\s*"version": "`,
    ),
  'pnpm-lock.yaml': ({ name, folder }) => [
    String.raw`^  ${folder}:\r?\n(?:    .*\r?\n)*? {6}'?${name}'?:\r?\n +specifier: .*\r?\n +version: `,
    `^  ['"]?/?${name}[@/]`,
  ],
  'yarn.lock': ({ name, range }) =>
    [`(?:.*, "?)?${name}@(?:npm:)?${range}"?(?:,.*)?`, `${name}@.*`].map(
      (key) => String.raw`^"?${key}:\r?\n\s+version:? "?`,
    ),
  'bun.lock': ({ name, owner }) =>
    [`"${owner}/${name}": `, `"${name}": `, ''].map((key) => String.raw`${key}\["${name}@`),
};

const lookUpsIn = derived((_: SourceFile) => new Map<string, string[]>());

function versionsAfter(start: string, lock: SourceFile): string[] {
  return entry(lookUpsIn(lock), start, () => {
    const found = lock.text.matchAll(new RegExp(String.raw`${start}(\d+\.\d+\.\d+)`, 'gm'));
    return [...new Set([...found].map(([, version = '']) => version))];
  });
}

/** The versions that a package may have. A project that names none, or takes the latest, is read as having the newest. */
export class Version {
  /** One version, or a range such as `^15.1.0`. */
  readonly text: string | undefined;
  /** True if a package.json names the package. A lock file also lists those of other applications and of dependencies. */
  readonly isStated: boolean;

  constructor(text: string | undefined, isStated = false) {
    this.text = text;
    this.isStated = isStated;
  }

  /** Undefined if the range has versions on both sides. */
  isBefore(version: string): boolean | undefined {
    if (!this.text || !intersects(this.text, `<${version}`)) return false;
    return intersects(this.text, `>=${version}`) ? undefined : true;
  }

  isOutside(range: string): boolean {
    return this.text !== undefined && !intersects(this.text, range);
  }
}

/** The lock file decides, unless it is out of date and so has no version in the range that package.json states. */
export function versionOf(name: string, { root, top }: ProjectFolders, snapshot: Snapshot): Version {
  const uri = joinUri(root, 'package.json');
  const manifests = filesAround(uri, ['package.json'], top, snapshot);
  const stated = manifests.map((file) => asFarAsKnown(dependenciesIn(file)(name))).find(Boolean);
  // No range holds a prerelease unless it names one, so a prerelease is read as the release that it leads to.
  const range = stated && (validRange(stated) ?? '*') !== '*' ? stated.replace(/(?<=\.\d+)-[\w.-]+/g, '') : undefined;
  // A project that has changed its package manager may still have the old lock file, so each is tried.
  for (const lock of filesAround(uri, Object.keys(LOCK_FILES), top, snapshot)) {
    const wanted = {
      name: regExpText(name),
      range: regExpText(stated ?? ''),
      folder: regExpText(pathBelow(parentUri(lock.uri), uri).replace(/\/?package\.json$/, '') || '.'),
      owner: regExpText(String(manifests[0] && jsonIn(manifests[0]).name)),
    };
    for (const start of LOCK_FILES[nameOfUri(lock.uri)]?.(wanted) ?? []) {
      const locked = versionsAfter(start, lock).filter((version) => satisfies(version, range ?? '*'));
      if (locked.length > 0) return new Version(locked.join(' || '), stated !== undefined);
    }
  }
  return new Version(range, stated !== undefined);
}
