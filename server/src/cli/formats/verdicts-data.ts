import { entry } from '../../base/collections.ts';
import { csvCell } from '../../base/plain-text.ts';
import type { Indexing } from '../../core/indexing/statements.ts';
import { type Choice, groupName } from '../../core/matching/choice.ts';
import { ruleText, whyThisGroup } from '../../core/matching/explain.ts';
import type { Rule } from '../../core/matching/rule.ts';
import { type Outcome, type Verdict, verdictIn } from '../../core/matching/verdict.ts';
import { fromOne } from '../../core/syntax/edits.ts';
import { cohortIndexes, cohortsOf } from '../../services/test/index.ts';
import { tell, toJson } from '../terminal.ts';
import { indexingAsJson, indexingOf } from './indexing.ts';
import type { Tested, VerdictFormat } from './verdicts.ts';

interface Result {
  readonly crawler: string;
  readonly verdict: Outcome;
  readonly line: number | null;
  readonly group: string | null;
  readonly rule: string | null;
  readonly conditional: true | undefined;
}

function resultOf(choice: Choice, { outcome, rule, conditional }: Verdict): Result {
  return {
    crawler: choice.profile.token,
    verdict: outcome,
    line: fromOne(rule?.line.index),
    group: (outcome !== 'ignores-robots' && groupName(choice)) || null,
    rule: rule ? ruleText(rule) : null,
    conditional: conditional || undefined,
  };
}

const PRINTED_KEPT = 200_000;

/**
 * Gives a URL's results, each after `start`. A path is matched once for each cohort, and what follows the URL is
 * printed once for each crawler and rule.
 */
function resultPrinter(
  choices: readonly Choice[],
  print: (result: Result, choice: Choice) => string,
): (path: string, start: string, endOf?: (choice: Choice) => string) => string {
  const cohorts = cohortsOf(choices);
  const places = cohortIndexes(choices, cohorts);
  const printed = choices.map(() => new Map<Rule | undefined, string>());
  return (path, start, endOf) => {
    const verdicts = cohorts.map(({ choice }) => verdictIn(choice, path));
    let text = '';
    choices.forEach((choice, at) => {
      const verdict = verdicts[places[at] ?? 0] as Verdict;
      const known = printed[at] as Map<Rule | undefined, string>;
      const make = (): string => print(resultOf(choice, verdict), choice);
      if (known.size * choices.length > PRINTED_KEPT) known.clear();
      text += start + (verdict.conditional ? make() : entry(known, verdict.rule, make)) + (endOf?.(choice) ?? '');
    });
    return text;
  };
}

export function jsonVerdicts({ choices }: Tested): VerdictFormat {
  const results = resultPrinter(choices, (result, choice) =>
    toJson({ ...result, why: whyThisGroup(choice) }).slice(1, -1),
  );
  const ending = (indexing: Indexing | undefined): string => `,"indexing":${toJson(indexingAsJson(indexing))}}`;
  const unknown = ending(undefined);
  let isFirst = true;
  return {
    opening: '{\n  "results": [',
    result({ text, path }, statements): string {
      const printed = results(path, `,\n    {"url":${toJson(text)},"path":${toJson(path)},`, ({ profile }) => {
        const indexing = statements && indexingOf(profile, statements);
        return indexing ? ending(indexing) : unknown;
      });
      const skipped = isFirst ? 1 : 0;
      isFirst = false;
      return printed.slice(skipped);
    },
    closing: (notes) => `\n  ],\n  "notes": ${toJson(notes, 2).replaceAll('\n', '\n  ')}\n}\n`,
  };
}

export function csvVerdicts({ choices }: Tested): VerdictFormat {
  const results = resultPrinter(choices, ({ crawler, verdict, line, group, rule, conditional }) => {
    const cells = [crawler, verdict, line, group, rule, conditional && 'true'];
    return `,${cells.map(csvCell).join(',')}\n`;
  });
  return {
    opening: 'url,crawler,verdict,line,group,rule,conditional\n',
    result: ({ text, path }) => results(path, csvCell(text)),
    closing(notes): string {
      for (const note of notes) tell(`Note: ${note}`);
      return '';
    },
  };
}
