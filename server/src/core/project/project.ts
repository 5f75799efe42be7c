import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { foldersAbove, joinUri, parentUri, pathBelow } from '../../base/uris.ts';
import type { Files } from '../../io/interfaces.ts';
import type { ProjectProblem } from './parse.ts';
import {
  type AnyExpectation,
  type CheckSetting,
  type Expectation,
  isAboutRules,
  PROJECT_FILE_NAME,
  type Settings,
} from './settings.ts';

const PROJECT_BYTE_LIMIT = 1024 * 1024;

/** What `robotsmith.json` says about one robots.txt. */
export interface Project {
  readonly source: { readonly uri: string; readonly text: string } | undefined;
  /** An origin, such as `https://example.com`. */
  readonly site: string | undefined;
  readonly knownTokens: readonly string[];
  readonly checks: Readonly<Partial<Record<string, CheckSetting>>>;
  readonly expect: readonly Expectation[];
  /** The expectations about indexing, and those for another build than production. */
  readonly expectOfSite: readonly AnyExpectation[];
  /** The environment variables of a production build, for code that makes the robots.txt. */
  readonly env: Readonly<Record<string, string>>;
  /** Whether crawlers get this file, if the user has said so. */
  readonly served: boolean | undefined;
  /** Mistakes in the project file. Any code that uses the project must report them. */
  readonly problems: readonly ProjectProblem[];
}

export function projectWith({ site, knownTokens = [], checks = {}, expect = [], env = {}, served }: Settings): Project {
  return {
    source: undefined,
    site: site && new URL(site).origin,
    knownTokens,
    checks,
    expect: expect.filter(isAboutRules),
    expectOfSite: expect.filter((each) => !isAboutRules(each)),
    env,
    served,
    problems: [],
  };
}

export const NO_PROJECT: Project = projectWith({});

async function findProjectFile(robotsUri: string, files: Files): Promise<Project['source']> {
  for (const folder of foldersAbove(robotsUri)) {
    const uri = joinUri(folder, PROJECT_FILE_NAME);
    const bytes = await files.read(uri, PROJECT_BYTE_LIMIT);
    if (bytes) return { uri, text: legacyHookDecode(bytes) };
  }
  return undefined;
}

/**
 * Looks for the project file in the robots.txt's folder and the folders above. `codes` lists the codes of all checks.
 */
export async function loadProject(robotsUri: string, files: Files, codes: readonly string[]): Promise<Project> {
  const source = await findProjectFile(robotsUri, files);
  if (!source) return NO_PROJECT;
  // These are imported lazily to keep start-up fast, because most runs have no project file.
  const [{ parseProject }, { settingsFor }] = await Promise.all([import('./parse.ts'), import('./overrides.ts')]);
  const { json, problems } = parseProject(source.text, codes);
  return { ...projectWith(settingsFor(json, pathBelow(parentUri(source.uri), robotsUri))), source, problems };
}
