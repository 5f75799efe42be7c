import type { TreeFile } from '../project/tree.ts';
import { isRobotsFileName } from '../syntax/file-names.ts';
import { escapedPath, type KnownUrl, type UrlKind } from './known-url.ts';
import type { Route } from './route.ts';

/** Hosts and tools keep these files beside the site's own, but no visitor requests them. */
const NOT_SERVED =
  /(?:^|\/)(?:\.(?!well-known$)[^/]*|_redirects|_headers|CNAME|package(?:-lock)?\.json|robotsmith\.json|vercel\.json|netlify\.toml)$/;
/** Error pages, and the files that prove to a search engine who owns the site. */
const NO_PAGE =
  /^(?:40[0-6]|410|422|429|50[0-4x]|406-unsupported-browser|google[\da-f]{16}|yandex_[\da-f]{16})\.html?$/;

/** A PHP file deep in the folders is usually included by a page, so it does not count as a page itself. */
function kindOf(path: string): UrlKind {
  const isPage = /\.x?html?$/i.test(path) || /^(?:[^/]+\.php|(?:[^/]+\/){1,2}index\.php)$/.test(path);
  return isPage && !NO_PAGE.test(path) ? 'page' : 'file';
}

export function isServed(path: string): boolean {
  return !NOT_SERVED.test(path) && !isRobotsFileName(path);
}

/** A folder's index page gets the path of the folder. */
export function urlOfFile({ path, uri }: TreeFile, base: string): KnownUrl {
  const label = `${base}/${path}`.replace(/\/index\.(?:html?|php)$/, '/');
  return { path: escapedPath(label), label, kind: kindOf(path), source: uri };
}

/** The route of a file that a build writes. `path` is its place in the output. */
export function routeOfFile(file: TreeFile): Route {
  const { label, kind } = urlOfFile(file, '');
  return { template: label, kind, source: file.uri, hasTrailingSlash: label.endsWith('/') };
}
