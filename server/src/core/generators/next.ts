// Reproduces the behaviour of next 16.5.3.
import { Text } from '../code/text.ts';
import { Dict, propertyOf, Unknown, type Value } from '../code/values.ts';
import type { Build } from './build.ts';
import { endpoint } from './endpoints.ts';
import { type Generator, NoFile } from './generator.ts';
import { isGiven, itemsOf, keyOf, linesOf, optionLines, unknownLines, withLineEnds } from './options.ts';

function lookAround(build: Build): void {
  const outcome = 'A production build serves the plain file, and the dev server answers with an error.';
  build.competesWith(['public/robots.txt'], outcome);
  const config = build.file('next-sitemap.config.js');
  if (config && /^\s*generateRobotsTxt:\s*true/m.test(config.text) && !build.file('public/robots.txt'))
    build.competesWith(['next-sitemap.config.js'], 'next-sitemap writes public/robots.txt, which is then served.');
  build.expectNoBase('next.config', 'basePath');
}

function otherLines(other: Value): Text[] {
  if (other instanceof Unknown || (other instanceof Dict && other.others))
    return [unknownLines('other', keyOf(other, ''))];
  return other instanceof Dict
    ? [...other.properties.keys()].flatMap((key) => optionLines(key, other, key, itemsOf))
    : [];
}

function groupLines(rule: Value, build: Build): (Text | string)[] {
  build.expectOnly(rule, ['userAgent', 'allow', 'disallow', 'crawlDelay', 'other']);
  const agents = propertyOf(rule, 'userAgent');
  return [
    ...linesOf('User-Agent', isGiven(agents) ? itemsOf(agents) : [Text.of('*')], keyOf(rule, 'userAgent')),
    ...optionLines('Allow', rule, 'allow'),
    ...optionLines('Disallow', rule, 'disallow'),
    ...optionLines('Crawl-delay', rule, 'crawlDelay', (delay) => (isGiven(delay) ? [delay] : [])),
    ...otherLines(propertyOf(rule, 'other')),
    '',
  ];
}

export const next: Generator = {
  name: 'Next.js',
  groups: { option: 'rules', takesAgentLists: true },
  handlers: ['default'],
  write(build) {
    lookAround(build);
    const robots = build.exports.get('default');
    if (typeof robots !== 'function' && !(robots instanceof Unknown))
      throw new NoFile('Next.js needs a function as the default export of this file', undefined);
    const result = build.run.call(robots);
    if (result instanceof Unknown) return result;
    build.takesGroupsFrom(result);
    build.expectOnly(result, ['rules', 'sitemap', 'host']);
    const rules = propertyOf(result, 'rules');
    if (!isGiven(rules) || !itemsOf(rules).every(isGiven))
      throw new NoFile(
        'Next.js fails unless the function returns "rules", with an object for each group',
        keyOf(result, 'rules'),
      );
    return withLineEnds([
      ...itemsOf(rules).flatMap((rule) => groupLines(rule, build)),
      ...optionLines('Host', result, 'host'),
      ...optionLines('Sitemap', result, 'sitemap'),
    ]);
  },
};

export const nextRoute = endpoint('Next.js', ['GET'], (build) => {
  lookAround(build);
  return new Unknown('request');
});
