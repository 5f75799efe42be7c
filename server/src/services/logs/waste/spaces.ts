import { entry } from '../../../base/collections.ts';
import { detached } from '../../../base/streams.ts';
import type { Sum } from '../counters.ts';
import { type EndlessFolder, endlessFolderOf } from './kinds.ts';

const GROUPS_KEPT = 30_000;
const NAMES_KEPT = 2000;
export const VALUES_KEPT = 200;
const LONGEST_NAME = 60;
const MOST_PARAMETERS = 30;
const LONGEST_FOLDER = 200;
const CODE = /\.(?:css|m?js|woff2?|ttf|map)$|\/(?:css|js|styles?|scripts?)\.php$|^\/_(?:next|nuxt|astro)\//i;
const MEDIA = /\.(?:png|jpe?g|gif|svg|webp|avif|ico|mp4|webm)$/i;

/** The requests in one folder that have the same parameters. */
export interface UrlGroup extends Sum {
  readonly folder: string;
  readonly endless: EndlessFolder | undefined;
  /** The names of the parameters, sorted. */
  readonly parameters: readonly string[];
  /** `code` is a file that is needed to render a page: a style sheet, a script or a font. */
  readonly content: 'page' | 'code' | 'media';
  /** The number of URLs. A URL that several crawlers request counts once for each crawler. */
  urls: number;
  latestYear: number;
  example: string;
}

/** Groups crawlers' requests by folder and by parameters, in bounded memory. */
export class Spaces {
  readonly groups = new Map<string, UrlGroup>();
  /** Some of the values that each parameter has. */
  readonly values = new Map<string, Set<string>>();
  /** For each folder that may be endless, some of the URLs in it, without the folder's own path. */
  readonly samples = new Map<string, Set<string>>();
  hits = 0;
  /** False once a group has been dropped because the limit on groups was reached. */
  isExact = true;

  add(url: string, { hits, bytes }: Sum): void {
    this.hits += hits;
    const mark = url.indexOf('?');
    const path = mark < 0 ? url : url.slice(0, mark);
    const parameters = mark < 0 ? [] : this.parametersIn(url.slice(mark + 1));
    const endless = endlessFolderOf(url);
    const folder = endless?.folder ?? path.slice(0, path.indexOf('/', 1) + 1);
    const content = CODE.test(path) ? 'code' : MEDIA.test(path) ? 'media' : 'page';
    const group = this.groupFor(folder.length > LONGEST_FOLDER ? '' : folder, endless, parameters, content);
    if (!group) return;
    group.hits += hits;
    group.bytes += bytes;
    group.urls++;
    group.latestYear = Math.max(group.latestYear, endless?.year ?? 0);
    group.example ||= detached(url.slice(0, 300));
    if (group.endless) this.keepSample(group.folder, url);
  }

  private keepSample(folder: string, url: string): void {
    const sample =
      this.samples.size < NAMES_KEPT ? entry(this.samples, folder, () => new Set()) : this.samples.get(folder);
    const rest = url.slice(folder.length, folder.length + LONGEST_FOLDER);
    if (sample && sample.size < VALUES_KEPT && !sample.has(rest)) sample.add(detached(rest));
  }

  private groupFor(
    folder: string,
    endless: EndlessFolder | undefined,
    parameters: readonly string[],
    content: UrlGroup['content'],
  ): UrlGroup | undefined {
    const isPlainPage = content === 'page' && !endless && parameters.length === 0;
    const key = isPlainPage ? folder : `${content} ${endless?.kind} ${folder} ${parameters.join('&')}`;
    const known = this.groups.get(key);
    if (known) return known;
    // A site may have a top folder for each page. Once half of the limit is used, new folders are counted as one.
    if (this.groups.size >= GROUPS_KEPT / 2 && folder !== '' && !endless)
      return this.groupFor('', undefined, parameters, content);
    if (this.groups.size >= GROUPS_KEPT) {
      this.isExact = false;
      return undefined;
    }
    const own = detached(folder);
    const group: UrlGroup = {
      folder: own,
      endless: endless && own !== '' ? { ...endless, folder: own } : undefined,
      parameters: parameters.map(detached),
      content,
      ...{ hits: 0, bytes: 0, urls: 0, latestYear: 0, example: '' },
    };
    this.groups.set(detached(key), group);
    return group;
  }

  /** A parameter without an equals sign is ignored, because a rule for a parameter needs that sign to match. */
  private parametersIn(query: string): string[] {
    const names: string[] = [];
    for (const pair of query.split('&', MOST_PARAMETERS)) {
      const end = pair.indexOf('=');
      const name = pair.slice(0, end);
      if (end < 1 || end > LONGEST_NAME || names.includes(name)) continue;
      names.push(name);
      const values = this.values.get(name) ?? this.startValues(name);
      if (values && values.size < VALUES_KEPT) {
        const value = pair.slice(end + 1, end + 1 + LONGEST_NAME);
        if (!values.has(value)) values.add(detached(value));
      }
    }
    return names.sort();
  }

  private startValues(name: string): Set<string> | undefined {
    return this.values.size < NAMES_KEPT ? entry(this.values, detached(name), () => new Set()) : undefined;
  }
}
