import { routeReaderFor } from '../../core/frameworks/readers.ts';
import type { TestUrl } from '../../core/matching/url.ts';
import { decodedPath } from '../../core/matching/url.ts';
import { needsOf } from '../../core/pages/site-page.ts';
import { KnownSite, type SiteFacts } from '../../core/routes/known-site.ts';
import type { KnownUrl } from '../../core/routes/known-url.ts';
import { escapedPath, isDynamic } from '../../core/routes/known-url.ts';
import { needOf } from '../../core/routes/needs.ts';
import { routeServing } from '../../core/routes/reach.ts';
import type { Route } from '../../core/routes/route.ts';
import { urlsOf } from '../../core/routes/route.ts';
import type { App, AppRoutes } from '../../core/routes/route-reader.ts';
import { isServed, urlOfFile } from '../../core/routes/static-files.ts';
import { layoutNeeds, previewNeeds, readPages, stemOf } from './read-pages.ts';
import type { SiteRequest } from './request.ts';
import { hostRedirects, isSitemap, listedUrls } from './served-files.ts';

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

/** A bundler such as Vite keeps the home page beside the folder that is served. */
async function plainRoutes({ tree }: App, served: string): Promise<AppRoutes> {
  const homes = served === '' ? [] : await tree.filesIn('', /^index\.html$/);
  const routes = homes.map(({ uri }): Route => ({ template: '', kind: 'page', source: uri }));
  return { base: '', hasTrailingSlash: false, served, routes, layouts: [] };
}

export async function readSite({ app, framework, served: usual, files, signal }: SiteRequest): Promise<SiteFacts> {
  const { tree } = app;
  const routed = await (framework && (await routeReaderFor(framework)))?.(app);
  const found = routed ?? (await plainRoutes(app, usual));
  const { base, served, bundles } = found;
  const plain = await tree.filesBelow(served, (path) => !isServed(path));
  const own = [...found.routes.flatMap((route) => urlsOf(route, found)), ...plain.map((file) => urlOfFile(file, base))];
  const built = (bundles ? ['js', 'css'] : []).map((ending): KnownUrl => {
    const path = `${escapedPath(`${base}${bundles}`)}*.${ending}`;
    return { path, label: path, kind: 'file' };
  });
  const listed = await listedUrls(own.filter(isSitemap), files, signal);
  const urls = withListed([...own, ...built], listed);
  const needs = [
    ...(found.needs ?? []),
    ...built.flatMap(({ path }) => needOf('asset', path, `${base}/`)),
    ...(await previewNeeds(tree, urls, base)),
    ...(await layoutNeeds(tree, found)),
    ...(await hostRedirects(tree, served)),
  ];
  const pages = await readPages(tree, urls, found);
  const all = [...needsOf(pages), ...needs];
  const homeCanonical = all.find(({ kind, from }) => kind === 'canonical' && stemOf(from) === base);
  const origins = [found.origin, listed[0]?.origin, homeCanonical?.origin].filter((origin) => origin !== undefined);
  const hasUnreadPages = usual !== '' || routed !== undefined || !all.some(({ kind }) => kind === 'asset');
  return {
    urls,
    readPages: pages,
    needs,
    base,
    origins,
    hasUnreadPages,
    hasFramework: routed !== undefined,
  };
}
