import { groupBy } from '../../base/collections.ts';
import type { SourceFile } from '../../core/code/parse.ts';
import { readPage, tagsOf } from '../../core/pages/page.ts';
import { HEADERS_UNREAD, type SitePage } from '../../core/pages/site-page.ts';
import { unknownFact } from '../../core/project/fact.ts';
import type { ProjectTree } from '../../core/project/tree.ts';
import type { KnownUrl, Need } from '../../core/routes/known-url.ts';
import {
  drawsPreviews,
  mayDrawPreviews,
  needOf,
  needsInHtml,
  needsInMarkup,
  withoutComments,
} from '../../core/routes/needs.ts';
import { urlsOf } from '../../core/routes/route.ts';
import type { AppRoutes } from '../../core/routes/route-reader.ts';

/**
 * At most this many pages, the shallowest first, and this many layouts are read for their needs. An audit reads all.
 */
export const FILES_READ = 300;
const CODE = /\.(?:[cm]?[jt]sx?|astro|vue|svelte|php)$/;

/** Two spellings of one page, such as `/about.html` and `/about/`, have the same stem. */
export function stemOf(path: string): string {
  return path.replace(/(?:\.html?|\/)$/, '');
}

/** Gives the files of these URLs one by one, each with the first URL that it makes. */
async function* filesOf(tree: ProjectTree, urls: readonly KnownUrl[]): AsyncIterable<[SourceFile, string]> {
  const depthOf = ({ path }: KnownUrl): number => path.replace(/\/$/, '').split('/').length;
  const firsts = [...groupBy(urls, ({ source }) => source).values()].map(([url]) => url as KnownUrl);
  const chosen = firsts.sort((a, b) => depthOf(a) - depthOf(b)).slice(0, FILES_READ);
  for await (const [text, { uri, path }] of tree.texts(chosen.map(({ source = '', path }) => ({ uri: source, path }))))
    yield [{ uri, text }, path];
}

async function pageOf(file: SourceFile, path: string, { base, headOf }: AppRoutes): Promise<SitePage> {
  const isTemplate = CODE.test(file.uri) || file.text.startsWith('---');
  const page = readPage(new TextEncoder().encode(isTemplate ? withoutComments(file.text) : file.text));
  const head = await headOf?.(file, path);
  return {
    path,
    source: file.uri,
    needs: [
      ...needsInHtml(page, file, path, !isTemplate && stemOf(path) === base),
      ...(isTemplate ? needsInMarkup(file, path) : []),
      ...(head?.needs ?? []),
    ],
    tags: head?.tags ?? (isTemplate ? unknownFact('the page is built from a template') : tagsOf(page, file.uri)),
    headers: unknownFact(HEADERS_UNREAD),
  };
}

export async function readPages(tree: ProjectTree, urls: readonly KnownUrl[], app: AppRoutes): Promise<SitePage[]> {
  const pages: SitePage[] = [];
  const readable = urls.filter(
    ({ kind, source = '' }) => kind === 'page' && (CODE.test(source) || /\.html?$/.test(source)),
  );
  for await (const [file, path] of filesOf(tree, readable)) pages.push(await pageOf(file, path, app));
  return pages;
}

/** The handlers that draw preview images. */
export async function previewNeeds(tree: ProjectTree, urls: readonly KnownUrl[], base: string): Promise<Need[]> {
  const needs: Need[] = [];
  for await (const [{ text }, path] of filesOf(
    tree,
    urls.filter(({ kind, path }) => kind === 'handler' && mayDrawPreviews(path)),
  ))
    if (drawsPreviews(path, text)) needs.push(...needOf('og:image', path, `${base}/`));
  return needs;
}

/** A layout's canonical link and redirect are ignored: they belong to the page that it wraps, which is unknown here. */
export async function layoutNeeds(tree: ProjectTree, app: AppRoutes): Promise<Need[]> {
  const needs: Need[] = [];
  for await (const [text, { uri, template = '' }] of tree.texts(app.layouts.slice(0, FILES_READ))) {
    const from = urlsOf({ template, kind: 'page', source: uri }, app)[0]?.path ?? '/';
    needs.push(...needsInMarkup({ uri, text }, from), ...((await app.headOf?.({ uri, text }, from))?.needs ?? []));
  }
  return needs.filter(({ kind }) => kind !== 'canonical' && kind !== 'redirect');
}
