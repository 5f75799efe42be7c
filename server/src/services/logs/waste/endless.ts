import { entry, groupBy } from '../../../base/collections.ts';
import { total } from '../counters.ts';
import type { EndlessFolder } from './kinds.ts';
import { isPagination, kindOfParameter, type SpaceKind } from './kinds.ts';
import { type Spaces, type UrlGroup, VALUES_KEPT } from './spaces.ts';

// Finds the parameters and folders in the crawled URLs that only produce endless copies of pages.

const FEWEST_HITS = 20;
const LEAST_SHARE = 0.01;
const FEWEST_URLS = 20;
/** A facet has few values, and produces many URLs by combining with other facets. An id has one value for each URL. */
const URLS_PER_VALUE = 4;
const LEAST_MEDIA_SHARE = 0.01;
const LEAST_TYPED_SHARE = 0.25;

export interface Endless {
  readonly kind: SpaceKind;
  readonly parameter?: string;
  readonly path?: string;
  readonly groups: readonly UrlGroup[];
}

export function hitsOf(groups: readonly UrlGroup[]): number {
  return total(groups, ({ hits }) => hits);
}

export function byParameter({ groups }: Spaces): Map<string, UrlGroup[]> {
  const found = new Map<string, UrlGroup[]>();
  for (const group of groups.values()) for (const name of group.parameters) entry(found, name, () => []).push(group);
  return found;
}

function hasFewValues(name: string, { values }: Spaces): boolean {
  const amount = values.get(name)?.size ?? VALUES_KEPT;
  return amount > 1 && amount < VALUES_KEPT;
}

/** Facets combine freely: each is crawled with and without the other. Parameters that identify a page do not. */
function behavesAsFacet(name: string, spaces: Spaces, groupsOf: ReadonlyMap<string, readonly UrlGroup[]>): boolean {
  const groups = groupsOf.get(name) ?? [];
  const fewestUrls = Math.max(FEWEST_URLS, (spaces.values.get(name)?.size ?? 0) * URLS_PER_VALUE);
  if (!hasFewValues(name, spaces) || total(groups, ({ urls }) => urls) < fewestUrls) return false;
  const isSeenWithout = (one: string, other: string): boolean =>
    groupsOf.get(one)?.some(({ parameters }) => !parameters.includes(other)) === true;
  const partners = new Set(groups.flatMap(({ parameters }) => parameters));
  const free = [...partners].filter(
    (other) =>
      kindOfParameter(other) !== 'never' &&
      hasFewValues(other, spaces) &&
      isSeenWithout(name, other) &&
      isSeenWithout(other, name),
  );
  return (
    hitsOf(groups.filter(({ parameters }) => free.some((other) => parameters.includes(other)))) * 2 > hitsOf(groups)
  );
}

/** On an asset, a parameter is the file's version or size, and a crawler needs the file to render the page. */
function isOnAssets(groups: readonly UrlGroup[]): boolean {
  const media = hitsOf(groups.filter(({ content }) => content === 'media'));
  return groups.some(({ content }) => content === 'code') || media > hitsOf(groups) * LEAST_MEDIA_SHARE;
}

/** Some sites use a name such as `q`, `sid` or `year` to choose the page itself. The values show that. */
function namesPages(name: string, kind: SpaceKind | 'unknown', values: readonly string[], thisYear: number): boolean {
  const areMostly = (pattern: RegExp): boolean => isMost(values, (value) => pattern.test(value));
  if (kind === 'action') return false;
  if (kind === 'calendar') return values.every((value) => /^\d{4}$/.test(value) && Number(value) <= thisYear + 1);
  // Drupal and MODX put a page's path or slug into `q`, and PHP-Nuke a story's number into `sid`.
  return areMostly(/\/|%2f/i) || (/^(?:q|s|sid)$/i.test(name) && areMostly(/^\d{1,9}$|^[a-z\d]+(?:-[a-z\d]+){2,}$/));
}

function endlessParameters(
  spaces: Spaces,
  isLarge: (groups: readonly UrlGroup[]) => boolean,
  thisYear: number,
): Endless[] {
  const groupsOf = byParameter(spaces);
  return [...groupsOf].flatMap(([parameter, groups]): Endless[] => {
    const named = kindOfParameter(parameter);
    const values = [...(spaces.values.get(parameter) ?? [])];
    if (named === 'never' || !isLarge(groups) || isOnAssets(groups)) return [];
    if (namesPages(parameter, named, values, thisYear)) return [];
    // A sort order that never changes, on every link to a further page, is a part of the pagination.
    if (values.length === 1 && groups.every(({ parameters }) => parameters.some(isPagination))) return [];
    if (named !== 'unknown') return [{ kind: named, parameter, groups }];
    return behavesAsFacet(parameter, spaces, groupsOf) ? [{ kind: 'facet', parameter, groups }] : [];
  });
}

function isMost<T>(items: readonly T[], passes: (item: T) => boolean): boolean {
  return items.filter(passes).length * 2 > items.length;
}

/** Filters combine: the same few parts come back in other places of the path. A product's name has one place. */
function areCombinations(rests: readonly string[]): boolean {
  const urls = rests.map((rest) =>
    rest
      .replace(/\/page\/\d+\/?|\?.*/g, '')
      .split(/[/,;+]/)
      .filter(Boolean),
  );
  const places = new Map<string, Set<number>>();
  for (const parts of urls) for (const [at, part] of parts.entries()) entry(places, part, () => new Set()).add(at);
  const moves = (part: string): boolean => (places.get(part)?.size ?? 0) > 1 && !/^\d+$/.test(part);
  return places.size < urls.length && isMost(urls, (parts) => parts.length > 1 && parts.some(moves));
}

/** People search for several words or in a search parameter. A page's address joins its words with hyphens. */
function areSearches(rests: readonly string[]): boolean {
  const isTyped = (rest: string): boolean =>
    /%20|\+/.test(rest) ||
    [...rest.matchAll(/([^?&=/]+)=/g)].some(([, name = '']) => kindOfParameter(name) === 'search');
  return rests.filter(isTyped).length > rests.length * LEAST_TYPED_SHARE;
}

/** A folder's name is only a hint: `/products/filters/` may sell filters. The URLs in it must show that it is endless. */
function showsEndless(
  kind: SpaceKind,
  groups: readonly UrlGroup[],
  rests: readonly string[],
  thisYear: number,
): boolean {
  if (kind === 'facet') return areCombinations(rests);
  if (kind === 'search') return areSearches(rests);
  // A folder of dates is a calendar if the dates go far into the future. Otherwise it is an archive.
  return kind === 'session' || groups.some(({ latestYear }) => latestYear > thisYear + 1);
}

function endlessFolders(
  spaces: Spaces,
  isLarge: (groups: readonly UrlGroup[]) => boolean,
  thisYear: number,
): Endless[] {
  const endless = [...spaces.groups.values()].filter((group) => group.endless);
  return [...groupBy(endless, ({ folder }) => folder)].flatMap(([path, groups]): Endless[] => {
    const { kind } = (groups[0] as UrlGroup).endless as EndlessFolder;
    const rests = [...(spaces.samples.get(path) ?? [])];
    return isLarge(groups) && !isOnAssets(groups) && showsEndless(kind, groups, rests, thisYear)
      ? [{ kind, path, groups }]
      : [];
  });
}

/** Returns the endless parameters and folders, the most crawled first. `thisYear` is the year in which the log ends. */
export function endlessIn(spaces: Spaces, thisYear: number): Endless[] {
  const isLarge = (groups: readonly UrlGroup[]): boolean =>
    hitsOf(groups) >= Math.max(FEWEST_HITS, spaces.hits * LEAST_SHARE) &&
    total(groups, ({ urls }) => urls) >= FEWEST_URLS;
  return [...endlessParameters(spaces, isLarge, thisYear), ...endlessFolders(spaces, isLarge, thisYear)].sort(
    (a, b) => hitsOf(b.groups) - hitsOf(a.groups),
  );
}
