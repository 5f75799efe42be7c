// Reproduces the behaviour of @nuxtjs/robots, in the order of its own steps.

import { Text } from '../../../code/text.ts';
import { Dict, propertyOf, textOf, Unknown, type Value } from '../../../code/values.ts';
import { type Build, fromCode } from '../../../generators/build.ts';
import { type Generator, NoFile } from '../../../generators/generator.ts';
import { isGiven, itemsOf, keyOf, optionAt } from '../../../generators/options.ts';
import { nuxtConfigOf } from '../config.ts';
import { type Listed, modulesOf, optionsOf } from '../listed-modules.ts';
import { isIndexable, siteUrl } from '../site-config.ts';
import { blockedBots } from './blocked-bots.ts';
import {
  type Group,
  groupOf,
  groupOfOldRules,
  isForAll,
  linesIn,
  once,
  rulesOf,
  valueIn,
  withOwnRules,
} from './groups.ts';
import { hookLines } from './hooks.ts';
import { withLanguages } from './languages.ts';
import { type MergedFile, mergedFileOf } from './merged-file.ts';
import { Release, ROBOTS, SEO, SIMPLE, TESTED } from './release.ts';
import { isNoindex, routeRuleLines } from './route-rules.ts';
import { ownSitemap, sitemapLines } from './sitemaps.ts';

const OPTIONS = `groups allow disallow sitemap enabled robotsTxt credits header metaTag debug cacheControl botDetection
  blockAiBots blockNonSeoBots autoI18n mergeWithRobotsTxtPath disallowNonIndexableRoutes robotsEnabledValue
  robotsDisabledValue disableNuxtContentIntegration`.split(/\s+/);

/** What each step works with. */
interface Setup {
  readonly config: Value;
  readonly modules: Listed;
  readonly options: Value;
  readonly release: Release;
}

/** Returns those of the options that were removed in this version, if the project's module is older and has them. */
function optionsUntil(version: string, names: readonly string[], { options, release }: Setup): string[] {
  return names.filter((name) => options instanceof Dict && options.properties.has(name) && release.isBefore(version));
}

function requireServed({ config, options, release }: Setup): void {
  const { name, build } = release;
  const isOn = (option: string): boolean => build.run.isTrue(propertyOf(options, option) ?? true);
  if (options === false || !isOn('enabled') || (!isOn('robotsTxt') && !release.isBefore('4.1.9')))
    throw new NoFile(`${name} is turned off`, keyOf(config, 'robots'), 'turned off');
  const base = optionAt(config, 'app.baseURL');
  if (base instanceof Text && base.isKnown && base.value.length > 1)
    throw new NoFile(`${name} writes none below a base path, where crawlers never look`, base.origin);
}

/** Version 2 of Nuxt Content adds a rule for each page whose front matter has a `path` and says `robots: false`. */
function readsContent({ config, modules, release }: Setup): boolean {
  const { build } = release;
  if (!modules.has('@nuxt/content') || release.isBefore('4.0.0') || !build.isBefore('@nuxt/content', '3.0.0'))
    return false;
  const message = `${release.name} also disallows each page of Nuxt Content whose front matter has a "path" and says "robots: false". Those rules are not checked. If you have such pages, check the address of your dev server too.`;
  build.remark('unknown-output', keyOf(config, 'modules'), message);
  return true;
}

function groupsOf(setup: Setup, oldRules: Value, file: MergedFile): Group[] {
  const { config, modules, options, release } = setup;
  const configured = [...itemsOf(propertyOf(options, 'groups')), ...blockedBots(options, release)];
  const given = [...(oldRules ? [groupOfOldRules(oldRules)] : []), ...configured.map((each) => groupOf(each, release))];
  const [own, routes] = [rulesOf(options), routeRuleLines(config, options, release)];
  if (routes.length > 0 && release.isBefore('4.0.0')) own.disallow.push(...routes);
  const groups = withOwnRules([...given, ...file.groups], own);
  const first = groups.find(isForAll);
  if (first) first.disallow = once([...first.disallow, ...routes]);
  if (readsContent(setup)) for (const group of groups.filter(isForAll)) group.disallow = group.disallow.filter(valueIn);
  return withLanguages(groups, config, options, modules, release);
}

/** Returns the rule that makes the module close the whole site, if there is one. */
function closingRule(groups: readonly Group[], { name, build }: Release): Text | undefined {
  const closing = groups
    .filter(isForAll)
    .flatMap(({ disallow }) => disallow)
    .find((line) => valueIn(line) === '/');
  if (closing && groups.some((group) => group.allow.length > 0))
    build.remark(
      'generator-trap',
      closing.pieces.at(-1)?.origin,
      `Where * disallows /, ${name} drops all other rules, so no "allow" has any effect. Disallow the paths one by one instead.`,
    );
  return closing;
}

function withCredits(
  lines: (Text | string)[],
  isOpen: boolean,
  { config, options, release }: Setup,
): (Text | string)[] {
  if (propertyOf(options, 'credits') === false) return lines;
  const name = release.name === SIMPLE ? SIMPLE : 'nuxt-robots';
  const isHidden =
    isNoindex(propertyOf(propertyOf(config, 'routeRules'), '/**'), release) && !release.isBefore('6.2.4');
  return [`# START ${name} (${isOpen && !isHidden ? 'indexable' : 'indexing disabled'})`, ...lines, `# END ${name}`];
}

/** Returns the lines between the credits, and whether the site is open. */
function bodyOf(setup: Setup): { lines: (Text | string)[]; isOpen: boolean } {
  const { config, modules, options, release } = setup;
  const { build } = release;
  const siteOptions = optionsUntil('4.0.0', ['siteUrl', 'host', 'indexable'], setup);
  const ruleOptions = release.name === ROBOTS ? optionsUntil('5.0.0', ['rules'], setup) : [];
  const old = (name: string): Value =>
    [...siteOptions, ...ruleOptions].includes(name) ? propertyOf(options, name) : undefined;
  // The module takes `indexable` only together with an address.
  const stated = isGiven(old('siteUrl') ?? old('host')) ? old('indexable') : undefined;
  build.expectOnly(options, [...OPTIONS, ...siteOptions, ...ruleOptions]);
  const oldRules = itemsOf(propertyOf(options, 'groups')).length === 0 ? old('rules') : undefined;
  const file = mergedFileOf(config, options, release);
  const groups = groupsOf(setup, oldRules, file);
  const closing = closingRule(groups, release);
  if (!isIndexable(config, stated, build.run) || closing) {
    const rule = closing ?? Text.of('Disallow: /', keyOf(propertyOf(config, 'site'), 'indexable'));
    return { lines: ['User-agent: *', rule, ''], isOpen: false };
  }
  const sitemaps = [
    ...itemsOf(propertyOf(options, 'sitemap')),
    ...itemsOf(oldRules).flatMap((rule) => propertyOf(rule, 'Sitemap') ?? []),
    ...file.sitemaps,
    ...ownSitemap(config, modules, build),
  ];
  const site = (): Value => {
    const base = modules.has('@nuxtjs/i18n') ? optionAt(config, 'i18n.baseUrl') : undefined;
    return siteUrl(config, [file.host, old('siteUrl'), typeof base === 'function' ? undefined : base], build.run);
  };
  return {
    lines: [...groups.flatMap((group) => [...linesIn(group), '']), ...sitemapLines(sitemaps, site)],
    isOpen: true,
  };
}

function write(build: Build): Value {
  const nuxt = nuxtConfigOf(build.entry, build);
  const config = nuxt.options;
  const { modules, isComplete } = modulesOf(config);
  const listed = [ROBOTS, SIMPLE, SEO].find((name) => modules.has(name));
  if (!listed && isComplete)
    throw new NoFile(`${ROBOTS} is not among the modules`, keyOf(config, 'modules'), 'turned off');
  if (!listed) return new Unknown('modules', keyOf(config, 'modules'));
  const release = new Release(listed, build);
  if (release.name === ROBOTS && release.isBefore('4.0.0'))
    return new Unknown(`${ROBOTS} before version 4`, keyOf(config, 'robots'));
  const inline = listed === SEO ? undefined : modules.get(listed);
  const options = optionsOf(config, 'robots', inline);
  if (options instanceof Unknown) return options;
  const setup = { config, modules, options, release };
  requireServed(setup);
  // New groups belong in the application's own config, because other applications may share a layer.
  const isFromLayer = nuxt.files.slice(1).some((file) => file === keyOf(options, '')?.file);
  build.takesGroupsFrom(isFromLayer ? undefined : options, config, 'robots');
  if (isFromLayer) build.anatomy.optionsAt = build.anatomy.groupsAt;
  if (inline && !propertyOf(config, 'robots')) build.anatomy.optionsAt = keyOf(config, 'modules');
  const { lines, isOpen } = bodyOf(setup);
  const all = withCredits(
    [...lines, ...hookLines(nuxt, build), ...nuxt.unread.map((layer) => textOf(layer))],
    isOpen,
    setup,
  );
  return Text.join(all.flatMap((line, at) => [at > 0 ? '\n' : '', line]));
}

export const robotsModule: Generator = fromCode({
  name: ROBOTS,
  tested: TESTED,
  groups: { option: 'groups', takesAgentLists: true, signals: 'options' },
  write,
});
