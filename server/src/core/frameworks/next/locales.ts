// The languages of a `[locale]` folder, as a library's middleware puts them into URLs.
// https://next-intl.dev/docs/routing/configuration

import { resultOf } from '../../code/calls.ts';
import type { Opener } from '../../code/config.ts';
import { asGiven } from '../../code/globals.ts';
import { changeList } from '../../code/lists.ts';
import type { SourceFile } from '../../code/parse.ts';
import { type Callable, Dict, List, propertyOf, Thrown, Unknown, type Value } from '../../code/values.ts';
import { type Data, listOf, recordOf, stringOf } from '../../project/data.ts';
import { asFarAsKnown, UnknownPart } from '../../project/fact.ts';
import type { TreeFile } from '../../project/tree.ts';
import { isLocalized, type Route } from '../../routes/route.ts';
import type { App } from '../../routes/route-reader.ts';

const MIDDLEWARE = /^(?:middleware|proxy)\.[cm]?[jt]s$/;
const SETTINGS_FILE = /^(?:routing|navigation|config|settings|i18n[\w.-]*)\.[cm]?[jt]s$/;
const SETTINGS_FOLDERS = ['i18n', 'src/i18n', '', 'src'];
const KEYS = [
  'locales',
  'defaultLocale',
  'localePrefix',
  'pathnames',
  'domains',
  'noPrefix',
  'prefixDefault',
  'urlMappingStrategy',
];
const STEPS_PER_CALL = 20_000;

/** Gives the options that the file hands to a library's middleware, or else those that it exports. */
function settingsIn(file: SourceFile): Opener {
  return (run, modules) => {
    const given = new List([]);
    const taker = (options: (values: Value[]) => Value): Callable => {
      const take: Callable = (...values) => {
        changeList(given, [], run, () => given.items.push(options(values)));
        return new Unknown('the middleware', run.place);
      };
      return Object.assign(take, { uses: [given] });
    };
    const libraries = {
      'next-intl/middleware': { default: taker(([options]) => options) },
      'next-international/middleware': { createI18nMiddleware: taker(([options]) => options) },
      'next-i18n-router': {
        i18nRouter: taker(([, options]) => new Dict({ prefixDefault: false }).spread(options)),
      },
      'next-intl/navigation': { createNavigation: Object.assign(new Unknown('navigation'), { spares: 'all' }) },
    };
    for (const [name, exports] of Object.entries(libraries))
      run.provided.set(`import ${name}`, Dict.partly(name, exports));
    run.provided.set('defineRouting', asGiven);
    const exports = modules.exportsOf(file);
    const isMiddleware = /\/(?:middleware|proxy)\.\w+$/.test(file.uri);
    const handler = isMiddleware && (exports.get('middleware') ?? exports.get('proxy') ?? exports.get('default'));
    if (given.items.length === 0 && typeof handler === 'function') resultOf(run, handler, new Unknown('the request'));
    const exported = [...exports.properties.keys()].map((name) => (isMiddleware ? undefined : exports.get(name)));
    const options =
      given.items[0] ?? [...exported, exports].find((each) => each instanceof Dict && each.properties.has('locales'));
    // A branch that never reaches the library, such as one for an API, says nothing about the languages.
    if (options === undefined) throw new Thrown('No languages are set');
    return new Dict(Object.fromEntries(KEYS.map((key) => [key, propertyOf(options, key)])));
  };
}

async function settingsOf(app: App): Promise<Data> {
  const inFolders = (folders: readonly string[], name: RegExp): Promise<TreeFile[]>[] =>
    folders.map((each) => app.tree.filesIn(each, name));
  const found = await Promise.all([
    ...inFolders(['', 'src'], MIDDLEWARE),
    ...inFolders(SETTINGS_FOLDERS, SETTINGS_FILE),
  ]);
  for await (const [text, { uri }] of app.tree.texts(found.flat())) {
    const config = /locales|intl|i18n/i.test(text) ? await app.evaluate(uri, settingsIn, STEPS_PER_CALL) : undefined;
    const settings = recordOf(config && asFarAsKnown(config.option()));
    if (Object.values(settings).some((value) => value !== undefined && !(value instanceof UnknownPart)))
      return settings;
  }
  return {};
}

function modeOf({ localePrefix, noPrefix, prefixDefault, urlMappingStrategy }: Data): unknown {
  if (noPrefix === true || urlMappingStrategy === 'rewrite') return 'never';
  if (prefixDefault === false || urlMappingStrategy === 'rewriteDefault') return 'as-needed';
  return recordOf(localePrefix).mode ?? localePrefix ?? 'always';
}

/** One form of each page. `name` is undefined if the form stands for any language. */
interface Language {
  readonly name: string | undefined;
  readonly prefix: string;
}

function languagesOf(settings: Data): Language[] {
  const mode = modeOf(settings);
  // With `domains`, each host has its own languages, and a robots.txt may be for any of them.
  const [locales, main] = settings.domains ? [] : [settings.locales, stringOf(settings.defaultLocale)];
  const [bare, any] = [
    { name: main, prefix: '' },
    { name: undefined, prefix: '[locale]' },
  ];
  if (mode === 'never') return [bare];
  const names = listOf(locales).map(stringOf);
  if (names.length === 0 || names.includes(undefined) || (mode !== 'always' && (mode !== 'as-needed' || !main)))
    return mode === 'as-needed' ? [bare, any] : [any];
  const prefixes = recordOf(recordOf(settings.localePrefix).prefixes);
  return names.map((name = '') =>
    mode === 'as-needed' && name === main ? bare : { name, prefix: stringOf(prefixes[name])?.slice(1) ?? name },
  );
}

/**
 * Returns a function that gives a route in each language, except where the translation of its path is unknown.
 * `hasMiddleware` is false for a static export, which always has the folder's value in its URLs.
 */
export async function localizerOf(
  app: App,
  routes: readonly Route[],
  hasMiddleware: boolean,
): Promise<(route: Route) => Route[]> {
  const found = routes.some(isLocalized) ? await settingsOf(app) : {};
  const settings = hasMiddleware ? found : { locales: found.locales };
  const languages = languagesOf(settings);
  return (route) => {
    if (!isLocalized(route)) return [route];
    const [folder = '', ...steps] = route.template.split('/').filter(Boolean);
    const own = `/${steps.join('/')}`;
    const { pathnames } = settings;
    const named = pathnames instanceof UnknownPart ? pathnames : (recordOf(pathnames)[own] ?? own);
    return languages.flatMap(({ name, prefix }) => {
      const isByLanguage = typeof named === 'object' && !(named instanceof UnknownPart);
      const path = stringOf(isByLanguage ? name && (recordOf(named)[name] ?? own) : named);
      const start = prefix === '[locale]' ? folder : prefix;
      return path ? { ...route, template: start + path, locale: prefix.split('/')[0] } : [];
    });
  };
}
