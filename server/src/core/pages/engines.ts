import type { PageDirectives } from '../crawlers/crawler.ts';
import { CRAWLERS, findCrawler } from '../crawlers/registry.ts';

export type Operator = PageDirectives['engine'];

/** A crawler whose operator documents how it reads page directives. */
export interface Engine extends Omit<PageDirectives, 'engine'> {
  readonly token: string;
  readonly operator: Operator;
}

export const OPERATORS: readonly Operator[] = ['Google', 'Bing', 'Yandex', 'Apple', 'Amazon'];
export const EVERY_CRAWLER = 'robots';

/** The main engines come first. An engine that is only part of another, such as Googlebot-News, comes last. */
export const ENGINES: readonly Engine[] = CRAWLERS.flatMap(({ token, pageDirectives: own }): Engine[] =>
  own ? [{ ...own, token, operator: own.engine, names: [EVERY_CRAWLER, ...own.names] }] : [],
).sort(
  (a, b) =>
    Number(!a.isMain) - Number(!b.isMain) ||
    a.names.length - b.names.length ||
    OPERATORS.indexOf(a.operator) - OPERATORS.indexOf(b.operator),
);

/** The engine whose answer is shown where there is room for only one. */
export const GOOGLE = ENGINES[0] as Engine;

export function enginesNamed(name: string): Engine[] {
  return ENGINES.filter(({ names }) => names.includes(name));
}

/**
 * True if a tag with this lower-case name addresses crawlers. `pinterest` and `google` are tokens too, but tags with
 * those names mean something else.
 */
export function addressesCrawlers(name: string): boolean {
  return enginesNamed(name).length > 0 || (/bot|spider|slurp/.test(name) && findCrawler(name) !== undefined);
}
