// The module's groups, as the lines that they become.

import { distinct } from '../../../code/lists.ts';
import { Text } from '../../../code/text.ts';
import { Dict, List, propertyOf, textOf, type Value } from '../../../code/values.ts';
import { givenItems, isGiven, itemsOf, keyOf, linesOf, optionLines } from '../../../generators/options.ts';
import type { Release } from './release.ts';

/** The keys, in the order in which a group's lines are written. */
export const KEYS = {
  userAgent: 'User-agent',
  allow: 'Allow',
  disallow: 'Disallow',
  cleanParam: 'Clean-param',
  contentUsage: 'Content-Usage',
  contentSignal: 'Content-Signal',
};

export type Option = keyof typeof KEYS;

/** The lines that each option produces. */
export interface Group extends Record<Option | 'comment', Text[]> {
  readonly skipsLanguages?: boolean;
}

export function emptyGroup(): Group {
  return { comment: [], userAgent: [], allow: [], disallow: [], cleanParam: [], contentUsage: [], contentSignal: [] };
}

export function linesIn(group: Group): Text[] {
  return [...group.comment, ...(Object.keys(KEYS) as Option[]).flatMap((name) => group[name])];
}

export function valueIn(line: Text): string {
  return line.value.slice(line.value.indexOf(': ') + 2);
}

export function isForAll({ userAgent }: Group): boolean {
  return userAgent.map(valueIn).includes('*');
}

export function once(lines: Text[]): Text[] {
  return distinct(new List(lines)).items.map((line) => textOf(line));
}

/** The module loops over these options as they are, so a string gives one line for each of its characters. */
function looped(value: Value): Value[] {
  if (!(value instanceof Text && value.isKnown)) return givenItems(value);
  return [...value.value].map((letter) => Text.of(letter, value.origin));
}

function signalItems(value: Value, release: Release): Value[] {
  if (!(value instanceof Dict) || release.isBefore('5.6.0')) return itemsOf(value).filter(isGiven);
  const pairs = [...value.properties.keys()]
    .filter((name) => value.get(name) !== undefined)
    .map((name) => Text.join([`${name}=`, textOf(value.get(name))]));
  return pairs.length > 0 ? [Text.join(pairs.flatMap((pair, at) => [at > 0 ? ', ' : '', pair]))] : [];
}

/** The `allow` and `disallow` of a group, or of the module's own options. */
export function rulesOf(options: Value): Pick<Group, 'allow' | 'disallow'> {
  return {
    allow: optionLines(KEYS.allow, options, 'allow', (paths) => itemsOf(paths).filter(isGiven)),
    disallow: optionLines(KEYS.disallow, options, 'disallow', itemsOf),
  };
}

export function groupOf(options: Value, release: Release): Group {
  release.build.expectOnly(options, ['comment', ...Object.keys(KEYS), 'host', '_skipI18n']);
  const linesSince = (name: Option, version: string, items: typeof signalItems): Text[] =>
    linesOf(KEYS[name], items(release.optionSince(options, name, version), release), keyOf(options, name));
  return {
    comment: looped(propertyOf(options, 'comment')).map((comment) => Text.join(['# ', textOf(comment)])),
    userAgent: optionLines(KEYS.userAgent, options, 'userAgent', (all) =>
      isGiven(all) ? itemsOf(all) : [Text.of('*')],
    ),
    ...rulesOf(options),
    cleanParam: linesSince('cleanParam', '4.0.0', looped),
    contentUsage: linesSince('contentUsage', '5.5.0', signalItems),
    contentSignal: linesSince('contentSignal', '5.6.0', signalItems),
    skipsLanguages: propertyOf(options, '_skipI18n') === true,
  };
}

/** Version 4 still takes the `rules` of the module that it replaced, and makes one group of them all. */
export function groupOfOldRules(rules: Value): Group {
  const lines = (name: Option, key: string): Text[] =>
    itemsOf(rules).flatMap((rule, at, all) => {
      // Only the first value is taken as a list. A later list becomes one item.
      const isFirst = all.slice(0, at).every((earlier) => !isGiven(propertyOf(earlier, key)));
      return optionLines(KEYS[name], rule, key, (value) => (isFirst || value === undefined ? itemsOf(value) : [value]));
    });
  const userAgent = lines('userAgent', 'UserAgent');
  return {
    ...emptyGroup(),
    userAgent: userAgent.length > 0 ? userAgent : [Text.of('User-agent: *')],
    allow: lines('allow', 'Allow').filter(valueIn),
    disallow: lines('disallow', 'Disallow'),
  };
}

/** The rules at the top of the options join the group that is for `*` alone, or become the first group. */
export function withOwnRules(groups: Group[], own: Pick<Group, 'allow' | 'disallow'>): Group[] {
  const star = groups.find((group) => group.userAgent.length === 1 && isForAll(group));
  if (!star) {
    const disallow = own.disallow.length > 0 ? once(own.disallow) : [Text.of('Disallow: ')];
    return [{ ...emptyGroup(), userAgent: [Text.of('User-agent: *')], allow: own.allow, disallow }, ...groups];
  }
  const disallow = once([...star.disallow, ...own.disallow]);
  star.disallow = disallow.length > 1 ? disallow.filter(valueIn) : disallow;
  star.allow = once([...star.allow, ...own.allow]);
  return groups;
}
