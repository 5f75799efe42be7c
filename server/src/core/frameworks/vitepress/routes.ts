// https://vitepress.dev/guide/routing

import { recordOf, stringOf, stringsOf } from '../../project/data.ts';
import { asFarAsKnown, relyOn } from '../../project/fact.ts';
import { globTest } from '../../routes/globs.ts';
import type { Route } from '../../routes/route.ts';
import { type App, type AppRoutes, basePath, folderIn, originIn, unreadRoutes } from '../../routes/route-reader.ts';
import { routeOfFile } from '../../routes/static-files.ts';
import { vitepressOption } from './config.ts';

/** A pattern that is literal text, and then perhaps one parameter for all the rest, as in `en/:rest*`. */
const SIMPLE_PATTERN = /^([^:(*^]*)(:\w+(?:[*+]|\(\.\*\))?)?$/;

/** Returns undefined if a rule may apply that is not simple enough to follow. */
function rewritten(path: string, rules: readonly [string, unknown][]): string | undefined {
  for (const [from, to] of rules) {
    if (!path.startsWith(from.replace(/[:(*^].*/, ''))) continue;
    const [source, target] = [SIMPLE_PATTERN.exec(from), SIMPLE_PATTERN.exec(stringOf(to) ?? '(')];
    if (!source || !target) return undefined;
    const [, start = '', parameter = ''] = source;
    const rest = path.slice(start.length);
    const fits = parameter === '' ? rest === '' : /\W$/.test(parameter) || !rest.includes('/');
    if (fits) return target[1] + (target[2] ? rest : '');
  }
  return path;
}

export async function readRoutes(app: App): Promise<AppRoutes> {
  const option = (name: string): Promise<unknown> => vitepressOption(app, name).then(relyOn);
  const source = folderIn(app, await option('srcDir'));
  const site = {
    base: basePath(await option('base')),
    origin: originIn(asFarAsKnown(await vitepressOption(app, 'sitemap.hostname'))),
    served: folderIn(app, source, (await option('vite.publicDir')) ?? 'public'),
    bundles: `${basePath((await option('assetsDir')) ?? 'assets')}/`,
  };
  const missing = 'the rewrites in the VitePress config are more than Robotsmith follows';
  const rewrites = await vitepressOption(app, 'rewrites');
  if (rewrites.state === 'unknown') return unreadRoutes(missing, site);
  const rules = Object.entries(recordOf(relyOn(rewrites)));
  const isExcluded = globTest(['**/dist', '**/.*', 'public', ...stringsOf(await option('srcExclude'))]);
  const files = (await app.tree.filesBelow(source, (path) => isExcluded(path))).filter(({ path }) =>
    path.endsWith('.md'),
  );
  const isClean = (await option('cleanUrls')) === true;
  const placed = files.flatMap(({ path, uri }) => {
    const place = rewritten(path, rules);
    return place === undefined ? [] : { path: place.replace(/\.md$/, '.html'), uri };
  });
  const routes = placed
    .map(routeOfFile)
    .map((route): Route => (isClean ? { ...route, template: route.template.replace(/\.html$/, '') } : route));
  return {
    ...site,
    hasTrailingSlash: false,
    routes,
    layouts: [],
    missing: placed.length < files.length ? missing : undefined,
  };
}
