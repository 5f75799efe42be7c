import { derived } from '../../base/derived.ts';
import type { Survey } from '../site/survey.ts';
import { KnownSite } from './known-site.ts';
import type { KnownUrl, Need } from './known-url.ts';
import { localesAmong } from './words.ts';

const FILE_ENDING = /\.(?!(?:x?html?|php|aspx?|jsp)$)\w{2,5}$/i;

/**
 * Returns the folder that contains all the pages, if there is one. It is the base path of a site such as a project site
 * on GitHub Pages.
 */
function sharedFolder(paths: readonly string[]): string {
  const folders = new Set(paths.filter((path) => path !== '/').map((path) => /^\/[^/]+(?=\/)/.exec(path)?.[0] ?? ''));
  const [only = ''] = folders;
  return folders.size === 1 && paths.includes(`${only}/`) && localesAmong(new Set([only.slice(1)])).size === 0
    ? only
    : '';
}

/**
 * The URLs that an audit found on a site. A page that was never read, such as a blocked one, is known from the links to
 * it.
 */
export const surveyedSite = derived(({ pages, sitemaps, linked, redirects, pageAt }: Survey): KnownSite => {
  const read = pages.filter(({ isErrorPage }) => !isErrorPage);
  const unread = [...linked, ...sitemaps.flatMap(({ paths }) => paths)].filter(
    (path) => !pageAt(path) && !redirects.has(path),
  );
  const sources = new Map<string, string | undefined>(read.map(({ path, source }) => [path, source]));
  for (const path of unread) sources.set(path, undefined);
  const urls = [...sources]
    .filter(([path]) => !/[?*]/.test(path))
    .map(([path, source]): KnownUrl => ({ path, label: path, kind: FILE_ENDING.test(path) ? 'file' : 'page', source }));
  const needs = [...[...redirects].map(([from, path]): Need => ({ kind: 'redirect', from, path }))];
  return new KnownSite({
    urls,
    readPages: read,
    needs,
    base: sharedFolder(urls.filter(({ kind }) => kind === 'page').map(({ path }) => path)),
  });
});
