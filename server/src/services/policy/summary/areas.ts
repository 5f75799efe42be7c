import { entry, groupBy } from '../../../base/collections.ts';
import { capitalised, count, listNames } from '../../../base/words.ts';
import type { Work } from '../../../base/work.ts';
import { findCrawler } from '../../../core/crawlers/registry.ts';
import type { Choice } from '../../../core/matching/choice.ts';
import { isConditional } from '../../../core/matching/conditional.ts';
import type { Rule } from '../../../core/matching/rule.ts';
import { requireUrl } from '../../../core/matching/url.ts';
import type { Budget } from '../../../core/proofs/budget.ts';
import { nameCrawlers, searchFirst } from '../../../core/proofs/names.ts';
import { shapesOf } from '../../../core/proofs/overlap.ts';
import { searchEachRival } from '../../../core/proofs/rivals.ts';
import { searchPattern } from '../../../core/proofs/witness.ts';
import type { KnownSite } from '../../../core/routes/known-site.ts';
import { hasHole } from '../../../core/syntax/file.ts';
import type { Area, ClosedArea } from '../../../protocol/summary.ts';
import { asParameter, inWords, plainPattern } from './area-words.ts';

// Finds the closed areas. A rule only suggests where to look: all that is said of an area comes from the matcher.

const STEPS_PER_VERDICT = 20;
/** The result lists crawlers for each area and exception, so each of them is charged, to limit its size. */
const STEPS_PER_NAME = 4;

/** Crawlers that follow the same rules. */
interface Cohort {
  readonly choice: Choice;
  /** The ones that a reader knows: well-known, named in the file, or `*`. Only if there is none, the others. */
  readonly tokens: readonly string[];
}

interface Found {
  readonly rule: Rule;
  readonly example: string;
}

function cohortsOf(choices: readonly Choice[]): Cohort[] {
  return [...groupBy(choices, ({ rules }) => rules).values()].map((alike) => {
    const familiar = alike.filter(
      ({ profile: { token }, via }) =>
        via === 'own' || token === '*' || findCrawler(token)?.prominence === 'well-known',
    );
    const profiles = (familiar.length > 0 ? familiar : alike).map(({ profile }) => profile);
    return { choice: alike[0] as Choice, tokens: searchFirst(profiles).map(({ token }) => token) };
  });
}

function tokensOf(cohorts: readonly Cohort[]): string[] {
  return cohorts.flatMap(({ tokens }) => tokens);
}

/** Returns each pattern whose rule really blocks a URL for some crawler, with such a URL. */
function* patternsThatBlock(cohorts: readonly Cohort[], budget: Budget): Work<Map<string, Found>> {
  const found = new Map<string, Found>();
  for (const { rules } of cohorts.map(({ choice }) => choice)) {
    for (const rule of budget.affords(rules) ? rules.rules : []) {
      const pattern = plainPattern(rule.pattern);
      if (rule.allow || hasHole(rule.line) || found.has(pattern)) continue;
      const search = searchPattern(rule.pattern, rules.dialect, (path) => budget.winner(rules, path)?.allow === false);
      if (search.kind === 'witness') found.set(pattern, { rule, example: search.url });
      if (budget.isPauseDue()) yield;
    }
  }
  return found;
}

function* exceptionsIn(pattern: string, closed: readonly Cohort[], budget: Budget): Work<Area[]> {
  const found = new Map<string, { example: string; cohorts: Set<Cohort> }>();
  for (const cohort of closed) {
    if (budget.isExhausted) break;
    const { rules } = cohort.choice;
    const winsFor = (rival: Rule | undefined) => (path: string) => budget.winner(rules, path) === rival;
    for (const shape of shapesOf(pattern)) {
      const search = { shape, rules, allow: true, holder: budget.winner(rules, shape) };
      for (const result of yield* searchEachRival(search, winsFor, budget)) {
        if (result.kind !== 'witness') continue;
        budget.spend(STEPS_PER_VERDICT + cohort.tokens.length * STEPS_PER_NAME);
        const winner = rules.winner(requireUrl(result.url).path);
        // If no rule wins, these crawlers are blocked from the example but not from all of the area.
        const own = entry(found, plainPattern(winner?.pattern ?? '/'), () => ({
          example: result.url,
          cohorts: new Set<Cohort>(),
        }));
        if (rules.winner(requireUrl(own.example).path)?.allow !== false) own.cohorts.add(cohort);
        else found.set(result.url, { example: result.url, cohorts: new Set([cohort]) });
      }
    }
  }
  return [...(budget.isExhausted ? [] : found)].map(([own, { example, cohorts }]) => ({
    pattern: own,
    example,
    crawlers: tokensOf([...cohorts]),
  }));
}

/** Names whichever side has fewer crawlers. */
function whoWords({ crawlers, openTo }: Pick<ClosedArea, 'crawlers' | 'openTo'>): string[] {
  if (openTo.length === 0) return [];
  const isOpenToMost = openTo.includes('*') || (!crawlers.includes('*') && openTo.length > crawlers.length);
  return [isOpenToMost ? `for ${nameCrawlers(crawlers)}` : `open to ${nameCrawlers(openTo)}`];
}

function textOf(words: string, area: Omit<ClosedArea, 'text'>, remarks: readonly string[]): string {
  const sides = groupBy(area.exceptions, ({ crawlers }) => crawlers.length === area.crawlers.length);
  const [forAll = [], forSome = []] = [sides.get(true), sides.get(false)];
  const wordsOf = ({ pattern, example }: Area): string =>
    pattern === '/' ? `addresses such as ${example}` : inWords(pattern);
  const listed = (some: readonly Area[]): string => listNames([...new Set(some.map(wordsOf))], 1);
  const lucky = [...new Set(forSome.flatMap(({ crawlers }) => crawlers))];
  const all = [
    ...remarks,
    ...whoWords(area),
    ...(lucky.length > 0 ? [`with exceptions for ${nameCrawlers(lucky)}`] : []),
  ];
  return `${capitalised(words)}${forAll.length > 0 ? `, except ${listed(forAll)}` : ''}${all.length > 0 ? ` (${all.join('; ')})` : ''}`;
}

/** `choices` are those of the crawlers that may read some of the site. If the budget runs out, the list ends early. */
export function* closedAreasOf(choices: readonly Choice[], site: KnownSite, budget: Budget): Work<ClosedArea[]> {
  const cohorts = cohortsOf(choices);
  const names = tokensOf(cohorts).length;
  const areas = new Map<string, Omit<ClosedArea, 'text'> & { remarks: string[] }>();
  for (const [pattern, { rule, example }] of yield* patternsThatBlock(cohorts, budget)) {
    const { path } = requireUrl(example);
    budget.spend(cohorts.length * STEPS_PER_VERDICT + names * STEPS_PER_NAME);
    // Whether a template's tags matter is found by going through its rules.
    for (const { choice } of cohorts) budget.spend(choice.reading.file.isTemplate ? choice.rules.size : 0);
    if (budget.isExhausted) break;
    const sides = groupBy(cohorts, ({ choice }) => choice.rules.winner(path)?.allow === false);
    const [closed = [], open = []] = [sides.get(true), sides.get(false)];
    const exceptions = yield* exceptionsIn(pattern, closed, budget);
    if (budget.isExhausted) break;
    const isLost = (page: string): boolean => closed.some(({ choice }) => choice.rules.winner(page)?.allow === false);
    const pages = site.index.matching(rule.pattern).filter((url) => url.kind === 'page' && isLost(url.path)).length;
    const isUnsure = closed.some(({ choice }) => isConditional(choice, path));
    const remarks = [...(pages > 0 ? [count(pages, 'page')] : []), ...(isUnsure ? ['under a condition'] : [])];
    const openTo = tokensOf(open.filter(({ choice }) => !isConditional(choice, path)));
    areas.set(pattern, {
      pattern: rule.pattern,
      line: rule.line.index + 1,
      example,
      crawlers: tokensOf(closed),
      openTo,
      exceptions,
      remarks,
    });
    yield;
  }
  // Two rules that block one parameter in each place are told as one area.
  const told = new Set<string>();
  const wordsFor = new Map<string, string>();
  for (const [pattern, area] of areas) {
    const parameter = asParameter(pattern);
    const isAlike = (twin: string): boolean => {
      const other = areas.get(twin);
      return (
        other !== undefined &&
        textOf('', other, other.remarks) === textOf('', area, area.remarks) &&
        other.crawlers.join() === area.crawlers.join()
      );
    };
    const twin = parameter?.twins.find(isAlike);
    if (!parameter || twin === undefined) continue;
    wordsFor.set(pattern, parameter.words);
    told.add(twin);
  }
  return [...areas]
    .filter(([pattern]) => !told.has(pattern))
    .map(([pattern, { remarks, ...area }]) => ({
      ...area,
      text: textOf(wordsFor.get(pattern) ?? inWords(pattern), area, remarks),
    }));
}
