import { stringOf } from '../../project/data.ts';
import { relyOn } from '../../project/fact.ts';
import type { Route } from '../../routes/route.ts';
import type { App, AppRoutes } from '../../routes/route-reader.ts';
import { basePath, headComponents, withOptionalRest, withoutRouteGroups } from '../../routes/route-reader.ts';
import { kitOption } from './config.ts';

// https://svelte.dev/docs/kit/advanced-routing

const ROUTE_FILE = /(?:^|\/)\+(page|layout|server)(?:@[^/.]*)?(?:\.server)?\.\w+$/;

function folderOf(path: string): string {
  return path.replace(/[^/]*$/, '');
}

/** Removes a parameter's matcher, and decodes an escape such as `[x+2e]`. */
function templateOfFolder(folder: string): string {
  const spelt = folder.replace(/\[[xu]\+([\da-f]{2,4})\]/gi, (_, code) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );
  return withOptionalRest(withoutRouteGroups(spelt).replace(/=\w+(?=\])/g, ''));
}

export async function readRoutes(app: App): Promise<AppRoutes> {
  const { tree } = app;
  const option = async (name: string): Promise<string | undefined> => stringOf(relyOn(await kitOption(app, name)));
  const files = (await tree.filesBelow((await option('files.routes')) ?? 'src/routes')).flatMap((file) => {
    const role = ROUTE_FILE.exec(file.path)?.[1];
    return role ? [{ ...file, role, folder: folderOf(file.path) }] : [];
  });
  const scripts = files.filter(({ path, role }) => role !== 'server' && /\.[jt]s$/.test(path));
  const settings = await tree.read(scripts, (text, { role, folder }) => {
    const setting = /\bconst\s+trailingSlash\b[^=]*=\s*['"](\w+)/.exec(text)?.[1];
    return setting ? [[`${role} ${folder}`, setting] as const] : [];
  });
  const slashes = new Map(settings.flat());
  const inherited = (folder: string): string | undefined =>
    slashes.get(`layout ${folder}`) ?? (folder === '' ? undefined : inherited(folderOf(folder.slice(0, -1))));
  const routes = files
    .filter(({ role, folder }) => role !== 'layout' && !folder.endsWith('robots.txt/'))
    .map(({ role, folder, uri: source }): Route => {
      const hasTrailingSlash = role === 'page' && (slashes.get(`page ${folder}`) ?? inherited(folder)) === 'always';
      return {
        template: templateOfFolder(folder),
        kind: role === 'page' ? 'page' : 'handler',
        source,
        hasTrailingSlash,
      };
    });
  return {
    base: basePath(await option('paths.base')),
    hasTrailingSlash: false,
    // Sort a page's markup before its scripts, so that a link to the page opens the markup.
    routes: routes.sort((a, b) => Number(b.source.endsWith('.svelte')) - Number(a.source.endsWith('.svelte'))),
    served: (await option('files.assets')) ?? 'static',
    bundles: `/${(await option('appDir')) ?? '_app'}/immutable/`,
    layouts: [
      ...(await tree.filesIn('src', /^app\.html$/)),
      ...files
        .filter(({ role }) => role === 'layout')
        .map(({ uri, folder }) => ({ uri, template: templateOfFolder(folder) })),
      ...(await headComponents(app, 'src/lib')),
    ],
  };
}
