import { asFarAsKnown, type Fact } from '../project/fact.ts';
import type { Need } from '../routes/known-url.ts';
import type { Range } from '../syntax/edits.ts';
import type { Directive } from './directives.ts';

/** A page of a site, whether it was found in the project's sources or by an audit. */
export interface SitePage {
  /** The path by which crawlers reach the page. */
  readonly path: string;
  /** The file's URI, or the URL. */
  readonly source: string;
  /** The other URLs that the page needs, such as its preview image. */
  readonly needs: readonly Omit<Need, 'from'>[];
  /** What its robots meta tags say. Pages that say the same may share one list, so do not rely on the spans in it. */
  readonly tags: Fact<readonly Directive[]>;
  /** What its X-Robots-Tag headers say. */
  readonly headers: Fact<readonly Directive[]>;
}

export const HEADERS_UNREAD = 'headers are added by the server, which was not asked';

/** A finding may rest on a directive that is here. None may rest on the absence of one. */
export function knownDirectives({ headers, tags }: SitePage): Directive[] {
  return [...(asFarAsKnown(headers) ?? []), ...(asFarAsKnown(tags) ?? [])];
}

export function needsOf(pages: readonly SitePage[]): Need[] {
  return pages.flatMap(({ path: from, needs }) => needs.map((need) => ({ ...need, from })));
}

/** The range of the page's first robots meta tag, if it is known to have one. */
export function tagRangeOf({ tags }: SitePage): Range | undefined {
  return tags.state === 'known' ? tags.place.range : undefined;
}
