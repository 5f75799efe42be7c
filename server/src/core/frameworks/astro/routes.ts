import { recordOf, stringOf } from '../../project/data.ts';
import { asFarAsKnown, relyOn } from '../../project/fact.ts';
import type { TreeFile } from '../../project/tree.ts';
import type { Route } from '../../routes/route.ts';
import type { App, AppRoutes } from '../../routes/route-reader.ts';
import {
  basePath,
  headComponents,
  originIn,
  redirectNeeds,
  templateOfFile,
  withOptionalRest,
} from '../../routes/route-reader.ts';

// https://docs.astro.build/en/guides/routing/

const CONFIG = 'astro.config';

/**
 * Names that start with `_` are filtered out earlier. A script is an endpoint, and its name includes the extension of
 * the file that it generates.
 */
function routeOf({ path, uri: source }: TreeFile): Route[] {
  const template = withOptionalRest(templateOfFile(path));
  if (/^(?:404|500)$/.test(template)) return [];
  if (/\.(?:astro|mdx?|markdown|mdoc|html)$/.test(path)) return [{ template, kind: 'page', source }];
  return /\.[cm]?[jt]s$/.test(path) && template !== 'robots.txt' ? [{ template, kind: 'handler', source }] : [];
}

export async function readRoutes(app: App): Promise<AppRoutes> {
  const { tree, dependencies } = app;
  const option = (name: string): Promise<unknown> => app.option(CONFIG, name).then(relyOn);
  const addition = (name: string): Promise<unknown> => app.option(CONFIG, name).then(asFarAsKnown);
  const src = stringOf(await option('srcDir')) ?? 'src';
  const isPrivate = (path: string): boolean => /(?:^|\/)[_.][^/]*$/.test(path) && !path.endsWith('.well-known');
  const pages = await tree.filesBelow(`${src}/pages`, isPrivate);
  const docs = asFarAsKnown(dependencies('@astrojs/starlight'))
    ? await tree.filesBelow(`${src}/content/docs`, isPrivate)
    : [];
  const [base, slash] = [basePath(await option('base')), await option('trailingSlash')];
  const redirects = Object.entries(recordOf(await addition('redirects')));
  return {
    base,
    // By default a page is built as a folder's index.html, and the sitemap lists it with a trailing slash.
    hasTrailingSlash: slash === 'always' || (slash !== 'never' && (await option('build.format')) !== 'file'),
    origin: originIn(await addition('site')),
    routes: [...pages, ...docs.map(({ path, uri }) => ({ path: path.toLowerCase(), uri }))].flatMap(routeOf),
    served: stringOf(await option('publicDir')) ?? 'public',
    bundles: `/${stringOf(await option('build.assets')) ?? '_astro'}/`,
    needs: redirects.flatMap(([from, to]) => redirectNeeds(base + from, recordOf(to).destination ?? to)),
    layouts: [...(await tree.filesBelow(`${src}/layouts`)), ...(await headComponents(app, `${src}/components`))],
  };
}
