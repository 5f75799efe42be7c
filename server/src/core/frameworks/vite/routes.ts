// https://vite.dev/guide/build#multi-page-app

import { joinUri } from '../../../base/uris.ts';
import { recordOf, stringOf, stringsOf } from '../../project/data.ts';
import { asFarAsKnown, FactUnknown, relyOn } from '../../project/fact.ts';
import type { Route } from '../../routes/route.ts';
import { type App, type AppRoutes, basePath, folderIn, unreadRoutes } from '../../routes/route-reader.ts';
import { routeOfFile } from '../../routes/static-files.ts';
import { viteFolders, viteOption } from './config.ts';

const ROUTERS = [
  'react-router',
  'react-router-dom',
  '@tanstack/react-router',
  'vue-router',
  '@solidjs/router',
  'wouter',
];

/** Vite builds only the HTML files that are its inputs. Any other one is a template, or is not used. */
async function entryRoutes(app: App, root: string): Promise<{ routes: Route[]; isWhole: boolean }> {
  const facts = await Promise.all(
    ['rolldownOptions', 'rollupOptions'].map((name) => viteOption(app, `vite.build.${name}.input`)),
  );
  const fact = facts.find(({ state }) => state !== 'absent');
  const input = fact ? asFarAsKnown(fact) : 'index.html';
  const start = root === '' ? '' : `${root}/`;
  const routes: Route[] = [];
  for (const name of [...stringsOf(input), ...stringsOf(Object.values(recordOf(input)))]) {
    for (const path of new Set([folderIn(app, root, name), folderIn(app, name)])) {
      const isPage = path.endsWith('.html') && path.startsWith(start) && !path.startsWith('..');
      if (isPage && (await app.fileAt(path)))
        routes.push(routeOfFile({ path: path.slice(start.length), uri: joinUri(app.tree.root, path) }));
    }
  }
  return { routes, isWhole: fact?.state !== 'unknown' };
}

async function builtRoutes(app: App): Promise<AppRoutes> {
  const { root, publicDir } = await viteFolders(app);
  const { routes, isWhole } = await entryRoutes(app, root);
  const hasRouter = routes.length <= 1 || ROUTERS.some((name) => asFarAsKnown(app.dependencies(name)));
  const assets = stringOf(relyOn(await viteOption(app, 'vite.build.assetsDir'))) ?? 'assets';
  return {
    base: basePath(relyOn(await viteOption(app, 'vite.base'))),
    hasTrailingSlash: false,
    routes,
    served: publicDir,
    bundles: routes.length > 0 ? `${basePath(assets)}/` : undefined,
    layouts: [],
    missing: !isWhole
      ? 'the inputs in the Vite config are known only when the code runs'
      : hasRouter
        ? 'a single-page app makes its pages in code, which Robotsmith does not follow'
        : undefined,
  };
}

export async function readRoutes(app: App): Promise<AppRoutes> {
  try {
    return await builtRoutes(app);
  } catch (error) {
    // Most Vite projects have one known page at best, so a config that cannot be followed is not worth a finding.
    if (error instanceof FactUnknown) return unreadRoutes(error.message);
    throw error;
  }
}
