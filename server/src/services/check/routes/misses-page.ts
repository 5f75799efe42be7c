import { derived } from '../../../base/derived.ts';
import { count } from '../../../base/words.ts';
import { literalStart, matchesPattern, parsePattern } from '../../../core/matching/pattern.ts';
import type { Rule } from '../../../core/matching/rule.ts';
import { accessBy, byStrength, isBlanket, rulesOfLine } from '../../../core/matching/rule.ts';
import type { RuleSet } from '../../../core/matching/rule-set.ts';
import type { Level } from '../../../core/project/settings.ts';
import type { Budget } from '../../../core/proofs/budget.ts';
import type { KnownSite } from '../../../core/routes/known-site.ts';
import type { KnownUrl } from '../../../core/routes/known-url.ts';
import type { NearMiss } from '../../../core/routes/near-misses.ts';
import { nearMissesOf } from '../../../core/routes/near-misses.ts';
import { isCaughtByAccident, isPrivateArea, wholeWordPatterns } from '../../../core/routes/words.ts';
import type { TextEdit } from '../../../core/syntax/edits.ts';
import { insertBelow, statementRange } from '../../../core/syntax/edits.ts';
import type { Check, CheckContext, Report } from '../check.ts';
import { some } from '../groups/shared/reporting.ts';
import { dependsOnTags } from '../groups/shared/rule-sets.ts';
import { GARBLING } from '../lines/index.ts';
import { GOOGLE_SPEC } from '../sources.ts';
import type { RuleInPlay } from './rules.ts';
import { copiesOfRule, quoted, rulesInPlay, siblingsOf } from './rules.ts';

const LINE_LIMIT = 8;

const CAUSES: Readonly<Record<NearMiss['cause'], string>> = {
  locale: 'has a language in front',
  base: "has the site's base path in front",
  case: 'has other capital and small letters',
  'no-slash': 'has no slash at its end',
  slash: 'has a slash at its end',
};

/** The languages to try for a route that accepts any language: those that the file's rules name, and English. */
const languagesIn = derived(({ rules }: RuleSet) => {
  const named = rules.flatMap(({ pattern }) => /\/([a-z]{2}(?:[-_][A-Za-z]+)?)\//.exec(pattern)?.[1] ?? []);
  return [...new Set(named), 'en'].slice(0, 20);
});

/** True if the page gets the opposite verdict to the rule, and no rule written for that page is the cause. */
function isMissed({ page, lead }: NearMiss, { rule, choice }: RuleInPlay, budget: Budget): boolean {
  const languages = page.locale === '*' ? languagesIn(choice.rules) : [''];
  return languages.every((language) => {
    const path = language ? page.path.replace('*', language) : page.path;
    const winner = budget.winner(choice.rules, path);
    if (accessBy(winner) === accessBy(rule) || dependsOnTags(choice, budget, path)) return false;
    if (!winner || isBlanket(winner)) return true;
    return !rule.allow && winner.pattern.replace(/\*+$/, '').length <= lead + language.length + 1;
  });
}

/** A page whose URL has no final slash needs its own rules: one without parameters and one with them. */
function patternsFor({ page, pattern }: NearMiss): string[] {
  const isMatched = matchesPattern(parsePattern(pattern), page.path);
  const exact = isMatched ? pattern : pattern.replace(/\/[*$]*$/, '$');
  return [pattern, ...(exact.endsWith('$') ? [exact, exact.replace(/\$$/, '?')] : [])];
}

/**
 * Limits the pattern to its whole word if it could otherwise match an unrelated page whose name starts the same way. A
 * star for the language also matches any other folder, where such a page may exist without our knowing.
 */
function withinWord(pattern: string, rule: Rule, site: KnownSite): string[] {
  const overreaches = site.index
    .matching(pattern)
    .some(({ kind, path }) => kind === 'page' && isCaughtByAccident(pattern, path));
  return overreaches || (hasNewStar(pattern, rule) && /[a-z\d]\**$/i.test(pattern))
    ? wholeWordPatterns(pattern)
    : [pattern];
}

function hasNewStar(pattern: string, rule: Rule): boolean {
  return literalStart(pattern).endsWith('/') && pattern.split('/*/').length > rule.pattern.split('/*/').length;
}

/** Asks the matcher whether the patterns mend the misses, and leave each known page outside their languages alone. */
function isSound(
  patterns: readonly string[],
  misses: readonly NearMiss[],
  { rule, choice }: RuleInPlay,
  context: CheckContext,
): boolean {
  const { site, budget } = context;
  const { dialect } = choice.rules;
  const added = patterns.flatMap((pattern) => rulesOfLine(rule.line, rule.allow, pattern, dialect));
  const flips = ({ path }: KnownUrl): boolean => {
    const old = budget.winner(choice.rules, path);
    const wins = (each: Rule): boolean =>
      matchesPattern(parsePattern(each.pattern), path) && (!old || byStrength(each, old) < 0);
    return accessBy(old) !== accessBy(rule) && added.some(wins);
  };
  const starts = [...new Set(misses.map(({ page, lead }) => `${page.path.slice(0, lead)}/`))];
  const isStranger = (url: KnownUrl): boolean =>
    url.kind === 'page' && !url.locale && !starts.some((start) => url.path.startsWith(start));
  const starred = patterns.filter((pattern) => hasNewStar(pattern, rule));
  return (
    misses.some(({ page }) => flips(page)) &&
    !starred.some((pattern) => site.index.matching(pattern, budget).some((url) => isStranger(url) && flips(url)))
  );
}

/** Returns the patterns that both the message and the fix give, or none if no short list of patterns is sound. */
function addedPatterns(misses: readonly NearMiss[], inPlay: RuleInPlay, context: CheckContext): string[] {
  const { rule } = inPlay;
  const patternsOf = (all: readonly NearMiss[]): string[] => {
    const added = [...new Set(all.flatMap(patternsFor))].filter((pattern) => pattern !== rule.pattern);
    return [...new Set(added.slice(0, LINE_LIMIT * 4).flatMap((pattern) => withinWord(pattern, rule, context.site)))];
  };
  const anyLanguage = (miss: NearMiss): NearMiss => {
    const start = miss.pattern.lastIndexOf('/', miss.lead - 1);
    return { ...miss, pattern: `${miss.pattern.slice(0, start)}/*${miss.pattern.slice(miss.lead)}` };
  };
  const exact = patternsOf(misses);
  const short = exact.length > LINE_LIMIT && misses[0]?.cause === 'locale' ? [patternsOf(misses.map(anyLanguage))] : [];
  return [...short, exact].find((patterns) => isSound(patterns, misses, inPlay, context)) ?? [];
}

function adviceFor(patterns: readonly string[], rule: Rule, { cause }: NearMiss): string {
  if (patterns.length === 0)
    return cause === 'locale'
      ? 'Add a rule for each language by its name.'
      : 'Add a rule for each URL as your site serves it.';
  const caution = patterns.some((pattern) => hasNewStar(pattern, rule))
    ? ' The * matches any language, but also any other folder.'
    : '';
  return `Add ${quoted(siblingsOf(rule, patterns))}.${caution}`;
}

/**
 * Lowers the level if the gap may be intended. `Disallow: /tags/` may be meant to leave the page `/tags` open, and
 * `Disallow: /api/` the page about the API.
 */
function levelOf({ page, cause }: NearMiss, rule: Rule, { site, budget }: CheckContext): Level | undefined {
  const below = cause === 'no-slash' ? site.index.matching(rule.pattern, budget) : [];
  if (below.length === 0 || isPrivateArea(page.path)) return 'warning';
  return below.some(({ kind }) => kind === 'page') ? 'info' : undefined;
}

function reportOf(context: CheckContext, inPlay: RuleInPlay): Report | undefined {
  const { file, site, budget } = context;
  const { rule } = inPlay;
  const all = nearMissesOf(site, rule.pattern, budget).flatMap((alike) =>
    alike.filter((miss) => isMissed(miss, inPlay, budget)),
  );
  const level = all[0] && levelOf(all[0], rule, context);
  if (!all[0] || !level) return undefined;
  const { cause } = all[0];
  const labels = [...new Set(all.filter((miss) => miss.cause === cause).map(({ page }) => page.label))];
  const patterns = addedPatterns(all, inPlay, context);
  const lines = siblingsOf(rule, patterns);
  const edits = (): TextEdit[] =>
    copiesOfRule(file, rule).map((copy) => insertBelow(file, copy.line, siblingsOf(copy, patterns)));
  const [whose, them] = labels.length === 1 ? ['its URL', 'it'] : ['each URL', 'them'];
  const [verb, may] = rule.allow ? ['allow', 'may not'] : ['block', 'may still'];
  const title = `${rule.allow ? 'Allow' : 'Block'} ${them} too: add ${lines.length > 2 ? count(lines.length, 'rule') : quoted(lines)}`;
  return {
    range: statementRange(rule.line),
    level,
    message: `This rule does not ${verb} ${some(labels, 'page')}, because ${whose} ${CAUSES[cause]}. Crawlers ${may} fetch ${them}. ${adviceFor(patterns, rule, all[0])}`,
    fixes: () => (patterns.length > 0 ? [{ title, preferred: true, edits: edits() }] : []),
  };
}

export const missesPage: Check = {
  code: 'misses-page',
  level: 'warning',
  manual: true,
  supersededBy: GARBLING,
  summary: 'A rule comes close to a page of your site, but does not match it.',
  explanation: `A rule is compared with a URL from its first letter, exactly as both are written. It misses a page that has
a language or a base path in front, other capital letters, or no slash at its end.

Add a rule for the URL as your site really serves it. A rule that matches no page of your project is not reported, since
another server may have such pages.`,
  sources: [GOOGLE_SPEC],
  examples: [
    {
      text: 'User-agent: *\n«Disallow: /account/»\n',
      urls: ['/[locale]/account/orders'],
      fixed: 'User-agent: *\nDisallow: /account/\nDisallow: /*/account/\n',
    },
    {
      text: 'User-agent: *\n«Disallow: /login/»\n',
      urls: ['/login'],
      fixed: 'User-agent: *\nDisallow: /login/\nDisallow: /login$\nDisallow: /login?\n',
    },
    { text: 'User-agent: *\nDisallow: /cgi-bin/\n', urls: ['/about'], note: 'Another server may have this folder.' },
    {
      text: 'User-agent: *\n«Disallow: /Admin/»\n',
      urls: ['/admin/users'],
      fixed: 'User-agent: *\nDisallow: /Admin/\nDisallow: /admin/\n',
    },
    {
      text: 'User-agent: *\n«Disallow: /cart/»\n',
      urls: ['/cart/', '/de/cart/', '/fr-CA/cart/'],
      fixed: 'User-agent: *\nDisallow: /cart/\nDisallow: /de/cart/\nDisallow: /fr-CA/cart/\n',
    },
    {
      text: 'User-agent: *\n«Disallow: /login/»\n',
      urls: ['/[lang]/login'],
      fixed: 'User-agent: *\nDisallow: /login/\nDisallow: /*/login/\nDisallow: /*/login$\nDisallow: /*/login?\n',
    },
    {
      text: 'User-agent: *\n«Disallow: /cart»\n',
      urls: ['/[locale]/cart', '/products/[handle]'],
      fixed: 'User-agent: *\nDisallow: /cart\nDisallow: /*/cart$\nDisallow: /*/cart/\nDisallow: /*/cart?\n',
    },
    { text: 'User-agent: *\nDisallow: /\n«Allow: /about»\n', urls: ['/en/about'] },
    { text: 'User-agent: *\nAllow: /en/\n«Disallow: /account»\n', urls: ['/en/account'] },
    { text: 'User-agent: *\n«Disallow: /thanks$»\n', urls: ['/thanks/'] },
    { text: 'User-agent: *\n«Disallow: /tags/»\n', urls: ['/tags', '/tags/[tag]'], level: 'info' },
    { text: 'User-agent: *\nDisallow: /account/\nDisallow: /de/account/\n', urls: ['/[locale]/account/orders'] },
    { text: 'User-agent: *\nDisallow: /login/\nDisallow: /*n$\nAllow: /login$\n', urls: ['/login'] },
    { text: 'User-agent: *\nDisallow: /help/\n', urls: ['/it/help/printers', '/my/help/'] },
    { text: 'User-agent: *\nAllow: /blog\nDisallow: /fr/\n', urls: ['/blog', '/fr/blog'] },
  ],
  needsProofs: true,
  *find(context) {
    for (const each of context.site.pages.length > 0 ? rulesInPlay(context) : []) yield reportOf(context, each);
  },
};
