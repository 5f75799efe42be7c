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

export interface Settings {
  readonly site?: string;
  readonly knownTokens?: readonly string[];
  readonly checks?: Readonly<Partial<Record<string, CheckSetting>>>;
  readonly expect?: readonly Expectation[];
  readonly env?: Readonly<Record<string, string>>;
  readonly served?: boolean;
}

export interface ProjectJson extends Settings {
  readonly overrides?: readonly (Settings & { readonly files: readonly string[] })[];
}
