import { UserError } from '../../base/errors.ts';
import { detached } from '../../base/streams.ts';
import { isWebUrl } from '../../base/uris.ts';
import { LEISURELY, pacer } from '../../base/work.ts';
import type { TestUrl } from '../../core/matching/url.ts';
import { readUrl } from '../../core/matching/url.ts';
import type { ProjectTree, TreeFile } from '../../core/project/tree.ts';
import type { KnownUrl, Need, UrlKind } from '../../core/routes/known-url.ts';
import { escapedPath } from '../../core/routes/known-url.ts';
import { isRobotsFileName } from '../../core/syntax/file-names.ts';
import type { Files } from '../../io/interfaces.ts';
import { Origins, readSitemap } from '../urls/index.ts';
import { listOf, readData, recordOf } from './data.ts';
import { listedRedirects, redirectNeeds } from './framework.ts';

/** Hosts and tools keep these files beside the site's own, but no visitor requests them. */
const NOT_SERVED =
  /(?:^|\/)(?:\.(?!well-known$)[^/]*|_redirects|_headers|CNAME|package(?:-lock)?\.json|robotsmith\.json|vercel\.json|netlify\.toml)$/;
const ERROR_PAGE = /^(?:40[0-4]|50[0-4x])\.html?$/;
const SITEMAP_URL_LIMIT = 200_000;

/** A PHP file deep in the folders is usually included by a page, so it does not count as a page itself. */
function kindOf(path: string): UrlKind {
  const isPage = /\.x?html?$/i.test(path) || /^(?:[^/]+\.php|(?:[^/]+\/){1,2}index\.php)$/.test(path);
  return isPage && !ERROR_PAGE.test(path) ? 'page' : 'file';
}

export function isServed(path: string): boolean {
  return !NOT_SERVED.test(path) && !isRobotsFileName(path);
}

/** A folder's index page gets the path of the folder. */
export function urlOfFile({ path, uri }: TreeFile, base: string): KnownUrl {
  const label = `${base}/${path}`.replace(/\/index\.(?:html?|php)$/, '/');
  return { path: escapedPath(label), label, kind: kindOf(path), source: uri };
}

export function isSitemap({ kind, path }: KnownUrl): boolean {
  return kind === 'file' && /sitemap.*\.xml(?:\.gz)?$|\/sitemap\.txt$/i.test(path);
}

/** Returns the URLs in the project's own sitemaps. Only those with the most common origin, the site's own, are kept. */
export async function listedUrls(
  sitemaps: readonly KnownUrl[],
  files: Files,
  signal: AbortSignal | undefined,
): Promise<TestUrl[]> {
  const urls: TestUrl[] = [];
  const pause = signal && pacer(signal, LEISURELY);
  for (const { source = '', label } of sitemaps) {
    try {
      for await (const { kind, entries } of readSitemap(files.stream(source), label)) {
        if (kind !== 'urls' || urls.length > SITEMAP_URL_LIMIT) break;
        for (const { loc } of entries) {
          const url = isWebUrl(loc) && !/\{[{%]/.test(loc) ? readUrl(detached(loc)) : undefined;
          if (url) urls.push(url);
        }
        await pause?.();
      }
    } catch (error) {
      // A sitemap that cannot be read is skipped here. An audit reports it.
      if (!(error instanceof UserError)) throw error;
    }
  }
  const origins = new Origins();
  origins.add(urls);
  const [own] = origins.list();
  return urls.filter(({ origin }) => origin === own);
}

/** The redirects of Netlify, Cloudflare Pages and Vercel. */
export async function hostRedirects(tree: ProjectTree, served: string | undefined): Promise<Need[]> {
  const folders = [...new Set(['', served ?? ''])];
  const configs = await Promise.all(
    folders.map((folder) => tree.filesIn(folder, /^(?:_redirects|vercel\.json|netlify\.toml)$/)),
  );
  const needsIn = (text: string, { path }: TreeFile): Need[] => {
    if (path === 'vercel.json') return listedRedirects(readData(text, path).redirects);
    if (path === 'netlify.toml') {
      const rules = listOf(readData(text, path).redirects).map(recordOf);
      return rules.flatMap(({ from, to, status = 301, conditions }) =>
        /^30\d$/.test(String(status)) && !conditions ? redirectNeeds(from, to) : [],
      );
    }
    const lines = [...text.matchAll(/^[ \t]*(\/\S*)[ \t]+(\S+)(?:[ \t]+30\d!?)?[ \t]*$/gm)];
    return lines.flatMap(([, from, to]) => redirectNeeds(from, to));
  };
  return (await tree.read(configs.flat(), needsIn)).flat();
}
