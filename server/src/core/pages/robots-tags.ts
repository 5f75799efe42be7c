import { nearestCrawler } from '../crawlers/nearest.ts';
import { findCrawler } from '../crawlers/registry.ts';
import type { Span } from '../syntax/fields.ts';
import { type Directive, directivesInTag } from './directives.ts';
import { addressesCrawlers, EVERY_CRAWLER, enginesNamed } from './engines.ts';
import type { Attribute, StartTag } from './start-tags.ts';

/** A meta tag that is, or is meant to be, for crawlers. */
export interface RobotsTag {
  readonly start: number;
  /** The name that the tag addresses, in lower case. */
  readonly addressee: string;
  readonly name: Span;
  readonly content: Attribute | undefined;
  readonly directives: readonly Directive[];
  /** Why crawlers do not read the tag as intended, with the replacement text that fixes it. */
  readonly flaw?: Span & {
    readonly kind: 'curly-quotes' | 'singular-name' | 'misspelt-name' | 'no-name' | 'no-content';
    readonly repaired: string;
  };
}

const TAG_LIMIT = 100;
const CURLY = /[“”„‟″‘’′«»]/g;

/** Curly quotes break the parsing of attributes, so this uses the tag's raw text. */
function withCurlyQuotes(html: string, start: number): RobotsTag | undefined {
  const text = /^[^>]*/.exec(html.slice(start, start + 500))?.[0] ?? '';
  const repaired = text.replace(CURLY, '"');
  const addressee =
    repaired === text ? '' : (/\sname\s*=\s*["']?([\w-]+)["'\s]/i.exec(repaired)?.[1] ?? '').toLowerCase();
  if (!addressesCrawlers(addressee)) return undefined;
  const span = { start, end: start + text.length };
  return {
    start,
    addressee,
    name: span,
    content: undefined,
    directives: [],
    flaw: { ...span, kind: 'curly-quotes', repaired },
  };
}

/** Attributes that people write by mistake instead of `name`, mostly by copying Open Graph tags. */
const IN_PLACE_OF_NAME = ['property', 'http-equiv', 'itemprop'];

/** A tag that has the right words, but in an attribute where crawlers do not look for them. */
function withWrongAttribute({ start, attributes }: StartTag): RobotsTag | undefined {
  const name = ['name', ...IN_PLACE_OF_NAME].map((key) => attributes.get(key)).find(Boolean);
  const addressee = name?.value.trim().toLowerCase() ?? '';
  if (!name || !addressesCrawlers(addressee)) return undefined;
  const unread = { start, addressee, name, content: undefined, directives: [] };
  if (!attributes.has('name')) return { ...unread, flaw: { ...name.key, kind: 'no-name', repaired: 'name' } };
  // An attribute such as `:content` or `data-content` is for a framework or script, which fills in the real one.
  const holdsDirectives = ([key, { value }]: [string, Attribute]): boolean =>
    /^[a-z]+$/.test(key) && directivesInTag(addressee, value, 0).some((directive) => directive.value);
  const [, holder] = (attributes.has('content') ? undefined : [...attributes].find(holdsDirectives)) ?? [];
  return holder && { ...unread, flaw: { ...holder.key, kind: 'no-content', repaired: 'content' } };
}

/** The crawler that a tag's name is a typing mistake for. Only a tag whose content is a robots value is taken for one. */
function nameMeantBy(addressee: string, content: string): string | undefined {
  if (addressesCrawlers(addressee) || !/bot|ndex/.test(addressee) || findCrawler(addressee)) return undefined;
  const meant =
    directivesInTag(addressee, content, 0).some(({ value }) => value) && nearestCrawler(addressee)?.token.toLowerCase();
  return meant && enginesNamed(meant).length > 0 ? meant : undefined;
}

function robotsTag(html: string, { start, attributes }: StartTag): RobotsTag | undefined {
  const curly = withCurlyQuotes(html, start);
  const [name, content] = [attributes.get('name'), attributes.get('content')];
  const addressee = name?.value.trim().toLowerCase() ?? '';
  if (name && addressee === 'robot') {
    const flaw = { ...name, kind: 'singular-name', repaired: EVERY_CRAWLER } as const;
    return { start, addressee, name, content: undefined, directives: [], flaw };
  }
  const meant = name && !curly && content ? nameMeantBy(addressee, content.value) : undefined;
  if (name && meant)
    return {
      start,
      addressee,
      name,
      content: undefined,
      directives: [],
      flaw: { ...name, kind: 'misspelt-name', repaired: meant },
    };
  if (!name || !addressesCrawlers(addressee)) return curly;
  const directives = content ? directivesInTag(addressee, content.value, content.start) : [];
  return { start, addressee, name, content, directives, flaw: curly?.flaw };
}

export function robotsTags(html: string, tags: readonly StartTag[]): RobotsTag[] {
  const found: RobotsTag[] = [];
  for (const tag of tags) {
    const robots = tag.name === 'meta' && (withWrongAttribute(tag) ?? robotsTag(html, tag));
    if (robots && found.push(robots) === TAG_LIMIT) break;
  }
  return found;
}
