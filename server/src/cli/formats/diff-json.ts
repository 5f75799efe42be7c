import { derived } from '../../base/derived.ts';
import type { Access } from '../../core/matching/rule.ts';
import type { TestUrl } from '../../core/matching/url.ts';
import { fromOne } from '../../core/syntax/edits.ts';
import type { DescribedExtra, DescribedUndecided } from '../../protocol/changes.ts';
import type { Flip, Flips } from '../../services/diff/index.ts';
import { unmerged } from '../../services/diff/index.ts';
import { toJson, write } from '../terminal.ts';
import type { DiffReport } from './diff-report.ts';
import { changeAsJson } from './indexing.ts';

/** Every change names its crawlers, so ten thousand of each would come to a gigabyte. */
const MOST_NAMES = 5_000_000;
const CHUNK_CHARACTERS = 65_536;

export interface JsonUrls {
  readonly flips: Flips;
  readonly batches: AsyncIterable<readonly TestUrl[]>;
}

const listAsJson = derived((crawlers: readonly string[]) => toJson(crawlers));

/** An entry of `changes` or `urls`. Many share one long list of crawlers, which is written out only once. */
function verdictEntry(crawlers: readonly string[], after: Access, rest: object): string {
  const fields = toJson({ before: after === 'blocked' ? 'allowed' : 'blocked', after, ...rest });
  return `{"crawlers":${listAsJson(crawlers)},${fields.slice(1)}`;
}

function* changeEntries({ groups }: DiffReport): Generator<string> {
  let names = 0;
  for (const { crawlers, after, changes } of unmerged(groups)) {
    for (const [index, { witness, oldRule, newRule }] of changes.entries()) {
      names += crawlers.length;
      if (names > MOST_NAMES && index > 0) break;
      yield verdictEntry(crawlers, after, {
        witness,
        oldLine: fromOne(oldRule?.line),
        newLine: fromOne(newRule?.line),
      });
    }
  }
}

function undecidedEntry({ crawlers, reason, side, lines, sentence }: DescribedUndecided): string {
  const [oldLines, newLines] = side === 'before' ? [lines, []] : [[], lines];
  return toJson({
    crawlers,
    reason,
    oldLines: oldLines.map(fromOne),
    newLines: newLines.map(fromOne),
    message: sentence,
  });
}

function directiveEntry({ directive, crawlers, before, after, oldRule, newRule }: DescribedExtra): string {
  return toJson({
    directive,
    crawlers,
    before: before ?? null,
    after: after ?? null,
    oldLine: fromOne(oldRule?.line),
    newLine: fromOne(newRule?.line),
  });
}

const crawlersOf = derived((flip: Flip, flips: Flips) => flips.crawlersOf(flip));

function* urlEntries(flips: Flips, batch: readonly TestUrl[]): Generator<string> {
  for (const url of batch) {
    for (const flip of flips.add(url)) yield verdictEntry(crawlersOf(flip, flips), flip.after, { url: url.text });
  }
}

/** One entry a line, written as it comes. Gives their number. */
async function writeList(name: string, parts: AsyncIterable<Iterable<string>> | Iterable<string>[]): Promise<number> {
  let [pending, written] = [`  "${name}": [`, 0];
  for await (const part of parts) {
    for (const item of part) {
      pending += `${written++ > 0 ? ',' : ''}\n    ${item}`;
      if (pending.length < CHUNK_CHARACTERS) continue;
      await write(pending);
      pending = '';
    }
  }
  await write(`${pending}${written > 0 ? '\n  ' : ''}],\n`);
  return written;
}

async function* urlParts({ flips, batches }: JsonUrls): AsyncIterable<Iterable<string>> {
  for await (const batch of batches) yield urlEntries(flips, batch);
}

/** `notes` is asked last, since those on the URLs are complete only then. */
export async function writeDiffJson(
  report: DiffReport,
  urls: JsonUrls | undefined,
  notes: () => string[],
): Promise<void> {
  await write(`{\n  "equivalent": ${report.equivalent},\n`);
  const listed = await writeList('changes', [changeEntries(report)]);
  const omitted = unmerged(report.groups).reduce((total, { changes }) => total + changes.length, 0) - listed;
  if (omitted > 0) await write(`  "omittedChanges": ${omitted},\n`);
  await writeList('undecided', [report.undecided.map(undecidedEntry)]);
  await writeList('directives', [report.extras.map(directiveEntry)]);
  if (report.indexing.length > 0)
    await writeList('indexing', [report.indexing.map((change) => toJson(changeAsJson(change)))]);
  await writeList('urls', urls ? urlParts(urls) : []);
  if (urls) await write(`  "urlsTested": ${urls.flips.tested},\n  "urlsChanged": ${urls.flips.flipped},\n`);
  await write(`  "notes": ${toJson(notes())}\n}\n`);
}
