// What follows from the descriptors' paths alone. Whether a file really is a source also depends on its project.

import { URI } from 'vscode-uri';
import { regExpText } from '../../base/plain-text.ts';
import type { Framework, SourcePlace } from './framework.ts';
import { FRAMEWORKS } from './index.ts';

export const CODE_ENDING = /\.[cm]?[jt]sx?$/;
export const ROUTE_GROUPS = '()';
export const ANY_FOLDER = '*';

/** The files that a source can be, or can import. */
export const CODE_GLOB = '**/*.{js,jsx,ts,tsx,mjs,cjs,mts,cts,json}';

function patternOf({ paths }: SourcePlace): RegExp {
  const segment = (name: string): string =>
    name === ROUTE_GROUPS ? String.raw`(?:/\([^/]*\))*` : name === ANY_FOLDER ? '(?:/[^/]+)?' : `/${regExpText(name)}`;
  return new RegExp(`(?:${paths.map((path) => path.split('/').map(segment).join('')).join('|')})${CODE_ENDING.source}`);
}

const PLACES = FRAMEWORKS.flatMap((framework) =>
  (framework.sources ?? []).map((place) => ({ framework, place, pattern: patternOf(place) })),
);

/** A glob has no way to say "route groups" or a square bracket, so this matches more files than the places do. */
export function sourceGlob(): string {
  const ends = PLACES.flatMap(({ place }) => place.paths).map((path) =>
    path
      .split('/')
      .slice(-2)
      .filter((name) => name !== ANY_FOLDER)
      .join('/')
      .replace(/[[\]]/g, '?'),
  );
  return `**/{${[...new Set(ends)].join()}}.*`;
}

export interface PossibleSource {
  readonly framework: Framework;
  readonly place: SourcePlace;
  /** The path of the application's folder. */
  readonly root: string;
}

/** The path must use forward slashes and start with one. */
export function placesFitting(path: string): PossibleSource[] {
  return PLACES.flatMap(({ framework, place, pattern }) => {
    const match = pattern.exec(path);
    return match ? { framework, place, root: path.slice(0, match.index) || '/' } : [];
  });
}

/** True if the file lies where some framework keeps a source. A config may become one, or stop being one, with any edit. */
export function mayBeSource(uri: string): boolean {
  return placesFitting(URI.parse(uri).path).length > 0;
}

/** `text` is called only if the path is not enough to decide. */
export function looksLikeSource(path: string, text: () => string): boolean {
  return placesFitting(path).some(({ place }) => place.mention?.test(text()) ?? true);
}
