// The stock server tries the public folder first, and serves it at the root whatever the base path is.

import { ROBOTS_PATH } from '../../matching/rule-set.ts';
import { pathIn } from '../../serving/lines.ts';
import { blocked, changed, placeOfFact, plainIn, provider } from '../../serving/providers.ts';
import type { Provider, ServingApp, Setup } from '../../serving/setup.ts';
import { viteFolders } from '../vite/config.ts';
import { routeModules, routerOption } from './modules.ts';

export async function readServing(app: ServingApp): Promise<Setup> {
  const { modules, isComplete } = await routeModules(app);
  const pathOf = (template: string): string => `/${template}`.replace(/\/+/g, '/').replace(/^\/\[\[\w+\]\]/, '');
  const sources = await app.sources('route');
  const routes = sources.flatMap((source): Provider | [] => {
    const paths = modules.filter(({ uri }) => uri === source.uri).map(({ template }) => pathOf(template));
    if (paths.includes(ROBOTS_PATH)) return source;
    const name = pathIn(app, source.uri);
    if (!isComplete)
      return {
        ...source,
        doubt: {
          text: `Robotsmith cannot follow all of the route config, so it does not know the address of ${name}.`,
        },
      };
    if (paths[0]) return { ...source, path: paths[0] };
    // Only a name with brackets is sure to be meant as a route. Another module may be imported by one.
    if (!name.includes('[')) return [];
    return blocked(source.uri, {
      code: 'not-served',
      text: `${name} is not among the routes, so ${app.name} never calls it.`,
      advice:
        'List it in routes.ts as route("robots.txt", …). With file routes, it must lie directly in the routes folder.',
    });
  });
  const unread = modules
    .filter(({ template, uri }) => pathOf(template) === ROBOTS_PATH && !sources.some((each) => each.uri === uri))
    .map(({ uri }) => provider(uri, 'It is the route for /robots.txt.', undefined, { isUnread: true }));
  const { publicDir } = await viteFolders(app);
  const ssr = await routerOption(app, 'ssr');
  const isStatic = ssr.state === 'known' && ssr.value === false;
  const doubt = {
    text: 'With ssr: false, the build has this route only if "prerender" lists it.',
    place: placeOfFact(ssr),
  };
  return {
    homes: publicDir === undefined ? [] : [publicDir],
    providers: [
      ...changed(await plainIn(app, publicDir), { ignoresBase: !isStatic }),
      ...changed([...routes, ...unread], isStatic ? { doubt } : {}),
    ],
    base: await routerOption(app, 'basename'),
    mayHaveMore: !isComplete,
    runsAs: isStatic ? 'files' : 'server',
  };
}
