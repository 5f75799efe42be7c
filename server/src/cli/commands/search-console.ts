import { Command, Option } from '@commander-js/extra-typings';
import { printable } from '../../base/plain-text.ts';
import { count, formatNumber } from '../../base/words.ts';
import { finish } from '../../base/work.ts';
import type { TestUrl } from '../../core/matching/url.ts';
import { fromOne } from '../../core/syntax/edits.ts';
import type { BlockedGroup, SearchConsoleAdvice, SearchConsoleReport } from '../../protocol/search-console.ts';
import { SEARCH_CONSOLE_ACTIONS, SEARCH_CONSOLE_REPORTS } from '../../protocol/search-console.ts';
import { adviceOnBlocked } from '../../services/test/index.ts';
import { SEARCH_CONSOLE_HELP } from '../help/urls.ts';
import { readRobotsInput, siteFor } from '../inputs.ts';
import { envOption, formatOption } from '../options.ts';
import { projectFor } from '../project.ts';
import { colours, writeJson, writeLines } from '../terminal.ts';
import { readUrlsInput, urlColumnOption } from '../urls.ts';

const URLS_SHOWN = 5;
const REPORTS = Object.keys(SEARCH_CONSOLE_REPORTS) as SearchConsoleReport[];

function groupAsText({ rule, action, advice, urls }: BlockedGroup): string[] {
  const cause = rule ? `, blocked by line ${rule.line + 1} (${printable(rule.text)})` : '';
  const more = urls.total - urls.items.length;
  return [
    `${colours.bold(`${SEARCH_CONSOLE_ACTIONS[action]}:`)} ${count(urls.total, 'URL')}${cause}`,
    `  ${advice}`,
    ...urls.items.map((url) => `    ${printable(url)}`),
    ...(more > 0 ? [colours.dim(`    and ${formatNumber(more)} more (--all lists them)`)] : []),
    '',
  ];
}

function asJson({ report, groups, notes }: SearchConsoleAdvice): object {
  const entries = groups.map(({ rule, action, advice, urls }) => ({
    line: fromOne(rule?.line),
    rule: rule?.text ?? null,
    action,
    advice,
    urls: urls.items,
  }));
  return { report, groups: entries, notes };
}

export const command = new Command('search-console')
  .description(
    'Say what to do about URLs that Search Console lists as "Blocked by robots.txt" or "Indexed, though blocked".',
  )
  .argument('<robots>', 'a robots.txt: a file, a project folder, a web address or -')
  .argument('<export>', "Search Console's CSV export, as the zip archive or its table, or any list of URLs")
  .addOption(new Option('--report <name>', 'which report it is, where the export does not say').choices(REPORTS))
  .option('--all', 'list every URL')
  .addOption(formatOption('the advice', ['text', 'json']))
  .addOption(urlColumnOption)
  .addOption(envOption)
  .addHelpText('after', SEARCH_CONSOLE_HELP)
  .action(async (robots, list, options) => {
    const input = await readRobotsInput(robots, options.env);
    const source = await readUrlsInput(list, options);
    const urls: TestUrl[] = [];
    for await (const batch of source.batches) for (const url of batch) urls.push(url);
    const report = options.report ?? source.searchConsoleReport?.();
    const urlsKept = options.all || options.format === 'json' ? Infinity : URLS_SHOWN;
    const advice = finish(
      adviceOnBlocked({ file: input.file, site: await siteFor(robots, options.env), urls, report, urlsKept }),
    );
    const doubt = `The export does not say which report it is, so Robotsmith assumed "${SEARCH_CONSOLE_REPORTS.blocked}". For "${SEARCH_CONSOLE_REPORTS.indexed}", add --report indexed.`;
    const origin = input.kind === 'live' ? new URL(input.argument).origin : (await projectFor(input.argument)).site;
    const notes = [...(report ? [] : [doubt]), ...input.notes, ...advice.notes, ...source.notes(origin)];
    if (advice.groups.some(({ action }) => action.startsWith('unblock'))) process.exitCode = 1;
    if (options.format === 'json') return writeJson(asJson({ ...advice, notes }));
    return writeLines([
      colours.bold(`${SEARCH_CONSOLE_REPORTS[advice.report]}: ${count(urls.length, 'URL')}`),
      '',
      ...advice.groups.flatMap(groupAsText),
      ...notes.map((note) => `${colours.yellow('Note:')} ${printable(note)}`),
    ]);
  });
