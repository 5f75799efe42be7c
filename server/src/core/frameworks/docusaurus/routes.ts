import type { Data } from '../../project/data.ts';
import { dataIn, frontMatter, listOf, recordOf, stringOf, stringsOf } from '../../project/data.ts';
import { asFarAsKnown, relyOn, UnknownPart } from '../../project/fact.ts';
import { globTest } from '../../routes/globs.ts';
import type { Route } from '../../routes/route.ts';
import type { App, AppRoutes } from '../../routes/route-reader.ts';
import { basePath, fileNeed, originIn, templateOfFile } from '../../routes/route-reader.ts';

// https://docusaurus.io/docs/advanced/routing

const CONFIG = 'docusaurus.config';
const MARKDOWN = /\.mdx?$/;

/** Reads an option that the URLs depend on. */
function setting(option: unknown): string | undefined {
  return stringOf(UnknownPart.relyOn(option));
}

function isPartial(path: string): boolean {
  return /(?:^|\/)[_.][^/]*$|\.test\.\w+$/.test(path);
}

/** Removes a prefix like that of `01-intro`, which only sets the sidebar order. A leading date or version is kept. */
function withoutNumber(name: string): string {
  return /^\d+[-_.]\d+/.test(name) ? name : name.replace(/^\d+\s*[-_.]+\s*(?=[^-_.\s])/, '');
}

/** Returns each Markdown file's route. `pathOf` receives the file's path without its extension. */
async function markdownRoutes(
  { tree }: App,
  folder: string,
  { exclude }: Data,
  pathOf: (stem: string, front: Data) => string,
): Promise<Route[]> {
  const isExcluded = globTest(stringsOf(exclude));
  const files = (await tree.filesBelow(folder, isPartial)).filter(
    ({ path }) => MARKDOWN.test(path) && !isExcluded(path),
  );
  const routes = await tree.read(files, (text, file): Route[] => {
    const [{ path, uri: source }, found] = [file, frontMatter(text, file)];
    // Front matter can change a page's URL, so a page whose front matter cannot be read is left out.
    if (found.state === 'unknown') return [];
    const front = relyOn(found) ?? {};
    return front.draft === true ? [] : [{ template: pathOf(path.replace(MARKDOWN, ''), front), kind: 'page', source }];
  });
  return routes.flat();
}

function docPath(stem: string, front: Data): string {
  const folders = stem.split('/');
  const name = folders.pop() ?? '';
  const slug = stringOf(front.slug);
  if (slug?.startsWith('/')) return slug;
  const isIndex = ['index', 'readme', folders.at(-1)?.toLowerCase()].includes(name.toLowerCase());
  const own = slug ?? (isIndex ? '' : (stringOf(front.id) ?? withoutNumber(name)));
  return [...folders.map(withoutNumber), own.replace(/^\.\//, '')].join('/');
}

/** The newest version of the docs has no version in its path, and the unreleased version is under `next`. */
async function docsRoutes(app: App, options: Data): Promise<Route[]> {
  const prefix = setting(options.id) ? `${options.id}_` : '';
  const [versions = []] = await app.tree.read(
    (await app.tree.filesIn('', /versions\.json$/)).filter(({ path }) => path === `${prefix}versions.json`),
    (text, file) => stringsOf(relyOn(dataIn(`{"all":${text}}`, file))?.all),
  );
  const last = setting(options.lastVersion) ?? versions[0] ?? 'current';
  const routes = [...(options.includeCurrentVersion === false ? [] : ['current']), ...versions].map((version) => {
    const folder =
      version === 'current' ? (setting(options.path) ?? 'docs') : `${prefix}versioned_docs/version-${version}`;
    const usual = version === last ? '' : version === 'current' ? 'next' : version;
    const start = `${setting(options.routeBasePath) ?? 'docs'}/${stringOf(recordOf(recordOf(options.versions)[version]).path) ?? usual}`;
    return markdownRoutes(app, folder, options, (stem, front) => `${start}/${docPath(stem, front)}`);
  });
  return (await Promise.all(routes)).flat();
}

async function blogRoutes(app: App, options: Data): Promise<Route[]> {
  const start = setting(options.routeBasePath) ?? 'blog';
  let hasTags = false;
  const posts = await markdownRoutes(app, setting(options.path) ?? 'blog', options, (stem, { slug, tags }) => {
    hasTags ||= listOf(tags).length > 0;
    const dated = stem.replace(/\/index$/, '').replace(/^(.*?)(\d{4})[-/](\d\d?)[-/](\d\d?)[-/]?/, '$2/$3/$4/$1');
    return `${start}/${stringOf(slug) ?? dated}`;
  });
  const archive = options.archiveBasePath === null ? [] : [setting(options.archiveBasePath) ?? 'archive'];
  const tagged = setting(options.tagsBasePath) ?? 'tags';
  const lists = ['', ...archive, ...(hasTags ? [tagged, `${tagged}/[tag]`] : [])];
  return [
    ...posts,
    ...posts.slice(0, 1).flatMap((post) => lists.map((list) => ({ ...post, template: `${start}/${list}` }))),
  ];
}

async function pagesRoutes(app: App, options: Data): Promise<Route[]> {
  const [folder, start] = [setting(options.path) ?? 'src/pages', setting(options.routeBasePath) ?? ''];
  const scripts = (await app.tree.filesBelow(folder, isPartial)).filter(({ path }) => /\.[jt]sx?$/.test(path));
  return [
    ...scripts.map(
      ({ path, uri }): Route => ({ template: `${start}/${templateOfFile(path)}`, kind: 'page', source: uri }),
    ),
    ...(await markdownRoutes(
      app,
      folder,
      options,
      (stem, { slug }) => `${start}/${stringOf(slug) ?? templateOfFile(`${stem}.md`)}`,
    )),
  ];
}

const PLUGINS = { docs: docsRoutes, blog: blogRoutes, pages: pagesRoutes };

export async function readRoutes(app: App): Promise<AppRoutes> {
  const option = (name: string): Promise<unknown> => app.option(CONFIG, name).then(relyOn);
  const addition = (name: string): Promise<unknown> => app.option(CONFIG, name).then(asFarAsKnown);
  const preset = recordOf(UnknownPart.relyOn(listOf(UnknownPart.relyOn(listOf(await addition('presets'))[0]))[1]));
  const plugins = listOf(await addition('plugins')).map(listOf);
  const found = Object.entries(PLUGINS).flatMap(([kind, read]) => {
    const further = plugins
      .filter(([name]) => stringOf(name)?.endsWith(`content-${kind}`))
      .map(([, options]) => options);
    return [...(preset[kind] === false ? [] : [preset[kind]]), ...further].map((options) =>
      read(app, recordOf(UnknownPart.relyOn(options))),
    );
  });
  const routes = (await Promise.all(found)).flat().filter(({ template }) => !/^\/*404$/.test(template));
  const { locales, defaultLocale } = recordOf(await addition('i18n'));
  const base = basePath(await option('baseUrl'));
  return {
    base,
    hasTrailingSlash: (await option('trailingSlash')) === true,
    origin: originIn(await addition('url')),
    routes: ['', ...stringsOf(locales).filter((locale) => locale !== defaultLocale)].flatMap((locale) =>
      routes.map((route) => ({ ...route, template: `${locale}/${route.template}`, locale })),
    ),
    served: 'static',
    bundles: '/assets/',
    needs: [
      ...fileNeed('og:image', await addition('themeConfig.image'), base),
      ...fileNeed('icon', await addition('favicon'), base),
    ],
    layouts: [],
  };
}
