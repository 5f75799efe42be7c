// WhiteNoise is middleware, so it answers before the routes. https://whitenoise.readthedocs.io/en/stable/django.html

import type { SourceFile } from '../../code/parse.ts';
import { codeOf, matchesIn, pathIn } from '../../serving/lines.ts';
import { belowStaticPath, blocked, filesNamed, provider, routeProvider, textsOf } from '../../serving/providers.ts';
import { type Provider, ROBOTS_NAME, type ServingApp, type Setup } from '../../serving/setup.ts';

const ROUTE = /\b(?:re_path|path|url)\(\s*r?["']\^?robots\\?\.txt\/?\??\$?["']/;
const DEEPEST_INCLUDE = 3;

/** The prefix below which the patterns of a module are included. Undefined if that cannot be told. */
function prefixOf(
  module: string,
  root: string | undefined,
  files: ReadonlyMap<string, SourceFile>,
  depth = 0,
): string | undefined {
  const isModule = (name: string | undefined): boolean => name !== undefined && `.${module}`.endsWith(`.${name}`);
  if (isModule(root)) return '';
  for (const [outer, file] of depth < DEEPEST_INCLUDE ? files : []) {
    const include = matchesIn(file, /\(\s*r?["']\^?([^"']*)["']\s*,\s*include\(\s*\(?\s*["']([\w.]+)["']/).find(
      ({ groups }) => isModule(groups[1]),
    );
    const prefix =
      include && !/\bi18n_patterns\(/.test(codeOf(file).slice(0, include.start))
        ? prefixOf(outer, root, files, depth + 1)
        : undefined;
    if (prefix !== undefined) return prefix + include?.groups[0];
  }
  return undefined;
}

export async function readServing(app: ServingApp): Promise<Setup> {
  const settings = await textsOf(app, /(?:^|\/)settings(?:\/\w+|\w*)\.py$/);
  const moduleOf = ({ uri }: SourceFile): string =>
    pathIn(app, uri)
      .replace(/(?:\/__init__)?\.py$/, '')
      .replaceAll('/', '.');
  const urls = new Map((await textsOf(app, /(?:^|\/)urls(?:\/\w+|\w*)\.py$/)).map((file) => [moduleOf(file), file]));
  const [root] = matchesIn(settings, /^ROOT_URLCONF\s*=\s*["']([\w.]+)/m);
  const files = await filesNamed(app, /(?:^|\/)robots\.txt$/);
  const views = matchesIn(
    await textsOf(app, /(?:^|\/)\w*(?:views|robots|seo)\w*(?:\/\w+)?\.py$/),
    /["'][\w/]*robots\.txt["']/,
  );
  const templates = files.filter(({ path }) => /(?:^|\/)templates\//.test(path));
  const routes = matchesIn([...urls.values()], ROUTE).map(({ file, start, place }): Provider => {
    const code = codeOf(file).replaceAll('\\.', '.') + views.map(() => ROBOTS_NAME).join();
    const isInLanguage = /\bi18n_patterns\((?![\s\S]*\n\))/.test(codeOf(file).slice(0, start));
    const prefix = isInLanguage ? undefined : prefixOf(moduleOf(file), root?.groups[0], urls);
    const doubt =
      prefix === undefined
        ? { text: `Robotsmith cannot tell below which path the routes of ${pathIn(app, file.uri)} lie.`, place }
        : undefined;
    return {
      ...routeProvider(app, place, code, templates.length > 0 ? templates : files),
      path: `/${prefix ?? ''}${ROBOTS_NAME}`,
      doubt,
    };
  });
  // Only the names in the setting are read, as in BASE_DIR / "public".
  const [whitenoise] = matchesIn(settings, /^WHITENOISE_ROOT\s*=(.*)/m);
  const folder = [...(whitenoise?.groups[0] ?? '').matchAll(/["']([^"']+)["']/g)].map(([, name]) => name).join('/');
  const atRoot = files.filter(({ path }) => folder !== '' && `/${path}`.endsWith(`/${folder}/${ROBOTS_NAME}`));
  const known = [
    ...atRoot.map(({ uri }) => provider(uri, 'WhiteNoise serves it at the root.', whitenoise?.place)),
    ...routes,
  ];
  const isNamed =
    routes.length > 0 || views.length > 0 || matchesIn([...urls.values()], /robots|\.txt|<path:|\.[*+]/).length > 0;
  const rest = files
    .filter(({ uri }) => !known.some((each) => each.uri === uri))
    .flatMap((file): Provider | [] => {
      if (/(?:^|\/)static\//.test(file.path))
        return belowStaticPath(app, file.uri, file.path.replace(/^.*?(?:^|\/)static\//, '/static/'));
      if (!templates.includes(file) || isNamed || !root) return [];
      const advice =
        'Add path("robots.txt", TemplateView.as_view(template_name="robots.txt", content_type="text/plain")) to the root urls.py.';
      return blocked(file.uri, {
        code: 'not-served',
        text: `No route renders ${file.path}, so Django never serves it.`,
        place: root.place,
        advice,
      });
    });
  return {
    homes: (await app.tree.firstFolder(folder || '?')) ? [folder] : [],
    howToAdd:
      'Django serves no file at the root by itself. Put the file in templates/, and add a route for it to urls.py.',
    providers: [...known, ...rest],
    runsAs: 'open server',
    understood: views.map(({ file }) => file.uri),
  };
}
