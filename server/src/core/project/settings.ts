export const PROJECT_FILE_NAME = 'robotsmith.json';
export const LEVELS = ['error', 'warning', 'info', 'hint'] as const;
export type Level = (typeof LEVELS)[number];

/** A finding's level as the project sets it. */
export type CheckSetting = Level | 'off';

export interface Expectation {
  /** The files that the expectation applies to, as `.gitignore` patterns. If undefined, it applies to all files. */
  readonly files?: readonly string[];
  readonly crawlers: readonly string[];
  readonly paths: readonly string[];
  readonly except?: readonly string[];
  readonly verdict: 'allowed' | 'blocked';
}

/** An expectation as it may be written. One about indexing or another environment is judged on the whole application. */
export interface AnyExpectation extends Omit<Expectation, 'verdict'> {
  readonly verdict: Expectation['verdict'] | 'indexable' | 'noindex';
  /** A stage such as `preview`, or the variables of a build. The default is production. */
  readonly environment?: string | Readonly<Record<string, string>>;
}

/** True if the rules of the production robots.txt alone decide the expectation. */
export function isAboutRules(expectation: AnyExpectation): expectation is Expectation {
  const { verdict, environment = 'production' } = expectation;
  return (verdict === 'allowed' || verdict === 'blocked') && environment === 'production';
}

export interface Settings {
  readonly site?: string;
  readonly knownTokens?: readonly string[];
  readonly checks?: Readonly<Partial<Record<string, CheckSetting>>>;
  readonly expect?: readonly AnyExpectation[];
  readonly env?: Readonly<Record<string, string>>;
  readonly served?: boolean;
}

export interface ProjectJson extends Settings {
  readonly overrides?: readonly (Settings & { readonly files: readonly string[] })[];
}
