import { listNames } from '../../../base/words.ts';
import { matchesPattern, parsePattern } from '../../../core/matching/pattern.ts';
import type { Rule } from '../../../core/matching/rule.ts';
import { accessBy } from '../../../core/matching/rule.ts';
import type { KnownUrl } from '../../../core/routes/known-url.ts';
import { isCaughtByAccident, restOfWord, wholeWordPatterns } from '../../../core/routes/words.ts';
import { insertBelow, replaceSpan, statementRange } from '../../../core/syntax/edits.ts';
import type { RobotsFile } from '../../../core/syntax/file.ts';
import type { Check, CheckContext, Fix, Report } from '../check.ts';
import { allowFix } from '../groups/shared/allow-lines.ts';
import { some } from '../groups/shared/reporting.ts';
import { GARBLING } from '../lines/index.ts';
import { GOOGLE_SPEC } from '../sources.ts';
import type { RuleInPlay } from './rules.ts';
import { copiesOfRule, rulesInPlay, siblingsOf, sureBlock } from './rules.ts';

const LINE_LIMIT = 6;

/**
 * Returns patterns that match only the rule's whole word, or none if that takes too many. Longer names that the rule
 * was right to block get their own patterns.
 */
function narrowPatterns({ pattern }: Rule, matched: readonly KnownUrl[]): string[] {
  const stem = pattern.replace(/\*+$/, '');
  const patterns = new Set(wholeWordPatterns(pattern));
  for (const { path } of matched.filter((url) => !isCaughtByAccident(pattern, url.path))) {
    if (![...patterns].some((each) => matchesPattern(parsePattern(each), path)))
      patterns.add(stem + (restOfWord(pattern, path) || '.'));
    if (patterns.size > LINE_LIMIT) return [];
  }
  return [...patterns];
}

function narrowFix(file: RobotsFile, rule: Rule, patterns: readonly string[]): Fix[] {
  const [first, ...others] = patterns;
  if (first === undefined) return [];
  const edits = copiesOfRule(file, rule).flatMap((copy) => [
    replaceSpan(copy.line, copy.line.value, first),
    insertBelow(file, copy.line, siblingsOf(copy, others)),
  ]);
  return [{ title: `Block only ${listNames(patterns, LINE_LIMIT)}`, preferred: true, edits }];
}

function exceptionFix(file: RobotsFile, { line, pattern }: Rule, caught: readonly KnownUrl[]): Fix[] {
  const stem = pattern.replace(/\*+$/, '');
  const lines = [...new Set(caught.map(({ path }) => `Allow: ${stem}${restOfWord(pattern, path)}`))];
  return lines.length > LINE_LIMIT ? [] : allowFix(file, line, lines).map((fix) => ({ ...fix, preferred: false }));
}

function reportOf({ file, site, budget }: CheckContext, { rule, choice }: RuleInPlay): Report | undefined {
  const { pattern, line } = rule;
  const matched = site.index.matching(pattern, budget);
  const itself = new Set([line]);
  const isLost = ({ path }: KnownUrl): boolean =>
    sureBlock(choice, path, budget) !== undefined && accessBy(budget.winner(choice.rules, path, itself)) === 'allowed';
  budget.spend(matched.length * 10);
  const all = matched.filter((url) => url.kind === 'page' && isCaughtByAccident(pattern, url.path) && isLost(url));
  // `/api` may be meant to block `/api-docs`. That is reported only if the rule also matches other URLs, which it could
  // have been written for.
  const inWord = all.filter(({ path }) => /^[^-_]/.test(restOfWord(pattern, path)));
  const caught = inWord.length > 0 || matched.some(({ path }) => restOfWord(pattern, path) === '') ? all : [];
  if (caught.length === 0) return undefined;
  const shown = [...new Set([...inWord, ...caught])].map(({ label }) => label);
  const [they, them] = shown.length === 1 ? ['its URL starts', 'it'] : ['their URLs start', 'them'];
  const patterns = narrowPatterns(rule, matched);
  const advice = patterns.length > 0 ? `block only ${listNames(patterns, LINE_LIMIT)}, each` : `allow ${them}`;
  return {
    range: statementRange(line),
    level: inWord.length > 0 && !pattern.endsWith('*') ? 'warning' : 'info',
    message: `This rule also blocks ${some(shown, 'page')}, because ${they} with the same letters. To let crawlers fetch ${them}, ${advice} with a rule of its own.`,
    fixes: () => [...narrowFix(file, rule, patterns), ...exceptionFix(file, rule, caught)],
  };
}

export const blocksUnrelatedPage: Check = {
  code: 'blocks-unrelated-page',
  level: 'warning',
  manual: true,
  supersededBy: GARBLING,
  summary: 'A rule ends inside a word, and so blocks another page of your site too.',
  explanation: `A rule matches every URL that starts with its text, even in the middle of a word. So \`/cart\` also blocks
\`/cartography\`, and search engines cannot read that page.

To block one page and all below it, write three rules: \`/cart$\` for the page, \`/cart/\` for what lies below it, and
\`/cart?\` for the page with parameters.`,
  sources: [GOOGLE_SPEC],
  examples: [
    {
      text: 'User-agent: *\n«Disallow: /cart»\n',
      urls: ['/cart', '/cartography'],
      fixed: 'User-agent: *\nDisallow: /cart$\nDisallow: /cart/\nDisallow: /cart?\n',
    },
    {
      text: 'User-agent: *\nDisallow: /account\n',
      urls: ['/account', '/accounts/new'],
      note: 'That is the same word.',
    },
    { text: 'User-agent: *\n«Disallow: /api»\n', urls: ['/api/users', '/api-reference'], level: 'info' },
    {
      text: 'User-agent: *\n«Disallow: /c»\n',
      urls: ['/c/[id]', '/checkout', '/communities/[name]'],
      fixed: 'User-agent: *\nDisallow: /c$\nDisallow: /c/\nDisallow: /c?\nDisallow: /checkout\n',
    },
    { text: 'User-agent: *\n«Disallow: /*/edit»\n', urls: ['/post/edit', '/blog/editorial'] },
    { text: 'User-agent: *\nDisallow: /cart\nAllow: /cartography\n', urls: ['/cart', '/cartography'] },
    { text: 'User-agent: *\nDisallow: /auth\nDisallow: /thank\n', urls: ['/authorize', '/thank-you'] },
    { text: 'User-agent: *\nDisallow: /*.htm\nDisallow: /20\n', urls: ['/a.html', '/2019/news'] },
    { text: 'User-agent: *\nDisallow: /admin\n', urls: ['/admin', '/[slug]'] },
  ],
  needsProofs: true,
  *find(context) {
    for (const each of context.site.pages.length > 0 ? rulesInPlay(context) : [])
      yield !each.rule.allow && /[a-z]\**$/i.test(each.rule.pattern) ? reportOf(context, each) : undefined;
  },
};
