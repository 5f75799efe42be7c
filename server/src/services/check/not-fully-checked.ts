import { listNames } from '../../base/words.ts';
import { rangeOf } from '../../core/syntax/edits.ts';
import type { Line, RobotsFile } from '../../core/syntax/file.ts';
import type { CheckInfo, CheckInput, Finding } from './check.ts';

export const notFullyChecked: CheckInfo = {
  code: 'not-fully-checked',
  level: 'info',
  summary: 'Some checks stopped early, because the rules are too complex.',
  explanation: `Many checks prove their findings over all URLs. The work grows quickly with the number of stars in
the rules, so each check has a limit. A check that reaches it may miss a mistake, and this finding names those checks.

Verdicts on single URLs are not affected. To have the whole file checked, use fewer rules with several stars.

You also get this finding when a project's pages cannot be found: it has too many files, its config has a syntax error, or
an option such as the base path is known only when the code runs. If such an option comes from an environment variable, the
pages are those of a build without it. Give its value under \`env\` in \`robotsmith.json\`, as \`""\` if it is not set.`,
  sources: [],
};

/** Returns one finding for all the checks that ran out of budget. `codes` lists those checks. */
export function unfinishedFindings(file: RobotsFile, codes: readonly string[]): Finding[] {
  if (codes.length === 0) return [];
  const { code, level } = notFullyChecked;
  const message = `This file was not fully checked: its rules are too complex for ${listNames(codes, codes.length)}, so mistakes may have been missed. Rules with fewer stars are easier to check.`;
  return [{ code, level, message, range: rangeOf(file.lines[0] as Line) }];
}

/** Returns one finding if the project's pages are unknown, or rest on an assumption. */
export function doubtFindings({ file, site }: CheckInput): Finding[] {
  const { code, level } = notFullyChecked;
  return site?.doubt ? [{ code, level, message: site.doubt, range: rangeOf(file.lines[0] as Line) }] : [];
}
