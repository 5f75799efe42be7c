// https://www.gatsbyjs.com/docs/reference/routing/creating-routes/

import { asFarAsKnown, relyOn } from '../../project/fact.ts';
import type { Route } from '../../routes/route.ts';
import {
  type App,
  type AppRoutes,
  basePath,
  headComponents,
  originIn,
  templateOfFile,
} from '../../routes/route-reader.ts';

const CONFIG = 'gatsby-config';
/** Gatsby makes no page of a partial, a template, a test or a file of types. */
const NO_PAGE = /(?:^|\/)(?:[_.]|template-)[^/]*$|\.(?:d|test|spec)\.\w+$/;

/** `{Post.slug}` stands for a field of each node, and `[...]` for the rest of the path. */
function templateOf(path: string): string {
  return templateOfFile(path)
    .replace(/\{[^{}]*?(\w+)\)?\}/g, '[$1]')
    .replace('[...]', '[[...rest]]');
}

export async function readRoutes(app: App): Promise<AppRoutes> {
  const { tree } = app;
  const ending = asFarAsKnown(app.dependencies('gatsby-plugin-mdx')) ? /\.(?:[jt]sx?|mdx)$/ : /\.[jt]sx?$/;
  const files = (await tree.filesBelow('src/pages', (path) => NO_PAGE.test(path))).filter(
    ({ path }) => ending.test(path) && !/^(?:404|500)\./.test(path),
  );
  // A build ignores `pathPrefix`, unless it is told to use it.
  const isPrefixed = /--prefix-paths|PREFIX_PATHS/.test((await app.fileAt('package.json'))?.text ?? '');
  const [hooks] = await tree.filesIn('', /^gatsby-node\./);
  return {
    base: isPrefixed ? basePath(relyOn(await app.option(CONFIG, 'pathPrefix'))) : '',
    hasTrailingSlash: asFarAsKnown(await app.option(CONFIG, 'trailingSlash')) !== 'never',
    origin: originIn(asFarAsKnown(await app.option(CONFIG, 'siteMetadata.siteUrl'))),
    routes: files.map(({ path, uri }): Route => ({ template: templateOf(path), kind: 'page', source: uri })),
    served: 'static',
    layouts: await headComponents(app, 'src/components'),
    missing: /\b(?:createPages?|onCreatePage)\b/.test(await tree.text(hooks?.uri))
      ? `${hooks?.path} makes pages in the build`
      : undefined,
  };
}
