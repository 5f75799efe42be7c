import { resultOf } from '../../code/calls.ts';
import { response } from '../../code/globals.ts';
import { Text } from '../../code/text.ts';
import { Dict, propertyOf, Unknown, type Value } from '../../code/values.ts';
import { type Build, fromCode } from '../../generators/build.ts';
import { bodyOf, endpoint, requireSuccess } from '../../generators/endpoints.ts';
import { type Generator, NoFile } from '../../generators/generator.ts';
import { isGiven, itemsOf, keyOf, linesOf, optionLines, unknownLines, withLineEnds } from '../../generators/options.ts';
import { NodeResponse } from './node-response.ts';

export { nextSitemap } from './next-sitemap.ts';

const APP_ROUTER = { name: 'Next.js', tested: { next: '13.3 - 16' } };
const PAGES_ROUTER = { name: 'Next.js', tested: { next: '9.3 - 16' } };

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
    ...otherLines(build.optionSince(rule, 'other', 'next', '16.3.0')),
    '',
  ];
}

export const metadataFile: Generator = fromCode({
  ...APP_ROUTER,
  groups: { option: 'rules', takesAgentLists: true, signals: 'other' },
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

export const route = endpoint(APP_ROUTER, ['GET'], () => new Unknown('request'));

function crawlerRequest(): Dict {
  return Dict.partly('req', { method: Text.of('GET') });
}

/** https://nextjs.org/docs/pages/api-reference/functions/get-server-side-props */
export const page: Generator = fromCode({
  ...PAGES_ROUTER,
  handlers: ['getServerSideProps'],
  write({ run, exports }) {
    const handler = exports.get('getServerSideProps');
    if (!handler)
      throw new NoFile('a page is served as HTML, unless its getServerSideProps writes the response', undefined);
    const answer = new NodeResponse(run);
    const result = resultOf(run, handler, Dict.partly('context', { req: crawlerRequest(), res: answer.res }));
    if (result instanceof Dict && result.get('notFound') === true) requireSuccess(404, run);
    return answer.body() ?? new Unknown('getServerSideProps()', run.place);
  },
});

/** https://nextjs.org/docs/pages/building-your-application/routing/api-routes */
export const apiRoute: Generator = fromCode({
  ...PAGES_ROUTER,
  handlers: ['default'],
  write(build) {
    const { run } = build;
    build.provide({ NextResponse: response });
    const handler = build.exports.get('default');
    if (typeof handler !== 'function' && !(handler instanceof Unknown))
      throw new NoFile('Next.js needs a function as the default export of this file', undefined);
    const answer = new NodeResponse(run).withHelpers();
    const result = resultOf(run, handler, crawlerRequest(), answer.res);
    // In the edge runtime, the handler returns a Response instead.
    const returned = result instanceof Dict && result.properties.has('body') ? result : undefined;
    return answer.body() ?? bodyOf(returned, run);
  },
});
