// X-Robots-Tag in the configs of Next.js, Vercel, Netlify, Cloudflare and Firebase.

import picomatch from 'picomatch';
import { regExpText } from '../../base/plain-text.ts';
import { nameOfUri } from '../../base/uris.ts';
import type { SourceFile } from '../code/parse.ts';
import { directivesInHeader } from '../pages/directives.ts';
import { type Data, dataIn, listOf, recordOf, stringOf } from '../project/data.ts';
import { asFarAsKnown, type Place } from '../project/fact.ts';
import { codeOf, matchesIn, topOf } from '../serving/lines.ts';
import { parametersOf } from '../serving/patterns.ts';
import type { ServingApp } from '../serving/setup.ts';
import { doubting, NOTHING_SAID, type Statements, together } from './statements.ts';

const HEADER = /^x-robots-tag$/i;

export type HeaderRules = (path: string) => Statements;

interface Rule {
  readonly matches: (path: string) => boolean;
  /** Undefined if it is not known, and null if the rule removes the header. */
  readonly value: string | null | undefined;
  readonly place: Place;
}

/** The lines of a config that name the header, in order. Its parsers give no positions. */
function placesIn(file: SourceFile): Place[] {
  return matchesIn(file, /x-robots-tag/i).map(({ place }) => place);
}

/** If several rules match, the last one wins or all are sent. */
function applying(rules: readonly Rule[], combine: 'last' | 'all'): HeaderRules {
  return (path) => {
    const matching = rules.filter(({ matches }) => matches(path));
    const kept = matching.slice(matching.findLastIndex(({ value }) => value === null) + 1);
    return together(
      ...kept
        .slice(combine === 'last' ? -1 : 0)
        .map(({ value, place }) =>
          typeof value === 'string'
            ? { said: [{ directives: directivesInHeader(value), place }] }
            : doubting(`a rule in ${nameOfUri(place.uri)} sends X-Robots-Tag only in some cases`),
        ),
    );
  };
}

/** A rule with `has` is for another host or for some visitors. One for all hosts but one may or may not be for this site. */
function valueSentBy(rule: Data, value: unknown): Rule['value'] | false {
  const conditions = [rule.has, rule.missing].flatMap(listOf);
  const isForPreviews = listOf(rule.has).some((each) =>
    /vercel\\?\.app|netlify|staging|preview/.test(String(recordOf(each).value)),
  );
  if (isForPreviews) return false;
  return conditions.length > 0 ? undefined : stringOf(value);
}

/** Reads a list of `{ source, headers: [{ key, value }] }`, as Next.js, Vercel and Firebase take it. */
export function listedHeaders(list: unknown, file: SourceFile, matcher: (rule: Data) => Rule['matches']): HeaderRules {
  const found = listOf(list)
    .map(recordOf)
    .flatMap((rule) =>
      listOf(rule.headers)
        .map(recordOf)
        .flatMap(({ key, value }) => (HEADER.test(String(key)) ? { rule, value } : [])),
    );
  const places = placesIn(file);
  const rules = found.flatMap(({ rule, value }, at) => {
    const [own, place] = [
      valueSentBy(rule, value),
      (places.length === found.length ? places[at] : places[0]) ?? topOf(file.uri),
    ];
    return own === false ? [] : { matches: matcher(rule), value: own, place };
  });
  return applying(rules, 'last');
}

/** Netlify and Cloudflare write `*` for any text, and `:name` for one segment. */
function splatMatcher(pattern: string): Rule['matches'] {
  const parts = regExpText(pattern.replace(/(?<=.)\/$/, ''))
    .replace(/(?<=\/):\w+/g, '[^/]+')
    .replace(/(?:\\\*)+/g, '.*');
  // Each further star multiplies the time that a match can take, and the hosts allow only one.
  const expression = parts.split('.*').length <= 3 ? new RegExp(`^${parts}/?$`) : undefined;
  return (path) => expression?.test(path) ?? false;
}

/** A rule with a full address is for one host, which is usually not the site's own. */
function headersFile(file: SourceFile): HeaderRules {
  const rules: Rule[] = [];
  let pattern = '';
  for (const {
    groups: [start, removal, value],
    place,
  } of matchesIn(file, /^[ \t]*(?:((?:\/|https?:)\S*)|(!\s*)?x-robots-tag\s*:?(.*))/im)) {
    pattern = start ?? pattern;
    const [, host, path = pattern] = /^https?:\/\/([^/]*)(.*)/.exec(pattern) ?? [];
    if (start === undefined && !/\.(?:pages|workers)\.dev$/.test(host ?? ''))
      rules.push({ matches: splatMatcher(path), value: host ? undefined : removal ? null : value?.trim(), place });
  }
  return applying(rules, 'all');
}

const READERS: Readonly<Record<string, (data: Data, file: SourceFile) => HeaderRules>> = {
  'vercel.json': ({ headers, routes }, file) =>
    /x-robots-tag/i.test(JSON.stringify(routes ?? ''))
      ? () => doubting('"routes" in vercel.json sends X-Robots-Tag')
      : listedHeaders(
          headers,
          file,
          ({ source }) =>
            (path) =>
              parametersOf(String(source), path) !== undefined,
        ),
  'firebase.json': ({ hosting }, file) =>
    listOf(hosting).length > 1
      ? () => doubting('firebase.json has several sites')
      : listedHeaders(recordOf(listOf(hosting)[0]).headers, file, ({ source, regex }) => {
          const glob = regex ? undefined : picomatch(String(source).replace(/^(!?)\//, '$1') || '/', { dot: true });
          return (path) =>
            glob
              ? glob(path.slice(1) || '/') || (path === '/' && /^\/?\*\*$/.test(String(source)))
              : parametersOf(`(${regex})`, path) !== undefined;
        }),
  'netlify.toml': ({ headers }, file) => {
    const found = listOf(headers)
      .map(recordOf)
      .flatMap((rule) =>
        Object.entries(recordOf(rule.values)).flatMap(([key, value]) => (HEADER.test(key) ? { rule, value } : [])),
      );
    const places = placesIn(file);
    return applying(
      found.map(({ rule, value }, at) => ({
        matches: splatMatcher(String(rule.for)),
        value: stringOf(value),
        place: places[at] ?? topOf(file.uri),
      })),
      'all',
    );
  },
};

export interface HostHeaders {
  readonly of: HeaderRules;
  /** The configs that were understood. */
  readonly files: readonly string[];
}

/** `isStatic` is false if a server renders the pages, because Netlify and Cloudflare then add no headers to them. */
export async function hostHeaders(app: ServingApp, isStatic: boolean): Promise<HostHeaders> {
  const paths = [...Object.keys(READERS), `${app.staticFolder || '.'}/_headers`];
  const all = (await Promise.all(paths.map((path) => app.fileAt(path)))).flatMap((file) => file ?? []);
  const files = all.filter((file) => /x-robots-tag/i.test(codeOf(file)));
  const hosts = new Set(all.map(({ uri }) => nameOfUri(uri).replace('_headers', 'netlify.toml')));
  const readers = files.map((file): HeaderRules => {
    const name = nameOfUri(file.uri);
    const data = name === '_headers' ? {} : asFarAsKnown(dataIn(file.text, { uri: file.uri, path: name }));
    if (!data) return () => doubting(`${name} has a syntax error`);
    const rules = READERS[name]?.(data, file) ?? headersFile(file);
    const doubt =
      hosts.size > 1
        ? 'the project has configs for several hosts'
        : isStatic || name === 'vercel.json'
          ? undefined
          : `${name} applies only to pages that are built as files`;
    return (path) => {
      const found = rules(path);
      return doubt && found.said.length > 0 ? doubting(doubt) : found;
    };
  });
  return {
    of: (path) => together(NOTHING_SAID, ...readers.map((read) => read(path))),
    files: files.map(({ uri }) => uri),
  };
}
