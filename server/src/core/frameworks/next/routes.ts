import { recordOf, stringsOf } from '../../project/data.ts';
import { asFarAsKnown, relyOn } from '../../project/fact.ts';
import type { TreeFile } from '../../project/tree.ts';
import type { NeedKind } from '../../routes/known-url.ts';
import { needOf } from '../../routes/needs.ts';
import type { Route } from '../../routes/route.ts';
import { urlsOf } from '../../routes/route.ts';
import type { App, AppRoutes } from '../../routes/route-reader.ts';
import { basePath, headComponents, listedRedirects, withoutRouteGroups } from '../../routes/route-reader.ts';
import { metadataReader } from './metadata.ts';

// https://nextjs.org/docs/app/getting-started/project-structure

const CONFIG = 'next.config';
const ENDINGS = ['tsx', 'ts', 'jsx', 'js', 'mdx', 'md'];
/** The names of files that Next.js uses as images for the page in the same folder. */
const IMAGES: readonly (readonly [RegExp, NeedKind])[] = [
  [/^opengraph-image\d?\.(?!alt\.)/, 'og:image'],
  [/^twitter-image\d?\.(?!alt\.)/, 'twitter:image'],
  [/^(?:icon\d?|favicon)\./, 'icon'],
];
/** The files in which next-intl and similar libraries are configured. */
const I18N_FILE = /^(?:routing|navigation|config|settings|middleware|proxy|i18n[\w.-]*)\.[cm]?[jt]s$/;

/**
 * A folder that starts with `_` is private. One such as `(.)photo` only intercepts another route to show it in place.
 */
function isNoRoute(path: string): boolean {
  return /(?:^|\/)(?:_|\(\.+\))[^/]*$/.test(path);
}

function templateOfFolder(path: string): string {
  return withoutRouteGroups(path.replace(/[^/]*$/, ''))
    .replace(/(?<=^|\/)@[^/]*/g, '')
    .replace(/%5F/gi, '_');
}

/** Returns the values of a `[locale]` folder. A library's middleware may omit the locale from some or all URLs. */
async function localesOf({ tree }: App): Promise<string[] | undefined> {
  const files = await Promise.all(['', 'src', 'i18n', 'src/i18n'].map((folder) => tree.filesIn(folder, I18N_FILE)));
  const code = (await tree.read(files.flat(), (text) => text.replace(/^\s*\/\/.*/gm, ''))).join('\n');
  if (
    /(?:localePrefix|mode)\s*[:=]\s*['"]never|noPrefix\s*:\s*true|urlMappingStrategy\s*:\s*['"]rewrite['"]/.test(code)
  )
    return [''];
  const list = /\blocales\s*[:=]\s*\[((?:\s*['"][\w-]+['"]\s*,?)+)\s*\]/.exec(code)?.[1];
  const unprefixed = /['"]as-needed['"]/.test(code) && /defaultLocale\s*[:=]\s*['"]([\w-]+)/.exec(code)?.[1];
  // If the default locale has no prefix but its name is unknown, any page may appear with or without a prefix.
  if (unprefixed === undefined) return ['', '[locale]'];
  return list?.match(/[\w-]+/g)?.map((locale) => (locale === unprefixed ? '' : locale));
}

function appRoutes(files: readonly TreeFile[], ending: RegExp): Route[] {
  return files.flatMap(({ path, uri: source }): Route[] => {
    const name = path.slice(path.lastIndexOf('/') + 1);
    const [stem, template] = [name.replace(ending, ''), templateOfFolder(path)];
    if (stem !== name && (stem === 'page' || stem === 'route'))
      return [{ template, kind: stem === 'page' ? 'page' : 'handler', source }];
    const isImage = IMAGES.some(([start]) => start.test(name));
    return isImage ? [{ template: template + stem, kind: 'file', source }] : [];
  });
}

function pagesRoutes(files: readonly TreeFile[], ending: RegExp, locales: readonly string[]): Route[] {
  return files.flatMap(({ path, uri: source }): Route[] => {
    const template = path.replace(ending, '').replace(/(?:^|\/)index$/, '');
    if (!ending.test(path) || /^(?:_app|_document|_error|404|500)$|\.d$/.test(template)) return [];
    if (/^api(?:\/|$)/.test(template)) return [{ template, kind: 'handler', source }];
    return ['', ...locales].map((locale) => ({ template: `${locale}/${template}`, kind: 'page', source, locale }));
  });
}

export async function readRoutes(app: App): Promise<AppRoutes> {
  const { tree } = app;
  const option = (name: string): Promise<unknown> => app.option(CONFIG, name).then(relyOn);
  const addition = (name: string): Promise<unknown> => app.option(CONFIG, name).then(asFarAsKnown);
  const chosen = stringsOf(await option('pageExtensions')).filter((each) => /^[\w.]+$/.test(each));
  const ending = new RegExp(`\\.(?:${(chosen.length > 0 ? chosen : ENDINGS).join('|').replaceAll('.', '\\.')})$`);
  const inApp = await tree.filesBelow(await tree.firstFolder('app', 'src/app'), isNoRoute);
  const inPages = await tree.filesBelow(await tree.firstFolder('pages', 'src/pages'));
  const i18n = recordOf(await addition('i18n'));
  const otherLocales = stringsOf(i18n.locales).filter((locale) => locale !== i18n.defaultLocale);
  const routes = [...appRoutes(inApp, ending), ...pagesRoutes(inPages, ending, otherLocales)];
  const routing = {
    base: basePath(await option('basePath')),
    hasTrailingSlash: (await option('trailingSlash')) === true,
    locales: await localesOf(app),
  };
  const images = routes
    .filter(({ kind }) => kind === 'file')
    .flatMap((route) => urlsOf(route, routing))
    .flatMap(({ path }) => {
      const [folder = '', name = ''] = path.split(/\/(?=[^/]*$)/);
      const kind = IMAGES.find(([start]) => start.test(`${name}.`))?.[1];
      return kind ? needOf(kind, path, folder && !routing.hasTrailingSlash ? folder : `${folder}/`) : [];
    });
  return {
    ...routing,
    routes,
    served: 'public',
    bundles: '/_next/static/',
    headOf: metadataReader(app),
    needs: [...images, ...listedRedirects(await addition('redirects'), routing.base)],
    layouts: [
      ...inApp
        .filter(({ path }) => /(?:^|\/)layout\.\w+$/.test(path))
        .map(({ path, uri }) => ({ uri, template: templateOfFolder(path) })),
      ...inPages.filter(({ path }) => /^_(?:app|document)\./.test(path)),
      ...(await headComponents(app, 'components', 'src/components', 'lib', 'src/lib')),
    ],
  };
}
