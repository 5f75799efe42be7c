import { readFileSync } from 'node:fs';
import { Command } from '@commander-js/extra-typings';
import { UserError } from '../../base/errors.ts';
import { shellWord } from '../../base/plain-text.ts';
import { count, formatNumber } from '../../base/words.ts';
import { displayPath } from '../../io/files.ts';
import type { PolicyReport, PreviewLine } from '../../protocol/policy.ts';
import { POLICY_HELP } from '../help/policy.ts';
import { collect, envOption } from '../options.ts';
import { projectFor } from '../project.ts';
import { deliverRewrite, readRewriteInput } from '../rewrite-output.ts';
import { tell, write, writeLines } from '../terminal.ts';

function summaryOf(
  { added, removed }: { added: number; removed: number },
  path: string,
  isWritten: boolean | undefined,
): string {
  if (added + removed === 0) return 'Nothing to change.';
  const size = `${count(added, 'line')} added, ${formatNumber(removed)} removed`;
  return isWritten ? `Wrote ${path}: ${size}.` : `${size}. Nothing is saved without --write.`;
}

function tellReport(report: PolicyReport): void {
  for (const sentence of [...report.effects, ...report.notes]) tell(sentence);
  if (report.hasExceptions) tell('To change what those rules decide too, add --override.');
  if (report.contradictsSignals) tell('To change that too, add --signals.');
  if (report.wayIn) tell(`To let a crawler in, name it, as in --for ${shellWord(report.wayIn.who)}.`);
  if (report.shutOut.length > 0)
    tell('To let a crawler in anyway, with a group of its own, use --open instead of --allow.');
  if (report.costs.length > 0) tell('What blocking costs:');
  for (const { token, costs } of report.costs) tell(`  ${token}: ${costs}`);
}

/** The output may be redirected over the source, so it is the source that is printed, although it does not change. */
async function showOtherFile(source: string, path: string, lines: readonly PreviewLine[]): Promise<void> {
  await write(readFileSync(source));
  tell(`The change to ${path}:`);
  for (const { kind, text } of lines) tell(`${{ added: '+', removed: '-', kept: ' ', place: '@' }[kind]} ${text}`);
}

export const command = new Command('policy')
  .description('Block or allow crawlers, paths and parameters, and prove that nothing else changes.')
  .argument('<robots>', 'a robots.txt: a file, a project folder, a web address or -')
  .option('--block <who>', 'block these crawlers from the whole site (repeatable)', collect)
  .option('--allow <who>', 'treat them like any other crawler, so that the * rules apply', collect)
  .option('--open <who>', 'open the whole site to them, whatever * says', collect)
  .option('--block-path <path>', 'block the URLs that start with this path (repeatable)', collect)
  .option('--allow-path <path>', 'allow the URLs that start with this path', collect)
  .option('--block-parameter <name>', 'block the URLs that have this parameter', collect)
  .option('--allow-parameter <name>', 'remove the rules that block this parameter', collect)
  .option('--for <who>', 'which crawlers the paths and parameters are for (default: all that follow the file)', collect)
  .option('--override', 'let the paths also override your rules for deeper paths, file types and parameters')
  .option('--signals', 'also state the purposes in Content-Signal and Content-Usage lines')
  .option('--write', 'replace the file instead of printing it')
  .addOption(envOption)
  .addHelpText('after', POLICY_HELP)
  .action(async (argument, { write: inPlace, env, ...request }) => {
    if (!Object.keys(request).some((option) => /^(?:block|allow|open)/.test(option))) {
      throw new UserError(
        'Say which crawlers to --block, --allow or --open, as in --block ai-training, or give --block-path /drafts/.',
      );
    }
    if (
      (request.for || request.override) &&
      !Object.keys(request).some((option) => /(?:Path|Parameter)$/.test(option))
    ) {
      throw new UserError(
        `${request.for ? '--for says which crawlers a path or a parameter is for' : '--override needs a path or a parameter'}. To block a whole crawler, use --block alone.`,
      );
    }
    const input = await readRewriteInput(argument, inPlace, env);
    await projectFor(input.argument);
    const outcome = await input.robots.applyPolicy(request, await input.robots.site());
    if (outcome.kind === 'by-hand') {
      await writeLines(outcome.lines);
      throw new UserError(outcome.message);
    }
    const path = outcome.otherFile ? displayPath(outcome.otherFile.uri) : input.argument;
    if (outcome.otherFile && !inPlace) await showOtherFile(input.argument, path, outcome.lines);
    else await deliverRewrite({ ...input, argument: path }, outcome.after, inPlace, outcome.before);
    tellReport(outcome.report);
    for (const warning of [...input.servingNotes, ...outcome.warnings]) tell(warning);
    tell(summaryOf(outcome, path, inPlace));
  });
