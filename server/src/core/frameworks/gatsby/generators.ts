// Reproduces the behaviour of gatsby-plugin-robots-txt, with generate-robotstxt, which it calls.

import { isWebUrl } from '../../../base/uris.ts';
import { shorten } from '../../../base/words.ts';
import { resultOf } from '../../code/calls.ts';
import { configIn } from '../../code/config.ts';
import { urlValue } from '../../code/globals.ts';
import { memberOf } from '../../code/members.ts';
import { type Origin, Text } from '../../code/text.ts';
import { Dict, plain, propertyOf, textOf, Unknown, type Value } from '../../code/values.ts';
import { type Build, fromCode } from '../../generators/build.ts';
import { type Generator, NoFile } from '../../generators/generator.ts';
import { givenItems, isGiven, itemsOf, keyOf, linesOf, optionAt, withLineEnds } from '../../generators/options.ts';
import { policyLines } from '../../generators/policy-lines.ts';

const NAME = 'gatsby-plugin-robots-txt';
const OPTIONS = ['policy', 'sitemap', 'host', 'output', 'query', 'configFile', 'env', 'resolveEnv', 'plugins'];
const OWN_CONFIGS = [
  '.robots-txtrc',
  '.robots-txtrc.json',
  '.robots-txtrc.yaml',
  '.robots-txtrc.yml',
  '.robots-txtrc.js',
];

function stageOf(options: Value, env: Dict, { run }: Build): Value {
  const resolveEnv = propertyOf(options, 'resolveEnv');
  const active = resolveEnv ? resultOf(run, resolveEnv) : run.variable('GATSBY_ACTIVE_ENV');
  if (!(active instanceof Unknown && active.variable))
    return resolveEnv || isGiven(active) ? active : run.variable('NODE_ENV');
  const names = [...env.properties.keys()].map((name) => Text.of(name));
  const fitting = names.filter((name) => run.equals(active, name) === true);
  if (run.environment.triesAllValues && fitting[0]) return fitting[0];
  // Few projects set GATSBY_ACTIVE_ENV, and without it the plugin uses NODE_ENV.
  return resolveEnv ? (fitting[0] ?? active) : run.variable('NODE_ENV');
}

function stageOptions(options: Value, build: Build): Value {
  const env = propertyOf(options, 'env');
  if (!(env instanceof Dict)) return env;
  const stage = stageOf(options, env, build);
  const own = memberOf(env, stage, build.run);
  if (own === undefined && plain(stage) === 'production' && env.properties.has('development')) {
    const misnamed = [...env.properties.keys()].find((name) => /^(?:prod|live)/i.test(name));
    const message =
      'No entry of "env" is called production, so a production build takes the development entry. Add one with that name.';
    build.remark('generator-trap', keyOf(env, misnamed ?? 'development'), message, misnamed && 'production');
  }
  return own ?? env.get('development');
}

function hostOf(host: Value): Value {
  const text = textOf(host);
  if (!text.isKnown) return host;
  const url = urlValue(isWebUrl(text.value) ? text : Text.join(['http://', text]));
  return propertyOf(url, text.value.startsWith('https:') ? 'origin' : 'host');
}

function usualSitemap(build: Build): Text {
  if (build.isBefore(NAME, '1.6.0')) return Text.of('sitemap.xml');
  return Text.of(build.isBefore(NAME, '1.8.0') ? 'sitemap/sitemap-index.xml' : 'sitemap-index.xml');
}

/** Gives `{ host, sitemap }`. `origin` is the place of the plugin in the config. */
function addressesOf(options: Dict, siteUrl: Value, origin: Origin | undefined, build: Build): Dict {
  const written = ['host', 'sitemap'].filter((name) => options.properties.has(name));
  const isPair = written.length !== 1 || !build.isBefore(NAME, '1.6.0');
  if (!isPair) {
    const message = `Before version 1.6, ${NAME} ignores "${written[0]}" unless both "host" and "sitemap" are given. Give both.`;
    build.remark('ignored-option', keyOf(options, written[0] ?? ''), message);
  }
  const host = isPair && written.includes('host') ? options.get('host') : siteUrl;
  const isNamed = isPair && written.includes('sitemap');
  const named = isNamed ? options.get('sitemap') : usualSitemap(build);
  const isPath = named instanceof Text && named.isKnown && !isWebUrl(named.value);
  if (named === null && build.isBefore(NAME, '1.6.9') && !build.isBefore(NAME, '1.6.0'))
    throw new NoFile('before version 1.6.9, the build fails if "sitemap" is null', keyOf(options, 'sitemap'));
  if (isPath && isNamed && named.value !== '' && build.isBefore(NAME, '1.6.0'))
    throw new NoFile('before version 1.6, the build fails unless "sitemap" is a full URL', named.origin);
  if (isPath && !isGiven(host)) throw new NoFile('the build fails without "host" or siteMetadata.siteUrl', origin);
  return new Dict({ host, sitemap: isPath ? urlValue(named, host) : named });
}

export const robotsPlugin: Generator = fromCode({
  name: NAME,
  tested: { [NAME]: '1.5 - 1.8' },
  groups: { option: 'policy', takesAgentLists: true },
  write(build) {
    const config = configIn(build.exports, build.run);
    const plugins = itemsOf(propertyOf(config, 'plugins'));
    const plugin = plugins.find((each) => plain(each instanceof Dict ? each.get('resolve') : each) === NAME);
    const unknown = plugin ? undefined : plugins.find((each) => each instanceof Unknown && isGiven(each));
    if (unknown) return unknown;
    if (!plugin) throw new NoFile(`${NAME} is not among the plugins`, keyOf(config, 'plugins'), 'turned off');
    const given = propertyOf(plugin, 'options');
    const options = new Dict({}, keyOf(given, '')).spread(given).spread(stageOptions(given, build));
    const output = textOf(options.get('output') ?? Text.of('/robots.txt'));
    if (!output.isKnown) return new Unknown('output', keyOf(options, 'output'));
    if (!/^(?:\.?\/)*robots\.txt$/.test(output.value))
      throw new NoFile(`${NAME} writes ${shorten(output.value, 60)} instead`, output.origin, 'turned off');
    build.expectOnly(options, OPTIONS);
    build.takesGroupsFrom(given && options, plugin, 'options');
    build.anatomy.overwrites = 'public';
    const configFile = options.get('configFile');
    const own = configFile
      ? (build.config(textOf(configFile).value) ?? new Unknown('configFile'))
      : build.config('robots-txt.config');
    if (own instanceof Unknown || build.file(...OWN_CONFIGS))
      return new Unknown('robots-txt config', keyOf(options, 'configFile'));
    const final = addressesOf(
      options,
      optionAt(config, 'siteMetadata.siteUrl'),
      keyOf(plugin, 'resolve'),
      build,
    ).spread(own);
    return withLineEnds([
      ...policyLines(options.spread(own), ['Allow', 'Disallow'], build),
      ...linesOf('Sitemap', givenItems(final.get('sitemap'))),
      ...linesOf('Host', givenItems(final.get('host')).map(hostOf)),
    ]);
  },
});
