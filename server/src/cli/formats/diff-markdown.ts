import { markdownCode, markdownProse } from '../../base/plain-text.ts';
import { count, formatNumber, shorten } from '../../base/words.ts';
import type { ChangeGroup, DescribedChange, DescribedExtra, FlipGroup } from '../../protocol/changes.ts';
import type { Flips } from '../../services/diff/index.ts';
import type { Caps, DiffReport } from './diff-report.ts';
import { changeAsText } from './indexing.ts';

/** Five such sections stay under the 65,536 characters that GitHub takes for a comment. */
const SECTION_CHARACTERS = 12_000;
const NOTE_CHARACTERS = 600;

/** As many blocks as fit, and a count of the rest. */
function bounded<T>(
  items: readonly T[],
  cap: number,
  show: (item: T) => string,
  total: number = items.length,
): string[] {
  const blocks: string[] = [];
  let length = 0;
  for (const item of items.slice(0, cap)) {
    const block = show(item);
    length += block.length;
    if (length > SECTION_CHARACTERS) break;
    blocks.push(block);
  }
  if (total > blocks.length) blocks.push(`- And ${formatNumber(total - blocks.length)} more.`);
  return blocks.length > 0 ? [...blocks, ''] : [];
}

/** Long rows are left out before the whole entry would be. */
function nested(rows: readonly string[], total: number): string[] {
  let length = 0;
  const shown = rows.filter((row) => {
    length += row.length;
    return length < SECTION_CHARACTERS / 4;
  });
  const rest = total > shown.length ? [`and ${formatNumber(total - shown.length)} more`] : [];
  return [...shown, ...rest].map((row) => `  - ${row}`);
}

function changeAsMarkdown({ witness, where, oldRule, newRule }: DescribedChange): string {
  const rules = [
    oldRule ? `was ${markdownCode(oldRule.text)}` : [],
    newRule ? `now ${markdownCode(newRule.text)}` : [],
  ];
  return `${markdownCode(shorten(witness))} (${where}): ${rules.flat().join(', ')}`;
}

function groupAsMarkdown({ heading, remarks, changes }: ChangeGroup, caps: Caps): string {
  const [lead, cause] = [
    `- **${markdownProse(heading)}**`,
    remarks.length > 0 ? `. ${markdownProse(remarks.join(' '))}` : '',
  ];
  const rows = changes.slice(0, caps.rows).map(changeAsMarkdown);
  if (changes.length === 1) return `${lead} ${rows[0]}${cause}`;
  return [`${lead} URLs in ${count(changes.length, 'place')}${cause}`, ...nested(rows, changes.length)].join('\n');
}

function flipsAsMarkdown({ heading, count: amount, examples }: FlipGroup): string {
  const rows = examples.map((url) => markdownCode(shorten(url, 200)));
  return [`- **${markdownProse(heading)}** ${count(amount, 'URL')}`, ...nested(rows, amount)].join('\n');
}

function titled(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [`#### ${title}`, '', ...lines] : [];
}

export function diffAsMarkdown(
  report: DiffReport,
  flips: Flips | undefined,
  notes: readonly string[],
  caps: Caps,
): string[] {
  const { groups, undecided, extras, headline, pages } = report;
  const [oldName, newName] = [report.oldName, report.newName].map((name) => markdownCode(shorten(name)));
  const showExtra = ({ what, where }: DescribedExtra): string => `- ${markdownProse(what)} (${where})`;
  const flipped = flips?.groups(caps.groups);
  const flipLines = flipped && bounded(flipped.items, caps.groups, flipsAsMarkdown, flipped.total);
  return [
    `### robots.txt: ${headline}`,
    '',
    ...(pages ? [markdownProse(pages), ''] : []),
    ...titled(
      'Indexing',
      bounded(report.indexing, caps.groups, (change) => `- ${markdownProse(changeAsText(change))}`),
    ),
    ...bounded(groups, caps.groups, (group) => groupAsMarkdown(group, caps)),
    ...titled(
      'Undecided',
      bounded(undecided, Infinity, ({ sentence }) => `- ${markdownProse(sentence)}`),
    ),
    ...titled('Other lines', bounded(extras, caps.extras, showExtra)),
    ...(flips && flipLines ? [`#### ${flips.summary()}`, '', ...flipLines] : []),
    ...titled(
      'Notes',
      bounded(notes, Infinity, (note) => `- ${markdownProse(shorten(note, NOTE_CHARACTERS))}`),
    ),
    `Robotsmith compared ${oldName} with ${newName}.`,
  ];
}
