// Which version of an npm package a build gets.

import satisfies from 'semver/functions/satisfies.js';
import intersects from 'semver/ranges/intersects.js';
import validRange from 'semver/ranges/valid.js';
import { entry } from '../../base/collections.ts';
import { derived } from '../../base/derived.ts';
import { regExpText } from '../../base/plain-text.ts';
import { joinUri, nameOfUri } from '../../base/uris.ts';
import type { ProjectFolders } from '../code/imports.ts';
import { filesAround } from '../code/packages.ts';
import type { SourceFile } from '../code/parse.ts';
import type { Snapshot } from '../code/snapshot.ts';
import { asFarAsKnown } from './fact.ts';
import { dependenciesIn } from './manifest.ts';

/** What stands before a package's version in each kind of lock file. `NAME` is the package. */
const LOCK_FILES: Readonly<Record<string, string>> = {
  'package-lock.json': String.raw`(?:"|node_modules/)NAME": \{\s*"version": "`,
  'pnpm-lock.yaml': `^  ['"]?/?NAME[@/]`,
  'yarn.lock': String.raw`^"?NAME@.*:\r?\n\s+version:? "?`,
  'bun.lock': String.raw`\["NAME@`,
};

const lookUpsIn = derived((_: SourceFile) => new Map<string, string[]>());

function lockedIn(lock: SourceFile, name: string): string[] {
  return entry(lookUpsIn(lock), name, () => {
    const start = LOCK_FILES[nameOfUri(lock.uri)]?.replace('NAME', () => regExpText(name));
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

/** The lock file decides. In a monorepo it may list several versions, so the application's own range picks from them. */
export function versionOf(name: string, { root, top }: ProjectFolders, snapshot: Snapshot): Version {
  const manifest = joinUri(root, 'package.json');
  const stated = filesAround(manifest, ['package.json'], top, snapshot)
    .map((file) => asFarAsKnown(dependenciesIn(file)(name)))
    .find(Boolean);
  // No range holds a prerelease unless it names one, so a prerelease is read as the release that it leads to.
  const range = stated && (validRange(stated) ?? '*') !== '*' ? stated.replace(/(?<=\.\d+)-[\w.-]+/g, '') : undefined;
  // A project that has changed its package manager may still have the old lock file.
  const locked = filesAround(manifest, Object.keys(LOCK_FILES), top, snapshot)
    .map((lock) => lockedIn(lock, name).filter((version) => satisfies(version, range ?? '*')))
    .find(({ length }) => length > 0);
  return new Version(locked?.join(' || ') ?? range, stated !== undefined);
}
