import picomatch from 'picomatch';

/** No real glob is longer, and picomatch refuses a very long one. */
export const GLOB_LENGTH_LIMIT = 1000;

export function isGlob(text: string): boolean {
  return picomatch.scan(text).isGlob;
}

/** A test for the paths that a config lists as globs. A glob that names a folder also means all that is in it. */
export function globTest(globs: readonly string[]): (path: string) => boolean {
  const patterns = globs
    .map((glob) => glob.replace(/^\.\/|\/$/g, ''))
    .filter((glob) => /^[^!]/.test(glob) && glob.length <= GLOB_LENGTH_LIMIT);
  return picomatch(
    patterns.flatMap((glob) => [glob, `${glob}/**`]),
    { dot: true },
  );
}
