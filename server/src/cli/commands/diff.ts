import { Command } from '@commander-js/extra-typings';
import { UserError } from '../../base/errors.ts';
import { printable } from '../../base/plain-text.ts';
import { peekParts } from '../../base/streams.ts';
import { isWebUrl } from '../../base/uris.ts';
import { finish } from '../../base/work.ts';
import { diffFiles, Flips } from '../../services/diff/index.ts';
import type { DiffSide } from '../diff-sides.ts';
import { changedSides, readSides } from '../diff-sides.ts';
import { writeDiffJson } from '../formats/diff-json.ts';
import { diffAsMarkdown } from '../formats/diff-markdown.ts';
import type { Caps } from '../formats/diff-report.ts';
import { diffAsText } from '../formats/diff-text.ts';
import { DIFF_HELP } from '../help/changes.ts';
import { siteFor } from '../inputs.ts';
import type { Variables } from '../options.ts';
import { envOption, formatOption } from '../options.ts';
import { projectFor } from '../project.ts';
import { servedPath } from '../sites.ts';
import { write, writeLines } from '../terminal.ts';
import { allowOriginOption, projectPages, readUrlsInput, urlColumnOption, urlsOption } from '../urls.ts';

const READABLE: Caps = { groups: 15, rows: 10, extras: 20 };
const EVERYTHING: Caps = { groups: Infinity, rows: Infinity, extras: Infinity };

async function siteOf(args: readonly string[]): Promise<string | undefined> {
  const live = args.findLast(isWebUrl);
  return (await projectFor(await servedPath(args.at(-1) ?? '-', undefined))).site ?? (live && new URL(live).origin);
}

type DiffOptions = Parameters<typeof readUrlsInput>[1] & {
  readonly format: 'text' | 'json' | 'markdown';
  readonly urls?: string;
  readonly all?: boolean;
  readonly env?: Variables;
};

async function compare(
  [before, after]: readonly [DiffSide, DiffSide],
  args: readonly string[],
  options: DiffOptions,
): Promise<void> {
  const { format, all } = options;
  const known = await siteFor(args.at(-1) ?? '-', options.env);
  const urls = options.urls === undefined ? projectPages(known) : await readUrlsInput(options.urls, options);
  const site = options.urls === undefined ? undefined : await siteOf(args);
  // A source that cannot be read must fail before any result is printed.
  const batches = urls && (await peekParts(urls.batches, 1)).all;
  const report = {
    ...finish(diffFiles(before.file, after.file, known)),
    oldName: before.name,
    newName: after.name,
    indexing: after.indexing ?? [],
  };
  // Set first, so that it holds even if the reader closes the pipe.
  if (!report.equivalent || report.indexing.length > 0) process.exitCode = 1;
  const caps = all ? EVERYTHING : READABLE;
  // Nobody asked for the project's pages, so they are left out where there is nothing to say of them.
  const isListed = options.urls !== undefined || report.pages !== undefined;
  const flips =
    urls && (isListed || format === 'json')
      ? new Flips(before.file, after.file, format === 'json' ? 0 : caps.rows)
      : undefined;
  const notes = (): string[] => [
    ...before.notes,
    ...after.notes,
    ...(flips && isListed ? (urls?.notes(site) ?? []) : []),
  ];
  if (format === 'json') return writeDiffJson(report, flips && batches && { flips, batches }, notes);
  for await (const batch of batches ?? []) for (const url of batch) flips?.add(url);
  return writeLines((format === 'text' ? diffAsText : diffAsMarkdown)(report, flips, notes(), caps));
}

export const command = new Command('diff')
  .description('Show which verdicts change between two files, for every crawler and every URL.')
  .argument(
    '[old]',
    'the old robots.txt: a file, a project folder, a web address or -; with --base, the file to compare (default: all)',
  )
  .argument('[new]', 'the new robots.txt')
  .option('--base <revision>', 'compare the file with what it was at this git revision')
  .addOption(urlsOption)
  .addOption(urlColumnOption)
  .addOption(allowOriginOption)
  .option('--all', 'list every change, however many there are')
  .addOption(formatOption('the result', ['text', 'json', 'markdown']))
  .addOption(envOption)
  .addHelpText('after', DIFF_HELP)
  .action(async (first, second, options) => {
    const { format, base, env } = options;
    if (first !== undefined)
      return compare(
        await readSides(first, second, base, env),
        second === undefined ? [first] : [first, second],
        options,
      );
    if (base === undefined) throw new UserError('Give two files, or --base with a revision, such as --base HEAD.');
    if (options.urls === '-') throw new UserError('Standard input can be read only once, so give --urls a file here.');
    const pairs = await changedSides(base, env);
    if (format === 'json') await write('{ "files": [\n');
    for (const [index, pair] of pairs.entries()) {
      if (index > 0) await write(format === 'json' ? ',\n' : '\n');
      if (format === 'text') await writeLines([`${printable(pair[1].name)}:`]);
      await compare(pair, [pair[1].name], options);
    }
    if (format === 'json') await write('] }\n');
    else if (pairs.length === 0) await writeLines([`No robots.txt has changed since ${printable(base)}.`]);
  });
