import ignore from 'ignore';
import type { ProjectJson, Settings } from './settings.ts';

/** Returns a test for paths from the project file's folder. */
export function fileMatcher(files: readonly string[]): (path: string) => boolean {
  const patterns = ignore({ allowRelativePaths: true }).add(files.map((pattern) => pattern.replace(/^\.\//, '/')));
  return (path) => patterns.ignores(path);
}

export function filesInclude(files: readonly string[], path: string): boolean {
  return fileMatcher(files)(path);
}

/** The settings for one file, given its path from the project file's folder. */
export function settingsFor({ overrides = [], ...shared }: ProjectJson, path: string): Settings {
  const merged = overrides
    .filter(({ files }) => filesInclude(files, path))
    .reduce<Settings>(
      (settings, override) => ({
        site: override.site ?? settings.site,
        served: override.served ?? settings.served,
        expect: override.expect ?? settings.expect,
        knownTokens: [...(settings.knownTokens ?? []), ...(override.knownTokens ?? [])],
        checks: { ...settings.checks, ...override.checks },
        env: { ...settings.env, ...override.env },
      }),
      shared,
    );
  return { ...merged, expect: merged.expect?.filter(({ files }) => !files || filesInclude(files, path)) };
}
