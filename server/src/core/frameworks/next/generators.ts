// Reproduces the behaviour of next 16.5.3.

import { resultOf } from '../../code/calls.ts';
import { changeList } from '../../code/lists.ts';
import { Text } from '../../code/text.ts';
import { type Callable, Dict, joined, List, propertyOf, Unknown, type Value } from '../../code/values.ts';
import { type Build, fromCode } from '../../generators/build.ts';
import { endpoint, requireSuccess } from '../../generators/endpoints.ts';
import { type Generator, NoFile } from '../../generators/generator.ts';
import { isGiven, itemsOf, keyOf, linesOf, optionLines, unknownLines, withLineEnds } from '../../generators/options.ts';

export { nextSitemap } from './next-sitemap.ts';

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

export const metadataFile: Generator = fromCode({
  name: 'Next.js',
  groups: { option: 'rules', takesAgentLists: true },
  handlers: ['default'],
  write(build) {
    const robots = build.exports.get('default');
    if (typeof robots !== 'function' && !(robots instanceof Unknown))
      throw new NoFile('Next.js needs a function as the default export of this file', undefined);
    const result = resultOf(build.run, robots);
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
});

export const route = endpoint('Next.js', ['GET'], () => new Unknown('request'));

/** https://nextjs.org/docs/pages/api-reference/functions/get-server-side-props */
export const page: Generator = fromCode({
  name: 'Next.js',
  handlers: ['getServerSideProps'],
  write({ run, exports }) {
    const handler = exports.get('getServerSideProps');
    if (!handler)
      throw new NoFile('a page is served as HTML, unless its getServerSideProps writes the response', undefined);
    const parts = new List([]);
    const append: Callable = (text) => changeList(parts, [], run, () => parts.items.push(text));
    const write = Object.assign(append, { uses: [parts] });
    const res = Dict.partly('res', { write, end: write, setHeader: () => undefined });
    const result = resultOf(run, handler, Dict.partly('context', { res }));
    if (result instanceof Dict && result.get('notFound') === true) requireSuccess(404, run);
    if (res.properties.has('statusCode')) requireSuccess(res.get('statusCode'), run);
    return parts.items.length > 0 ? joined(parts, Text.of('')) : new Unknown('getServerSideProps()', run.place);
  },
});
