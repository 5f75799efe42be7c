// The module reads a plain robots.txt into groups with a parser of its own, and writes them out with the others.

import { shorten } from '../../../../base/words.ts';
import type { SourceFile } from '../../../code/parse.ts';
import { Text } from '../../../code/text.ts';
import { propertyOf, textOf, Unknown, unknownIn, type Value } from '../../../code/values.ts';
import type { Build } from '../../../generators/build.ts';
import { keyOf, linesOf, optionAt } from '../../../generators/options.ts';
import { emptyGroup, type Group, KEYS, type Option, valueIn } from './groups.ts';
import type { Release } from './release.ts';

type Field = Option | 'sitemap' | 'host';

/** The first spelling of each field is the only one that the module took before version 4.1.8, and only in this case. */
const SPELLINGS: Readonly<Record<Field, readonly string[]>> = {
  userAgent: ['User-agent', 'useragent', 'user agent'],
  allow: ['Allow'],
  disallow: ['Disallow', 'dissallow', 'dissalow', 'disalow', 'diasllow', 'disallaw'],
  sitemap: ['Sitemap', 'site-map'],
  host: ['Host'],
  cleanParam: ['Clean-param'],
  contentUsage: ['Content-Usage'],
  contentSignal: ['Content-Signal'],
};

export interface MergedFile {
  readonly groups: Group[];
  readonly sitemaps: Text[];
  /** A Host line is not written out. It sets the site's address instead. */
  host?: Text;
}

function trimmed(text: Text): Text {
  const start = text.value.length - text.value.trimStart().length;
  return text.slice(start, Math.max(start, text.value.trimEnd().length));
}

/** Undefined if the module drops a line with this key from this group. */
function fieldOf(key: string, group: Group, release: Release): Field | undefined {
  const field = (Object.keys(SPELLINGS) as Field[]).find((name) =>
    SPELLINGS[name].some((spelling) => spelling.toLowerCase() === key.toLowerCase()),
  );
  if (!field || (key !== SPELLINGS[field][0] && release.isBefore('4.1.8'))) return undefined;
  if (field === 'cleanParam') {
    const isForYandex = (agent: string): boolean =>
      agent === 'Yandex' || (/yandex/i.test(agent) && !release.isBefore('4.1.8'));
    return group.userAgent.map(valueIn).some(isForYandex) && !release.isBefore('4.0.0') ? field : undefined;
  }
  if (field === 'contentSignal' && release.isBefore('5.6.0'))
    return release.isBefore('5.5.6') ? undefined : 'contentUsage';
  return field === 'contentUsage' && release.isBefore('5.5.0') ? undefined : field;
}

function parsed(file: SourceFile, release: Release): MergedFile {
  const { build, name } = release;
  let group = emptyGroup();
  const merged: MergedFile = { groups: [group], sitemaps: [] };
  let hasRules = false;
  /** The last key, if its author would take it to end a run of User-agent lines. */
  let divider: string | undefined;
  for (const whole of Text.of(file.text, { file, start: 0, end: file.text.length }).lines()) {
    const [colon, hash] = [whole.value.indexOf(':'), whole.value.indexOf('#')];
    if (colon < 0 || (hash >= 0 && hash < colon)) continue;
    const key = trimmed(whole.slice(0, colon));
    const value = trimmed(whole.slice(colon + 1, hash < 0 || release.isBefore('4.1.9') ? undefined : hash));
    const field = fieldOf(key.value, group, release);
    if (field === 'userAgent' && hasRules) {
      group = emptyGroup();
      merged.groups.push(group);
    } else if (field === 'userAgent' && divider && group.userAgent.length > 0) {
      const message = `${name} does not end a group at ${divider}, so the crawlers above get the rules of this group too. Add "Allow: /" to the group above.`;
      build.remark('generator-trap', key.origin, message);
    }
    hasRules = field !== 'userAgent' && (hasRules || field === 'allow' || field === 'disallow');
    divider = field === 'userAgent' ? undefined : shorten(key.value, 40);
    if (field === 'sitemap') merged.sitemaps.push(value);
    else if (field === 'host') merged.host ??= value;
    else if (!field) {
      const message = `${name} drops this ${divider} line when it merges the file, so no crawler gets it. Remove the line, or serve the file without the module.`;
      build.remark('ignored-option', key.origin, message);
    } else if (field !== 'allow' || value.value !== '' || release.isBefore('4.0.0'))
      group[field].push(...linesOf(KEYS[field], [value], key.origin));
  }
  return merged;
}

function fileToMerge(config: Value, options: Value, build: Build): SourceFile | Unknown | undefined {
  const path = propertyOf(options, 'mergeWithRobotsTxtPath') ?? true;
  if (path === false) return undefined;
  if (path !== true) {
    // Lines of the file end up in messages, so no other kind of file is read.
    if (path instanceof Text && path.isKnown && path.value.endsWith('.txt')) return build.file(path.value);
    return new Unknown('mergeWithRobotsTxtPath', keyOf(options, 'mergeWithRobotsTxtPath'));
  }
  const folders = ['public', 'assets', 'pages'].map((name) => optionAt(config, `dir.${name}`) ?? Text.of(name));
  const [served, assets, pages] = folders.map((folder) => textOf(folder).value);
  const paths = [
    `${served}/robots.txt`,
    `${assets}/robots.txt`,
    `${served}/_robots.txt`,
    `${served}/_dir/robots.txt`,
    `${pages}/_dir/robots.txt`,
    `${pages}/robots.txt`,
    'robots.txt',
  ];
  return unknownIn(...folders) ?? build.files(...paths).find(({ text }) => text !== '');
}

export function mergedFileOf(config: Value, options: Value, release: Release): MergedFile {
  const file = fileToMerge(config, options, release.build);
  if (file instanceof Unknown) return { groups: [{ ...emptyGroup(), comment: [textOf(file)] }], sitemaps: [] };
  return file ? parsed(file, release) : { groups: [], sitemaps: [] };
}
