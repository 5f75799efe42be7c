import { existsSync } from 'node:fs';
import { Command, Option } from '@commander-js/extra-typings';
import { UserError } from '../../base/errors.ts';
import { shorten } from '../../base/words.ts';
import type { Statements } from '../../core/indexing/statements.ts';
import { chooseGroup } from '../../core/matching/choice.ts';
import { howUrlWasRead } from '../../core/matching/explain.ts';
import { fileNotes } from '../../core/matching/misreading.ts';
import { ownTokensOf } from '../../core/matching/named.ts';
import { requireUrl, type TestUrl } from '../../core/matching/url.ts';
import { DIALECT_NAMES } from '../../core/syntax/dialects.ts';
import { crawlersToTest } from '../../services/test/index.ts';
import { Origins, originNotes } from '../../services/urls/index.ts';
import type { Tested, VerdictFormat } from '../formats/verdicts.ts';
import { compactVerdicts } from '../formats/verdicts-compact.ts';
import { csvVerdicts, jsonVerdicts } from '../formats/verdicts-data.ts';
import { detailedVerdicts } from '../formats/verdicts-detailed.ts';
import { TEST_HELP } from '../help/urls.ts';
import { indexingOf, readRobotsInput, siteFor } from '../inputs.ts';
import { collect, envOption, formatOption } from '../options.ts';
import { projectFor } from '../project.ts';
import { write, writeText } from '../terminal.ts';
import {
  allowOriginOption,
  listedInput,
  projectPages,
  readUrlsInput,
  type UrlsInput,
  urlColumnOption,
  urlsOption,
} from '../urls.ts';

const FORMATS = ['text', 'json', 'csv'] as const;
const WRITE_LENGTH = 65_536;

function formatFor(name: (typeof FORMATS)[number], hasList: boolean, tested: Tested): VerdictFormat {
  return { json: jsonVerdicts, csv: csvVerdicts, text: hasList ? compactVerdicts : detailedVerdicts }[name](tested);
}

function argumentsInput(given: readonly TestUrl[]): UrlsInput {
  const origins = new Origins();
  origins.add(given);
  return listedInput(given, (site) => originNotes(origins.list(), site));
}

function argumentNotes(url: TestUrl, isReadingShown: boolean): string[] {
  const text = shorten(url.text);
  if (url.form === 'bare-path' && /\.(?:txt|[ct]sv|xml|gz)$/i.test(text) && existsSync(url.text)) {
    return [`"${text}" was tested as the path ${shorten(url.path)}. To test the URLs in that file, use --urls.`];
  }
  const reading = isReadingShown ? undefined : howUrlWasRead(url);
  return reading ? [`"${text}" was ${shorten(reading, 200)}`] : [];
}

/** Nothing is written before the first URL has been read, so that an unusable source prints no result. */
async function print(
  { batches }: UrlsInput,
  format: VerdictFormat,
  send: typeof writeText,
  notes: () => string[],
  statementsOf: ((path: string) => Promise<Statements>) | undefined,
): Promise<void> {
  let text = format.opening;
  for await (const batch of batches) {
    for (const url of batch) {
      text += format.result(url, statementsOf && (await statementsOf(url.path)));
      if (text.length < WRITE_LENGTH) continue;
      await send(text);
      text = '';
    }
  }
  await send(text);
  await send(format.closing(notes()));
}

export const command = new Command('test')
  .description('Show which crawlers may fetch a URL, and which rule decides.')
  .argument('<robots>', 'a robots.txt: a file, a project folder, a web address or -')
  .argument('[url...]', 'URLs or paths')
  .addOption(urlsOption)
  .option(
    '--crawler <token>',
    'a crawler, an operator, a purpose or a whole User-Agent header (repeatable; default: every active crawler)',
    collect,
  )
  .addOption(new Option('--dialect <name>', 'make every crawler read the file this way').choices(DIALECT_NAMES))
  .addOption(formatOption('the verdicts', FORMATS))
  .addOption(urlColumnOption)
  .addOption(allowOriginOption)
  .addOption(envOption)
  .addHelpText('after', TEST_HELP)
  .action(async (robots, texts, options) => {
    const { urls: list, crawler, dialect, format } = options;
    if (texts.includes('-')) throw new UserError('To read URLs from standard input, use --urls -.');
    const isUnasked = texts.length === 0 && list === undefined;
    const known = isUnasked ? await siteFor(robots, options.env) : undefined;
    const pages = known && projectPages(known);
    if (isUnasked && !pages) {
      const advice = 'Give a URL or a path to test, as in "robotsmith test robots.txt /page", or --urls FILE.';
      throw new UserError(`${advice} ${known?.gap ?? known?.doubt ?? ''}`);
    }
    const given = texts.map(requireUrl);
    const input = await readRobotsInput(robots, options.env);
    const project = await projectFor(input.argument);
    const site = input.kind === 'live' ? new URL(input.argument).origin : project.site;
    const crawlers = crawlersToTest(crawler, dialect, ownTokensOf(input.file, project.knownTokens));
    const choices = crawlers.profiles.map((profile) => chooseGroup(input.file, profile));
    const urls = pages ?? (list === undefined ? argumentsInput(given) : await readUrlsInput(list, options, given));
    const output = formatFor(format, list !== undefined || isUnasked, { choices, areNamed: crawler !== undefined });
    const showsIndexing = format === 'json' || (format === 'text' && list === undefined && !isUnasked);
    const statementsOf = showsIndexing ? await indexingOf(input, options.env) : undefined;
    await print(
      urls,
      output,
      format === 'text' ? writeText : write,
      () => [
        ...input.notes,
        ...fileNotes(input.file),
        ...given.flatMap((url) => argumentNotes(url, format === 'text' && list === undefined)),
        ...urls.notes(site),
        ...crawlers.notes,
      ],
      statementsOf,
    );
  });
