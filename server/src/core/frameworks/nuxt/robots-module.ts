// Reproduces the behaviour of @nuxtjs/robots 6.2.4.

import { distinct } from '../../code/lists.ts';
import type { SourceFile } from '../../code/parse.ts';
import { Text } from '../../code/text.ts';
import { Dict, List, plain, propertyOf, textOf, Unknown, type Value } from '../../code/values.ts';
import { type Build, fromCode } from '../../generators/build.ts';
import { type Generator, NoFile } from '../../generators/generator.ts';
import {
  givenItems,
  isGiven,
  itemsOf,
  keyOf,
  linesOf,
  optionAt,
  optionLines,
  unknownLines,
  withoutEndSlash,
} from '../../generators/options.ts';
import { splitFields } from '../../syntax/fields.ts';
import { nuxtConfigOf } from './config.ts';

const OPTIONS = `groups allow disallow sitemap enabled robotsTxt credits header metaTag debug cacheControl botDetection
  blockAiBots blockNonSeoBots autoI18n mergeWithRobotsTxtPath disallowNonIndexableRoutes robotsEnabledValue
  robotsDisabledValue disableNuxtContentIntegration`.split(/\s+/);
/** The keys, in the order in which a group's lines are written. */
const KEYS = {
  userAgent: 'User-agent',
  allow: 'Allow',
  disallow: 'Disallow',
  cleanParam: 'Clean-param',
  contentUsage: 'Content-Usage',
  contentSignal: 'Content-Signal',
};
const MERGED_FILES = [
  'public/robots.txt',
  'assets/robots.txt',
  'public/_robots.txt',
  'public/_dir/robots.txt',
  'pages/robots.txt',
  'robots.txt',
];

type Option = keyof typeof KEYS;
/** The lines that each option produces. */
type Group = Record<Option | 'comment', Text[]>;

function valueIn(line: Text): string {
  return line.value.slice(line.value.indexOf(': ') + 2);
}

function signalItems(value: Value): Value[] {
  if (!(value instanceof Dict)) return givenItems(value);
  const pairs = [...value.properties.keys()].map((name) => Text.join([`${name}=`, textOf(value.get(name))]));
  return pairs.length > 0 ? [Text.join(pairs.flatMap((pair, at) => [at > 0 ? ', ' : '', pair]))] : [];
}

function groupOf(options: Value): Group {
  const lines = (name: Option, items: (value: Value) => Value[]): Text[] =>
    optionLines(KEYS[name], options, name, items);
  return {
    comment: itemsOf(propertyOf(options, 'comment')).map((comment) => Text.join(['# ', textOf(comment)])),
    userAgent: lines('userAgent', (agents) => (isGiven(agents) ? itemsOf(agents) : [Text.of('*')])),
    allow: lines('allow', (paths) => itemsOf(paths).filter(isGiven)),
    disallow: lines('disallow', itemsOf),
    cleanParam: lines('cleanParam', givenItems),
    contentUsage: lines('contentUsage', signalItems),
    contentSignal: lines('contentSignal', signalItems),
  };
}

/** The module reads a plain robots.txt into groups, and writes them out with its own. */
function mergedFrom(file: SourceFile): { groups: Group[]; sitemaps: Text[] } {
  const [groups, sitemaps]: [Group[], Text[]] = [[], []];
  let hasRules = true;
  for (const line of Text.of(file.text, { file, start: 0, end: file.text.length }).lines()) {
    const { key, value } = splitFields(line.value);
    const name = (Object.keys(KEYS) as Option[]).find((each) => KEYS[each].toLowerCase() === key.text.toLowerCase());
    if (key.text.toLowerCase() === 'sitemap') sitemaps.push(line.slice(value.start, value.end));
    if (!name) continue;
    if (groups.length === 0 || (name === 'userAgent' && hasRules))
      groups.push({ ...groupOf(undefined), ...(name === 'userAgent' && { userAgent: [] }) });
    hasRules = name !== 'userAgent';
    groups
      .at(-1)
      ?.[name].push(
        ...linesOf(KEYS[name], [line.slice(value.start, value.end)], line.slice(key.start, key.end).origin),
      );
  }
  return { groups, sitemaps };
}

function withOwnRules(groups: Group[], own: Group): Group[] {
  const star = groups.find(({ userAgent }) => userAgent.map(valueIn).join() === '*');
  const once = (lines: Text[]): Text[] => distinct(new List(lines)).items.map((line) => textOf(line));
  if (!star)
    return [{ ...own, disallow: own.disallow.length > 0 ? once(own.disallow) : [Text.of('Disallow: ')] }, ...groups];
  const disallow = once([...star.disallow, ...own.disallow]);
  star.disallow = disallow.length > 1 ? disallow.filter((line) => valueIn(line) !== '') : disallow;
  star.allow = once([...star.allow, ...own.allow]);
  return groups;
}

/** Lines that depend on the module's own lists or on other modules. */
function unknownAdditions(config: Value, options: Value, modules: readonly string[]): Text[] {
  const asked = ['blockNonSeoBots', 'blockAiBots', 'disallowNonIndexableRoutes'].filter((name) =>
    isGiven(propertyOf(options, name)),
  );
  const isLocalised =
    modules.includes('@nuxtjs/i18n') &&
    propertyOf(options, 'autoI18n') !== false &&
    plain(optionAt(config, 'i18n.strategy')) !== 'no_prefix';
  const hasPaths = ['allow', 'disallow', 'groups'].some((name) => isGiven(propertyOf(options, name)));
  return [
    ...asked.map((name) => unknownLines(name, keyOf(options, name))),
    ...(isLocalised && hasPaths ? [unknownLines('i18n paths', keyOf(config, 'i18n'))] : []),
  ];
}

/**
 * The config, a local module or a server plugin can change any part of the file through one of the module's hooks.
 * https://nuxtseo.com/docs/robots/nitro-api/nitro-hooks
 */
function hookLines(config: Value, build: Build): Text[] {
  // A path from the config must not lead out of the application.
  const listed = itemsOf(optionAt(config, 'nitro.plugins'))
    .map((path) => textOf(path).value.replace(/^[~@.]*\//, ''))
    .filter((path) => !path.includes('..'))
    .flatMap((path) => build.codeAt(path) ?? build.codeAt(`server/${path}`) ?? []);
  const files = new Set([build.entry, ...build.codeIn('modules'), ...build.codeIn('server/plugins'), ...listed]);
  return [...files].flatMap((file) => {
    const hook = /(?<=['"`])robots:(?:config|robots-txt)/.exec(file.text);
    return hook ? unknownLines(`${hook[0]} hook`, { file, start: hook.index, end: hook.index + hook[0].length }) : [];
  });
}

function isIndexable(config: Value, { run }: Build): boolean {
  const stated = optionAt(config, 'site.indexable');
  if (stated !== undefined) return run.isTrue(stated);
  const stage =
    optionAt(config, 'site.env') ?? (run.environment.isComplete ? run.variable('NUXT_SITE_ENV') : undefined);
  return run.isTrue(run.equals(stage ?? run.variable('NODE_ENV'), Text.of('production')));
}

/** Before version 4, the module had different options and wrote a different file. */
function isOldVersion(build: Build): boolean {
  return /"@nuxtjs\/robots"\s*:\s*"\D*[0-3]\./.test(build.file('package.json')?.text ?? '');
}

export const robotsModule: Generator = fromCode({
  name: '@nuxtjs/robots',
  groups: { option: 'groups', takesAgentLists: true },
  write(build) {
    const { options: config, unread } = nuxtConfigOf(build.entry, build.run, build.modules);
    const listed = ['modules', 'buildModules'].flatMap((name) => itemsOf(propertyOf(config, name))).map(itemsOf);
    const modules = listed.map(([name]) => textOf(name).value);
    const entry = listed[modules.findIndex((name) => /^@nuxtjs\/(?:robots|seo)$|^nuxt-simple-robots$/.test(name))];
    if (!entry && !listed.flat().some((each) => each instanceof Unknown && isGiven(each)))
      throw new NoFile(`${robotsModule.name} is not among the modules`, keyOf(config, 'modules'), 'turned off');
    if (!entry || isOldVersion(build))
      return new Unknown(entry ? `${robotsModule.name} before version 4` : 'modules', keyOf(config, 'robots'));
    const given = propertyOf(config, 'robots');
    const options = entry[1] ? new Dict().spread(given).spread(entry[1]) : given;
    if (options instanceof Unknown) return options;
    if ([given, propertyOf(options, 'enabled'), propertyOf(options, 'robotsTxt')].includes(false))
      throw new NoFile(`${robotsModule.name} is turned off`, keyOf(config, 'robots'), 'turned off');
    const base = optionAt(config, 'app.baseURL');
    if (base instanceof Text && base.isKnown && base.value.length > 1)
      throw new NoFile(`${robotsModule.name} writes none below a base path, where crawlers never look`, base.origin);
    build.expectOnly(options, OPTIONS);
    build.takesGroupsFrom(options, config, 'robots');
    if (entry[1] && !given) build.anatomy.optionsAt = keyOf(config, 'modules');
    const path = propertyOf(options, 'mergeWithRobotsTxtPath');
    const file =
      path === false
        ? undefined
        : build.file(...(path instanceof Text && /\.txt$/.test(path.value) ? [path.value] : MERGED_FILES));
    const merged = file && mergedFrom(file);
    const configured = itemsOf(propertyOf(options, 'groups'));
    for (const group of configured) build.expectOnly(group, ['comment', ...Object.keys(KEYS), 'host', '_skipI18n']);
    const { allow, disallow } = groupOf(options);
    const groups = withOwnRules([...configured.map(groupOf), ...(merged?.groups ?? [])], {
      ...groupOf(undefined),
      allow,
      disallow,
    });
    const closing = groups
      .flatMap((group) => (group.userAgent.map(valueIn).includes('*') ? group.disallow : []))
      .find((line) => valueIn(line) === '/');
    if (closing && groups.some((group) => group.allow.length > 0))
      build.remark(
        'generator-trap',
        closing.pieces.at(-1)?.origin,
        `Where * disallows /, ${robotsModule.name} drops all other rules, so no "allow" has any effect. Disallow the paths one by one instead.`,
      );
    const isOpen = isIndexable(config, build) && !closing;
    const site = optionAt(config, 'site.url') ?? new Unknown('site.url');
    const sitemaps = [...itemsOf(propertyOf(options, 'sitemap')), ...(merged?.sitemaps ?? [])]
      .map((each) => textOf(each))
      .map((each) =>
        each.value.startsWith('http') || each.pieces[0]?.hole
          ? each
          : Text.join([withoutEndSlash(site), each.value.startsWith('/') ? '' : '/', each]),
      );
    const lines = isOpen
      ? [
          ...groups.flatMap((group) => [...Object.values(group).flat(), '']),
          ...unknownAdditions(config, options, modules),
          ...linesOf('Sitemap', distinct(new List(sitemaps)).items),
        ]
      : ['User-agent: *', closing ?? Text.of('Disallow: /', keyOf(propertyOf(config, 'site'), 'indexable')), ''];
    lines.push(...hookLines(config, build), ...unread.map((layer) => textOf(layer)));
    const start = `# START nuxt-robots (${isOpen ? 'indexable' : 'indexing disabled'})`;
    const all = propertyOf(options, 'credits') === false ? lines : [start, ...lines, '# END nuxt-robots'];
    return Text.join(all.flatMap((line, at) => [at > 0 ? '\n' : '', line]));
  },
});
