import { entry } from '../../base/collections.ts';
import { derived } from '../../base/derived.ts';
import { mayOverlap, parsePattern } from '../matching/pattern.ts';
import type { Rule } from '../matching/rule.ts';
import { accessBy, byStrength, isBlanket } from '../matching/rule.ts';
import type { RuleSet } from '../matching/rule-set.ts';
import { Budget } from '../proofs/budget.ts';
import { overlaps, shapesOf } from '../proofs/overlap.ts';
import type { KnownSite } from './known-site.ts';
import type { KnownUrl } from './known-url.ts';
import { isDynamic } from './known-url.ts';

/** What one rule does to the URLs that a site is known to have. */
export interface Reach {
  /** The rule matches every URL of these entries, and no other rule reverses its verdict on any of them. */
  readonly whole: readonly KnownUrl[];
  /** Dynamic routes for which that is true of only some of their URLs. */
  readonly partly: readonly KnownUrl[];
  /** The rule matches these, but a stronger one gives the opposite verdict. */
  readonly overruled: readonly KnownUrl[];
}

const STEPS_PER_PAIR = 2000;

const routesOf = derived((site: KnownSite) => site.urls.filter(isDynamic));

/** True if the path is one of the route's URLs. The two are compared from left to right, without backtracking. */
function isUrlOf(route: KnownUrl, path: string): boolean {
  let ends = new Set([0]);
  for (const part of route.path.split(/(\*+)/)) {
    const next = new Set<number>();
    for (const start of ends) {
      if (!part.startsWith('*')) {
        if (path.startsWith(part, start)) next.add(start + part.length);
        continue;
      }
      const stops = part === '*' ? '/?' : '?';
      for (let end = start; end < path.length && !stops.includes(path.charAt(end)) && !next.has(end + 1); end++)
        next.add(end + 1);
    }
    ends = next;
  }
  // The route and the path must agree on the trailing slash. A catch-all parameter does not add one.
  return ends.has(path.length) && path.endsWith('/') === route.path.endsWith('/');
}

/** The routes that start with the same segments. A segment with a parameter is filed under `*`. */
interface RouteTree {
  readonly below: Map<string, RouteTree>;
  /** The routes that end here or go on with a catch-all, each with its place in the site's list. */
  readonly routes: (readonly [number, KnownUrl])[];
}

const routeTreeOf = derived((site: KnownSite): RouteTree => {
  const empty = (): RouteTree => ({ below: new Map(), routes: [] });
  const top = empty();
  for (const placed of routesOf(site).entries()) {
    let tree = top;
    for (const segment of placed[1].path.split('/')) {
      if (segment.includes('**')) break;
      tree = entry(tree.below, segment.includes('*') ? '*' : segment, empty);
    }
    tree.routes.push(placed);
  }
  return top;
});

/** The dynamic route that serves a path, if one does. */
export function routeServing(site: KnownSite, path: string): KnownUrl | undefined {
  let trees = [routeTreeOf(site)];
  const met = [...trees];
  for (const segment of path.split('/')) {
    trees = trees.flatMap(({ below }) => [...new Set([segment, '*'])].flatMap((key) => below.get(key) ?? []));
    met.push(...trees);
  }
  const candidates = met.flatMap(({ routes }) => routes).sort(([a], [b]) => a - b);
  return candidates.find(([, route]) => isUrlOf(route, path))?.[1];
}

/** Returns some URLs of a dynamic route that the pattern matches: at least one, if any exists. */
function sharedUrls(route: KnownUrl, pattern: string): string[] {
  if (!mayOverlap(route.path, pattern)) return [];
  const budget = new Budget();
  return shapesOf(pattern)
    .flatMap((shape) => [...overlaps(route.path.replaceAll('**', '*'), shape, budget, STEPS_PER_PAIR)])
    .flatMap((shape) => (shape === undefined ? [] : [shape.replaceAll('*', 'x'), shape.replaceAll('*', '')]))
    .filter((path) => isUrlOf(route, path));
}

const overlapsOf = derived((_: KnownSite) => new Map<string, ReadonlyMap<KnownUrl, readonly string[]>>());
const PATTERNS_KEPT = 2000;

/** Returns the dynamic routes that the pattern matches partly or fully, each with examples of the matched URLs. */
function routesMet(site: KnownSite, pattern: string): ReadonlyMap<KnownUrl, readonly string[]> {
  const known = overlapsOf(site);
  if (known.size > PATTERNS_KEPT) known.clear();
  return entry(known, pattern, () => {
    // In theory, `/*.pdf$` overlaps nearly every route. So a rule counts only if it contains some of the route's own
    // text.
    const { literals } = parsePattern(pattern);
    const isAbout = ({ path }: KnownUrl): boolean =>
      (literals[0] as string).length > 1 || literals.every((literal) => path.includes(literal.replace(/\/$/, '')));
    const met = routesOf(site)
      .filter(isAbout)
      .map((route) => [route, sharedUrls(route, pattern)] as const);
    return new Map(met.filter(([, paths]) => paths.length > 0));
  });
}

const contestsOf = derived((_: RuleSet) => new WeakMap<KnownSite, Map<boolean, Set<KnownUrl>>>());

/** Returns the URLs that some rule of the given kind matches. A rule of the other kind can lose only on these URLs. */
function contestedUrls(site: KnownSite, rules: RuleSet, allow: boolean): Set<KnownUrl> {
  const ofKind = (): Rule[] => rules.rules.filter((rule) => rule.allow === allow && !isBlanket(rule));
  const byKind = entry(contestsOf(rules), site, () => new Map());
  return entry(byKind, allow, () => new Set(ofKind().flatMap(({ pattern }) => site.index.matching(pattern))));
}

/** `rules` must be a rule set that contains `rule`. */
export function reachOf(site: KnownSite, rule: Rule, rules: RuleSet): Reach {
  const rivals = rules.rules.filter((other) => other.allow !== rule.allow && byStrength(other, rule) < 0);
  const nearRivals = rivals.filter(({ pattern }) => mayOverlap(pattern, rule.pattern));
  const hasBlanketRival = nearRivals.some(isBlanket);
  const holds = (path: string): boolean => accessBy(rules.winner(path)) === accessBy(rule);
  const mayLose = (url: KnownUrl): boolean =>
    nearRivals.length > 0 && (hasBlanketRival || contestedUrls(site, rules, !rule.allow).has(url));
  const reach = { whole: [] as KnownUrl[], partly: [] as KnownUrl[], overruled: [] as KnownUrl[] };
  const matched = site.index.matching(rule.pattern);
  for (const url of matched) {
    const isDivided = (): boolean =>
      nearRivals.some(({ pattern }) => !(routesMet(site, pattern).get(url) ?? []).every(holds));
    reach[mayLose(url) && !holds(url.path) ? 'overruled' : isDynamic(url) && isDivided() ? 'partly' : 'whole'].push(
      url,
    );
  }
  const matchedRoutes = new Set(matched.filter(isDynamic));
  for (const [route, paths] of routesMet(site, rule.pattern))
    if (!matchedRoutes.has(route) && paths.some(holds)) reach.partly.push(route);
  return reach;
}
