// With @nuxtjs/i18n, the module repeats each rule for each language.

import { Text } from '../../../code/text.ts';
import { Dict, plain, propertyOf, textOf, Unknown, unknownIn, type Value } from '../../../code/values.ts';
import { isGiven, itemsOf, keyOf, optionAt, unknownLines } from '../../../generators/options.ts';
import { type Listed, optionsOf } from '../listed-modules.ts';
import { emptyGroup, type Group, valueIn } from './groups.ts';
import type { Release } from './release.ts';

/** The options of the i18n module, if the project has one that puts languages into its paths. */
export function i18nOf(config: Value, modules: Listed): Value {
  const name = ['@nuxtjs/i18n', 'nuxt-i18n-micro'].find((each) => modules.has(each));
  const i18n = name && (optionsOf(config, 'i18n', modules.get(name)) ?? new Dict());
  return i18n && plain(propertyOf(i18n, 'strategy')) !== 'no_prefix' ? i18n : undefined;
}

/** The codes that paths start with. Undefined if they are unknown, or if some paths are translated. */
function prefixesOf(i18n: Value): string[] | undefined {
  const [strategy, main, pages] = ['strategy', 'defaultLocale', 'pages'].map((name) => propertyOf(i18n, name));
  const codes = itemsOf(propertyOf(i18n, 'locales')).map((each) => (each instanceof Dict ? each.get('code') : each));
  const hasPages = pages instanceof Unknown || (pages instanceof Dict && pages.properties.size > 0);
  const unmodelled = ['multiDomainLocales', 'bundle.onlyLocales', 'globalLocaleRoutes'];
  if (unknownIn(strategy, main, ...codes) || hasPages || unmodelled.some((name) => isGiven(optionAt(i18n, name))))
    return undefined;
  const skipped = (plain(strategy) ?? 'prefix_except_default') === 'prefix_except_default' ? plain(main) : undefined;
  return [...new Set(codes.map((code) => textOf(code).value))].filter((code) => code !== skipped);
}

function localised(line: Text, codes: readonly string[], release: Release): Text[] {
  const path = valueIn(line);
  if (path === '') return [line];
  const isOld = release.isBefore('6.0.0');
  const isLeftAlone = isOld
    ? /^\/?(?:[._@]|cgi-bin|cdn-cgi|api)|\.[^/]*$/.test(path) || codes.some((code) => path.startsWith(`/${code}`))
    : path.startsWith('/_') || codes.some((code) => `${path}/`.startsWith(`/${code}/`));
  if (isLeftAlone) return [line];
  const at = line.value.length - path.length;
  const rest = isOld || path !== '/' ? line.slice(at) : '';
  const slash = isOld || path.startsWith('/') || !line.isKnown ? '' : '/';
  return [line, ...codes.map((code) => Text.join([line.slice(0, at), `/${code}${slash}`, rest]))];
}

export function withLanguages(
  groups: Group[],
  config: Value,
  options: Value,
  modules: Listed,
  release: Release,
): Group[] {
  const own = propertyOf(options, 'autoI18n');
  // The module takes `true` as it takes `false`.
  const i18n = typeof own === 'boolean' ? undefined : (own ?? i18nOf(config, modules));
  const hasPaths = groups.some((group) => !group.skipsLanguages && [...group.allow, ...group.disallow].some(valueIn));
  if (!i18n || !hasPaths || plain(propertyOf(i18n, 'strategy')) === 'no_prefix' || release.isBefore('4.0.0'))
    return groups;
  if (!own && !modules.has('@nuxtjs/i18n') && release.isBefore('5.5.5')) return groups;
  const codes = prefixesOf(i18n);
  if (!codes) return [...groups, { ...emptyGroup(), comment: [unknownLines('i18n paths', keyOf(config, 'i18n'))] }];
  const all = (lines: Text[]): Text[] => lines.flatMap((line) => localised(line, codes, release));
  return groups.map((group) =>
    group.skipsLanguages ? group : { ...group, allow: all(group.allow), disallow: all(group.disallow) },
  );
}
