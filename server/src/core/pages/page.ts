import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { Http, HttpOptions, HttpResponse } from '../../io/interfaces.ts';
import { placeOf } from '../code/places.ts';
import { ABSENT, type Fact, knownFact, type Place } from '../project/fact.ts';
import type { Span } from '../syntax/fields.ts';
import { type Directive, directivesInHeader } from './directives.ts';
import { type DirectiveProblem, problemsInList, problemsInTag } from './problems.ts';
import { REFERRING_TAGS, type Reference, referencesIn } from './references.ts';
import { robotsTags } from './robots-tags.ts';
import { startTags } from './start-tags.ts';

/** This is more than Googlebot reads of a page. */
export const PAGE_BYTE_LIMIT = 16 * 1024 * 1024;

const TAGS_READ = new Set(REFERRING_TAGS);

/** What a page, as it is served, says to crawlers. */
export interface Page {
  readonly html: string;
  readonly directives: readonly Directive[];
  readonly problems: readonly DirectiveProblem[];
  readonly references: readonly Reference[];
}

/** `headers` are the values of X-Robots-Tag. */
export function readPage(bytes: Uint8Array, headers: readonly string[] = []): Page {
  const html = legacyHookDecode(bytes);
  const tags = startTags(html, TAGS_READ);
  const robots = robotsTags(html, tags);
  const inHeaders = headers.map(directivesInHeader);
  const directives = [...inHeaders.flat(), ...robots.flatMap((tag) => tag.directives)];
  const problems = [
    ...inHeaders.flatMap((list) => problemsInList(list, directives)),
    ...robots.flatMap((tag) => problemsInTag(tag, directives)),
  ];
  const references: Reference[] = [];
  for (const tag of tags)
    for (const { kind, href } of referencesIn(tag)) references.push({ kind, href, start: tag.start });
  return {
    html,
    directives,
    problems,
    references,
  };
}

/**
 * For a response that is not HTML, such as a PDF or an image, only the headers are read. `page` is undefined unless the
 * status is 2xx.
 */
export async function fetchPage(
  url: string,
  http: Http,
  options: Pick<HttpOptions, 'signal' | 'origins'>,
): Promise<{ response: HttpResponse; page: Page | undefined }> {
  const wantsType = (type: string): boolean => type === '' || /html/i.test(type);
  const response = await http.get(url, { ...options, limit: PAGE_BYTE_LIMIT, wantsType });
  const page = response.status < 300 ? readPage(response.body, response.headers.get('x-robots-tag')) : undefined;
  return { response, page };
}

/** Completes a sentence about the address. */
export function whyNoPage({ status, location }: HttpResponse): string {
  return location ? `redirects to ${location}` : `answers ${status}`;
}

/** The place of a span in a page. Only the text up to there is counted, because most such places are in the head. */
function placeInPage(html: string, uri: string, { start, end }: Span): Place {
  return placeOf({ file: { uri, text: html.slice(0, end) }, start, end });
}

/** What the robots meta tags of a finished page say. */
export function tagsOf(
  { html, directives }: Page,
  uri: string,
  keep = (list: Directive[]): readonly Directive[] => list,
): Fact<readonly Directive[]> {
  const inTags = directives.filter(({ from }) => from === 'tag');
  return inTags[0] ? knownFact(keep(inTags), placeInPage(html, uri, inTags[0])) : ABSENT;
}
