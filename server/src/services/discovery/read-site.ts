import { groupBy } from '../../base/collections.ts';
import { Snapshot } from '../../core/code/snapshot.ts';
import type { TestUrl } from '../../core/matching/url.ts';
import { decodedPath } from '../../core/matching/url.ts';
import { repositoryOf } from '../../core/project/git-ignore.ts';
import { ProjectTree } from '../../core/project/tree.ts';
import { KnownSite } from '../../core/routes/known-site.ts';
import type { KnownUrl, Need } from '../../core/routes/known-url.ts';
import { escapedPath, isDynamic } from '../../core/routes/known-url.ts';
import { routeServing } from '../../core/routes/reach.ts';
import type { Route } from '../../core/routes/route.ts';
import { urlsOf } from '../../core/routes/route.ts';
import type { Files } from '../../io/interfaces.ts';
import type { App, AppRoutes } from './framework.ts';
import type { Home } from './locate.ts';
import { drawsPreviews, mayDrawPreviews, needOf, needsInCode, needsInHtml } from './needs.ts';
import { hostRedirects, isServed, isSitemap, listedUrls, urlOfFile } from './served-files.ts';

/**
 * At most this many pages, the shallowest first, and this many layouts are read for their needs. An audit reads all.
 */
const FILES_READ = 300;
const CODE = /\.(?:[cm]?[jt]sx?|astro|vue|svelte|php)$/;

/** Two spellings of one page, such as `/about.html` and `/about/`, have the same stem. */
function stemOf(path: string): string {
  return path.replace(/(?:\.html?|\/)$/, '');
}

/** Adds the sitemap's URLs. They include pages generated from data, and show how the host spells an HTML file's URL. */
function withListed(own: readonly KnownUrl[], listed: readonly TestUrl[]): KnownUrl[] {
  const byPath = new Map<string, KnownUrl>();
  for (const url of own) {
    const earlier = byPath.get(url.path);
    // Prefer the page, because a catch-all handler also matches the path of the page above it.
    if (!earlier || (earlier.kind === 'handler' && url.kind === 'page')) byPath.set(url.path, url);
  }
  const byStem = new Map([...byPath.values()].map((url) => [stemOf(url.path), url]));
  const routes = new KnownSite({ urls: own.filter(isDynamic) });
  for (const { path } of listed.filter((url) => !url.path.includes('*'))) {
    const known = byPath.get(path) ?? byStem.get(stemOf(path));
    if (known && !/\.html?$/.test(known.path)) {
      byPath.set(known.path, { ...known, isListed: true });
      continue;
    }
    if (known) byPath.delete(known.path);
    const source = (known ?? routeServing(routes, path))?.source;
    byPath.set(path, { path, label: decodedPath(path), kind: 'page', source, isListed: true });
  }
  return [...byPath.values()];
}

async function needsOfPages(tree: ProjectTree, urls: readonly KnownUrl[], base: string): Promise<Need[]> {
  const isRead = ({ kind, path, source = '' }: KnownUrl): boolean =>
    kind === 'page' ? CODE.test(source) || /\.html?$/.test(source) : kind === 'handler' && mayDrawPreviews(path);
  const depthOf = ({ path }: KnownUrl): number => path.replace(/\/$/, '').split('/').length;
  const files = [...groupBy(urls.filter(isRead), ({ source }) => source as string)]
    .map(([uri, [url]]) => ({ uri, url: url as KnownUrl }))
    .sort((a, b) => depthOf(a.url) - depthOf(b.url));
  const found = await tree.read(files.slice(0, FILES_READ), (text, { uri, url: { kind, path } }) => {
    if (kind === 'handler') return drawsPreviews(path, text) ? needOf('og:image', path, `${base}/`) : [];
    const isTemplate = CODE.test(uri) || text.startsWith('---');
    return [
      ...needsInHtml(text, path, !isTemplate && stemOf(path) === base),
      ...(isTemplate ? needsInCode(text, path) : []),
    ];
  });
  return found.flat();
}

/** A layout's canonical link and redirect are ignored: they belong to the page that it wraps, which is unknown here. */
async function needsOfLayouts(tree: ProjectTree, app: AppRoutes): Promise<Need[]> {
  const found = await tree.read(app.layouts.slice(0, FILES_READ), (text, { uri, template = '' }) =>
    needsInCode(text, urlsOf({ template, kind: 'page', source: uri }, app)[0]?.path ?? '/'),
  );
  return found.flat().filter(({ kind }) => kind !== 'canonical' && kind !== 'redirect');
}

/** A bundler such as Vite keeps the home page beside the folder that is served. */
async function plainRoutes({ tree }: App, served: string): Promise<AppRoutes> {
  const homes = served === '' ? [] : await tree.filesIn('', /^index\.html$/);
  const routes = homes.map(({ uri }): Route => ({ template: '', kind: 'page', source: uri }));
  return { base: '', hasTrailingSlash: false, served, routes, layouts: [] };
}

async function appAt(home: Home, { files, env, signal }: SiteRequest): Promise<App> {
  const folders = { root: home.root, top: (await repositoryOf(home.root, files)) ?? home.root };
  const snapshot = new Snapshot(files);
  // A variable that the project file does not define is treated as unset, as it is in a plain build.
  const environment = { values: env, isComplete: true };
  return {
    tree: new ProjectTree(home.root, files, signal),
    dependencies: home.dependencies,
    option: async (file, option, packages) =>
      (await import('../../core/code/config.ts')).readOption(
        { file, option, packages },
        folders,
        snapshot,
        environment,
      ),
  };
}

export interface SiteRequest {
  readonly files: Files;
  /** The environment variables of a production build. */
  readonly env: Readonly<Record<string, string>>;
  /** If a signal is given, reading also pauses often, so that a server can answer other requests. */
  readonly signal?: AbortSignal;
}

export async function readApplication(home: Home, request: SiteRequest): Promise<KnownSite> {
  const app = await appAt(home, request);
  const { tree } = app;
  const framework = await (await home.loadReader?.())?.readRoutes(app);
  const found = framework ?? (await plainRoutes(app, home.served));
  const { base, served, bundles } = found;
  const files = await tree.filesBelow(served, (path) => !isServed(path));
  const own = [...found.routes.flatMap((route) => urlsOf(route, found)), ...files.map((file) => urlOfFile(file, base))];
  const built = (bundles ? ['js', 'css'] : []).map((ending): KnownUrl => {
    const path = `${escapedPath(`${base}${bundles}`)}*.${ending}`;
    return { path, label: path, kind: 'file' };
  });
  const listed = await listedUrls(own.filter(isSitemap), request.files, request.signal);
  const urls = withListed([...own, ...built], listed);
  const needs = [
    ...(found.needs ?? []),
    ...built.flatMap(({ path }) => needOf('asset', path, `${base}/`)),
    ...(await needsOfPages(tree, urls, base)),
    ...(await needsOfLayouts(tree, found)),
    ...(await hostRedirects(tree, served)),
  ];
  const homeCanonical = needs.find(({ kind, from }) => kind === 'canonical' && stemOf(from) === base);
  const origins = [found.origin, listed[0]?.origin, homeCanonical?.origin].filter((origin) => origin !== undefined);
  const hasUnreadPages = home.served !== '' || framework !== undefined || !needs.some(({ kind }) => kind === 'asset');
  return new KnownSite({ urls, needs, base, origins, hasUnreadPages, hasFramework: framework !== undefined });
}
