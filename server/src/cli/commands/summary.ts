import { Command } from '@commander-js/extra-typings';
import { finish } from '../../base/work.ts';
import { summarize, summaryAsMarkdown, summaryAsText } from '../../services/policy/index.ts';
import { SUMMARY_HELP } from '../help/policy.ts';
import { readRobotsInput, siteFor } from '../inputs.ts';
import { envOption, formatOption } from '../options.ts';
import { writeJson, writeLines } from '../terminal.ts';

export const command = new Command('summary')
  .description('Say in plain words what a robots.txt does.')
  .argument('<robots>', 'a robots.txt: a file, a project folder, a web address or -')
  .addOption(formatOption('it', ['text', 'markdown', 'json']))
  .addOption(envOption)
  .addHelpText('after', SUMMARY_HELP)
  .action(async (robots, { format, env }) => {
    const input = await readRobotsInput(robots, env);
    const own = finish(summarize(input.file, await siteFor(robots, env)));
    const summary = { ...own, notes: [...input.fetchNotes, ...input.servingNotes, ...own.notes] };
    if (format === 'json') return writeJson(summary);
    return writeLines(format === 'text' ? summaryAsText(summary) : summaryAsMarkdown(summary));
  });
