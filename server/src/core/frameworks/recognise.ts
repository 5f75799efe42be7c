import { joinUri } from '../../base/uris.ts';
import { ABSENT, type Fact, knownFact } from '../project/fact.ts';
import type { Dependencies } from '../project/manifest.ts';
import { START_OF_FILE } from '../syntax/edits.ts';
import type { Framework } from './framework.ts';
import { FRAMEWORKS } from './index.ts';

/** A framework as one project uses it. */
export interface UsedFramework extends Framework {
  /** The range in package.json, such as `^15.1.0`. */
  readonly version: Fact<string>;
}

/** What the top folder of a project shows. */
export interface ProjectTop {
  readonly root: string;
  readonly names: readonly string[];
  readonly dependencies: Dependencies;
  /** The text of each file that `isSignByText` names. */
  readonly texts: ReadonlyMap<string, string>;
}

const SIGNS = FRAMEWORKS.flatMap(({ signs }) => signs);

/** Whether a folder with an entry of this name may be the top of an application. */
export function isSign(name: string): boolean {
  return name === 'package.json' || SIGNS.some(({ marker }) => marker?.test(name));
}

export function isSignByText(name: string): boolean {
  return SIGNS.some(({ marker, mention }) => mention && marker?.test(name));
}

/** Whether a project uses this framework. */
export function useOf(framework: Framework, { root, names, dependencies, texts }: ProjectTop): Fact<UsedFramework> {
  const versions = framework.signs.map(({ dependency }) => (dependency ? dependencies(dependency) : ABSENT));
  const version =
    versions.find(({ state }) => state === 'known') ?? versions.find(({ state }) => state === 'unknown') ?? ABSENT;
  for (const [
    at,
    { marker, mention, unless = [], beside = [], name = framework.name, staticFolder = framework.staticFolder },
  ] of framework.signs.entries()) {
    const isMeant = !unless.some((each) => names.includes(each)) && beside.every((each) => names.includes(each));
    const marked = isMeant
      ? names.find((each) => marker?.test(each) && (mention?.test(texts.get(each) ?? '') ?? true))
      : undefined;
    const listed = versions[at];
    const place =
      listed?.state === 'known' ? listed.place : marked && { uri: joinUri(root, marked), range: START_OF_FILE };
    if (place) return knownFact({ ...framework, name, staticFolder, version }, place);
  }
  return version.state === 'unknown' ? { state: 'unknown', reason: version.reason } : ABSENT;
}

export function frameworkOf(top: ProjectTop): Fact<UsedFramework> {
  const uses = FRAMEWORKS.map((framework) => useOf(framework, top));
  return uses.find(({ state }) => state === 'known') ?? uses.find(({ state }) => state === 'unknown') ?? ABSENT;
}

/**
 * Whether files at this framework's paths are its sources. Where nothing shows the framework, the paths alone decide,
 * unless the project is built with another framework that has sources of its own.
 */
export function claimsPaths(framework: Framework, top: ProjectTop): 'by sign' | 'by path' | undefined {
  if (useOf(framework, top).state === 'known') return 'by sign';
  return FRAMEWORKS.some((other) => other.sources && useOf(other, top).state === 'known') ? undefined : 'by path';
}
