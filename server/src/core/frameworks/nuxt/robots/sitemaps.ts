import { Text } from '../../../code/text.ts';
import { Dict, propertyOf, textOf, unknownIn, type Value } from '../../../code/values.ts';
import type { Build } from '../../../generators/build.ts';
import { isGiven, keyOf, linesOf, withoutEndSlash } from '../../../generators/options.ts';
import { type Listed, optionsOf } from '../listed-modules.ts';
import { once } from './groups.ts';
import { i18nOf } from './languages.ts';
import { SEO } from './release.ts';

/** The path that the sitemap module adds, if the project has that module. */
export function ownSitemap(config: Value, modules: Listed, { run }: Build): Value[] {
  const name = ['@nuxtjs/sitemap', 'nuxt-simple-sitemap', SEO].find((each) => modules.has(each));
  if (!name) return [];
  const options = optionsOf(config, 'sitemap', name === SEO ? undefined : modules.get(name));
  const origin = keyOf(config, 'sitemap');
  if (options === false || (options instanceof Dict && !run.isTrue(options.get('enabled') ?? true))) return [];
  const [parts, file, own] = ['sitemaps', 'sitemapName', 'autoI18n'].map((each) => propertyOf(options, each));
  const i18n = parts === false || own === false ? undefined : i18nOf(config, modules);
  const unknown = unknownIn(parts, file, propertyOf(i18n, 'strategy'));
  if (unknown) return [Text.join(['/', textOf(unknown)])];
  if (isGiven(parts) || i18n) return [Text.of('/sitemap_index.xml', origin)];
  const path = textOf(file ?? Text.of('sitemap.xml', origin));
  return [path.value.endsWith('xml') ? path : Text.join([path.slice(0, path.value.search(/\.|$/)), '.xml'])];
}

/** A path is made absolute with the site's address. */
export function sitemapLines(sitemaps: readonly Value[], site: () => Value): Text[] {
  const addresses = sitemaps
    .map((each) => textOf(each))
    .map((each) =>
      each.value.startsWith('http') || each.pieces[0]?.hole
        ? each
        : Text.join([withoutEndSlash(site()), each.value.startsWith('/') ? '' : '/', each]),
    );
  return once(linesOf('Sitemap', addresses));
}
