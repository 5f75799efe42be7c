import { relyOn } from '../../project/fact.ts';
import type { Route } from '../../routes/route.ts';
import { type App, type AppRoutes, basePath } from '../../routes/route-reader.ts';
import { routeModules, routerOption } from './modules.ts';

export async function readRoutes(app: App): Promise<AppRoutes> {
  const { tree } = app;
  const { folder, modules: all } = await routeModules(app);
  const modules = all.filter(({ template }) => !template.endsWith('robots.txt'));
  // A module without a component is a resource route.
  const routes = await tree.read(modules, (text, { template, uri: source }): Route => {
    const isPage =
      /\.mdx?$/.test(source) ||
      /\bexport\s+default\b|\bas\s+default\b|\{\s*default\b/.test(text) ||
      template.replaceAll('/', '') === '';
    return { template, kind: isPage ? 'page' : 'handler', source };
  });
  return {
    base: basePath(relyOn(await routerOption(app, 'basename'))),
    hasTrailingSlash: false,
    routes,
    served: 'public',
    bundles: (await tree.filesIn('', /^vite\.config\./)).length > 0 ? '/assets/' : '/build/',
    layouts: await tree.filesIn(folder, /^root\./),
  };
}
