import { resultOf } from '../../code/calls.ts';
import { configIn } from '../../code/config.ts';
import { distinct } from '../../code/lists.ts';
import { Text } from '../../code/text.ts';
import { Dict, List, plain, propertyOf, textOf, Unknown, type Value } from '../../code/values.ts';
import { type Build, fromCode } from '../../generators/build.ts';
import { type Generator, NoFile } from '../../generators/generator.ts';
import {
  isGiven,
  itemsOf,
  keyOf,
  linesOf,
  optionLines,
  withLineEnds,
  withoutEndSlash,
} from '../../generators/options.ts';

function policyLines(policy: Value, build: Build): (Text | string)[] {
  build.expectOnly(policy, ['userAgent', 'allow', 'disallow', 'crawlDelay']);
  const [agent, option] = [propertyOf(policy, 'userAgent'), keyOf(policy, 'userAgent')];
  if (agent instanceof List && agent.items.length > 1) {
    const message =
      'next-sitemap joins these names with commas on one User-agent line, so crawlers may not find their own. Give each a policy of its own.';
    build.remark('generator-trap', option, message);
  }
  return [
    Text.join(['# ', textOf(agent)]),
    ...linesOf('User-agent', [agent], option),
    ...optionLines('Allow', policy, 'allow', itemsOf),
    ...optionLines('Disallow', policy, 'disallow', itemsOf),
    ...optionLines('Crawl-delay', policy, 'crawlDelay'),
    '',
  ];
}

function ownSitemaps(config: Value, options: Value): Text[] {
  const name = textOf(propertyOf(config, 'sitemapBaseFileName') ?? Text.of('sitemap'));
  const address = (ending: Text | string): Text =>
    Text.join([withoutEndSlash(propertyOf(config, 'siteUrl')), '/', name, ending, '.xml']);
  const listsParts =
    propertyOf(config, 'generateIndexSitemap') !== false && isGiven(propertyOf(options, 'includeNonIndexSitemaps'));
  // How many parts there are depends on the number of pages.
  return [address(''), ...(listsParts ? [address(Text.join(['-', Text.hole('part', undefined)]))] : [])];
}

export const nextSitemap: Generator = fromCode({
  name: 'next-sitemap',
  tested: { 'next-sitemap': '3 - 4' },
  groups: { option: 'policies', takesAgentLists: false },
  write(build) {
    const config = configIn(build.exports, build.run);
    if (config instanceof Unknown) return config;
    const [site, options, isWanted] = ['siteUrl', 'robotsTxtOptions', 'generateRobotsTxt'].map((name) =>
      propertyOf(config, name),
    );
    if (!isGiven(isWanted))
      throw new NoFile(
        'next-sitemap writes one only with generateRobotsTxt: true',
        keyOf(config, 'robotsTxtOptions'),
        isWanted === undefined && isGiven(options) ? 'mistake' : 'turned off',
      );
    if (!isGiven(site)) throw new NoFile('next-sitemap stops without a siteUrl', keyOf(config, 'siteUrl'));
    const isExport = plain(propertyOf(config, 'output')) === 'export' && !build.isBefore('next-sitemap', '4.1.0');
    const folder = plain(propertyOf(config, 'outDir')) ?? (isExport ? 'out' : 'public');
    build.anatomy.overwrites = typeof folder === 'string' ? folder : undefined;
    build.takesGroupsFrom(options, config, 'robotsTxtOptions');
    build.expectOnly(options, ['policies', 'additionalSitemaps', 'includeNonIndexSitemaps', 'transformRobotsTxt']);
    if (config instanceof Dict && config.properties.has('policies'))
      build.remark(
        'ignored-option',
        keyOf(config, 'policies'),
        'next-sitemap ignores "policies" here, so these rules have no effect. Move it into robotsTxtOptions.',
      );
    const policies = propertyOf(options, 'policies') ?? new Dict({ userAgent: Text.of('*'), allow: Text.of('/') });
    const sitemaps = [...ownSitemaps(config, options), ...itemsOf(propertyOf(options, 'additionalSitemaps'))];
    const text = withLineEnds([
      ...itemsOf(policies).flatMap((policy) => policyLines(policy, build)),
      '# Host',
      ...linesOf('Host', [site]),
      '',
      '# Sitemaps',
      ...linesOf('Sitemap', distinct(new List(sitemaps)).items),
    ]);
    const transform = propertyOf(options, 'transformRobotsTxt');
    return transform ? resultOf(build.run, transform, config, text) : text;
  },
});
