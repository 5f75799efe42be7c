import { groupBy } from '../../base/collections.ts';
import { printable } from '../../base/plain-text.ts';
import { count, listNames } from '../../base/words.ts';
import { findCrawler } from '../../core/crawlers/registry.ts';
import { indexingFor, outlookFor, type Statements } from '../../core/indexing/statements.ts';
import { type Choice, groupName } from '../../core/matching/choice.ts';
import { howUrlWasRead, ruleText, whyThisGroup } from '../../core/matching/explain.ts';
import type { TestUrl } from '../../core/matching/url.ts';
import { losingRules, type Outcome, type Verdict, verdictIn } from '../../core/matching/verdict.ts';
import { ENGINES } from '../../core/pages/engines.ts';
import { colours } from '../terminal.ts';
import { indexingAsJson } from './indexing.ts';
import type { Tested, VerdictFormat } from './verdicts.ts';
import { causeText, labelText, notesText, tokensOf } from './verdicts-words.ts';

const ORDER: readonly Outcome[] = ['blocked', 'allowed', 'ignores-robots'];
const INDENT = ' '.repeat(11);
const WIDTH = 100;
const LOSERS_SHOWN = 10;

function wrapped(text: string): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < WIDTH) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(INDENT + word);
  }
  return lines;
}

/** `whyThisGroup` for several crawlers at once. */
function whyTheirGroup(choice: Choice): string {
  if (choice.via === 'none')
    return choice.reading.groupAgents.has('*') ? 'ignore the * group' : 'have no group to follow';
  return choice.via === 'own' ? 'follow a group that names them' : `follow the ${groupName(choice)} group`;
}

function namesText(choices: readonly Choice[], areNamed: boolean): string {
  const wellKnown = choices.filter(({ profile }) => findCrawler(profile.token)?.prominence === 'well-known');
  return listNames(tokensOf(choices), areNamed ? choices.length : Math.max(wellKnown.length, 5));
}

function losersLines(verdict: Verdict): string[] {
  const losers = losingRules(verdict).map((rule) => `line ${rule.line.index + 1}, ${printable(ruleText(rule))}`);
  const shown = losers.slice(0, LOSERS_SHOWN).map((loser) => `weaker rule that also matches: ${loser}`);
  const rest = losers.length > LOSERS_SHOWN ? [`and ${count(losers.length - LOSERS_SHOWN, 'more rule')}`] : [];
  return [...shown, ...rest].map((line) => `${INDENT}  ${colours.dim(line)}`);
}

/** The crawlers that one rule decides for, by why they follow its group. */
function crawlerLines(verdicts: readonly Verdict[], areNamed: boolean): string[] {
  const losersOf = (verdict: Verdict): string[] => (areNamed ? losersLines(verdict) : []);
  const alike = groupBy(verdicts, (verdict) =>
    verdict.outcome === 'ignores-robots' ? '' : [whyTheirGroup(verdict.choice), ...losersOf(verdict)].join(),
  );
  return [...alike.values()].flatMap((those) => {
    const first = those[0] as Verdict;
    const names = namesText(
      those.map(({ choice }) => choice),
      areNamed,
    );
    if (first.outcome === 'ignores-robots') return wrapped(names);
    const why = printable(those.length === 1 ? whyThisGroup(first.choice) : whyTheirGroup(first.choice));
    return [...wrapped(`${names}: ${why}`), ...losersOf(first)];
  });
}

/** The answer for the first main search engine that is tested. Nothing is said where the pages are not known at all. */
function indexingLines(verdicts: readonly Verdict[], statements: Statements | undefined): string[] {
  for (const engine of ENGINES) {
    const verdict = verdicts.find(({ choice }) => choice.profile.token === engine.token);
    if (!verdict || !statements || verdict.conditional) continue;
    const indexing = indexingFor(engine, statements);
    const { path, line } = indexingAsJson(indexing);
    const outlook = outlookFor(engine, verdict.outcome !== 'blocked', indexing);
    return [
      printable(
        `  ${engine.token}: ${outlook}${path && indexing.verdict === 'noindex' ? ` See ${path}:${line}.` : ''}`,
      ),
    ];
  }
  return [];
}

function urlLines(url: TestUrl, { choices, areNamed }: Tested, statements: Statements | undefined): string[] {
  const verdicts = choices.map((choice) => verdictIn(choice, url.path));
  const reading = howUrlWasRead(url);
  const sections = ORDER.flatMap((outcome) => {
    const byCause = groupBy(
      verdicts.filter((verdict) => verdict.outcome === outcome),
      causeText,
    );
    return [...byCause].flatMap(([cause, those]) => [
      `  ${labelText(outcome)}  ${cause}`,
      ...crawlerLines(those, areNamed),
    ]);
  });
  return [
    colours.bold(printable(url.text)) + (reading ? colours.dim(` (${printable(reading)})`) : ''),
    ...sections,
    ...indexingLines(verdicts, statements),
  ];
}

/** For the few URLs that are typed as arguments: every verdict with its reasons. */
export function detailedVerdicts(tested: Tested): VerdictFormat {
  let gap = '';
  return {
    opening: '',
    result(url, statements): string {
      const text = `${gap}${urlLines(url, tested, statements).join('\n')}\n`;
      gap = '\n';
      return text;
    },
    closing: (notes) => (notes.length > 0 ? `\n${notesText(notes)}` : ''),
  };
}
