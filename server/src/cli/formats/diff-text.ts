import { printable } from '../../base/plain-text.ts';
import { count, formatNumber, shorten } from '../../base/words.ts';
import type { Access } from '../../core/matching/rule.ts';
import type { ChangeGroup, DescribedChange, DescribedExtra, FlipGroup } from '../../protocol/changes.ts';
import type { Flips } from '../../services/diff/index.ts';
import { colours } from '../terminal.ts';
import type { Caps, DiffReport } from './diff-report.ts';
import { changeAsText } from './indexing.ts';

const WITNESS_COLUMNS = 40;

function painted(text: string, after: Access): string {
  return colours.bold((after === 'blocked' ? colours.red : colours.green)(printable(text)));
}

function capped<T>(
  items: readonly T[],
  cap: number,
  show: (item: T) => string[],
  rest: (left: number) => string,
): string[] {
  const left = items.length - cap;
  return [...items.slice(0, cap).flatMap(show), ...(left > 0 ? [colours.dim(`${rest(left)} (--all lists them)`)] : [])];
}

function rulesOf({ oldRule, newRule }: DescribedChange): string[] {
  return [
    `  was  ${oldRule ? printable(oldRule.text) : colours.dim('no rule matches')}`,
    `  now  ${newRule ? printable(newRule.text) : colours.dim('no rule matches')}`,
  ];
}

function groupAsText({ heading, after, remarks, changes }: ChangeGroup, caps: Caps): string[] {
  const cause = remarks.map((remark) => `  ${printable(remark)}`);
  const [only, second] = changes;
  if (only && !second) return [painted(only.sentence, after), ...rulesOf(only), ...cause, ''];
  const longest = changes.slice(0, caps.rows).reduce((most, { witness }) => Math.max(most, witness.length), 0);
  const row = ({ witness, where, oldRule, newRule }: DescribedChange): string[] => {
    const rule = newRule ? newRule.text : `was ${oldRule?.text}`;
    const url = shorten(witness).padEnd(Math.min(longest, WITNESS_COLUMNS));
    return [`  ${printable(url)}  ${colours.dim(`(${where})`)} ${printable(rule)}`];
  };
  return [
    painted(`${heading} URLs in ${count(changes.length, 'place')}, such as`, after),
    ...capped(changes, caps.rows, row, (left) => `  and ${formatNumber(left)} more`),
    ...cause,
    '',
  ];
}

function flipsAsText(flips: Flips, caps: Caps): string[] {
  const show = ({ heading, after, count: amount, examples }: FlipGroup): string[] => [
    `  ${painted(`${heading} ${count(amount, 'URL')}`, after)}`,
    ...examples.map((url) => `    ${printable(url)}`),
    ...(amount > examples.length
      ? [colours.dim(`    and ${formatNumber(amount - examples.length)} more (--all lists them)`)]
      : []),
  ];
  const { items, total } = flips.groups(caps.groups);
  const rest = total > items.length ? [`  and ${count(total - items.length, 'more set')} of crawlers`] : [];
  return [colours.bold(`${flips.summary()}.`), ...items.flatMap(show), ...rest];
}

function section(lines: readonly string[]): string[] {
  return lines.length > 0 ? [...lines, ''] : [];
}

export function diffAsText(
  report: DiffReport,
  flips: Flips | undefined,
  notes: readonly string[],
  caps: Caps,
): string[] {
  const { groups, undecided, extras, headline, pages } = report;
  const showGroup = (group: ChangeGroup): string[] => groupAsText(group, caps);
  const showExtra = ({ what, where }: DescribedExtra): string[] => [`${printable(what)} ${colours.dim(`(${where})`)}`];
  return [
    ...section(notes.map((note) => `${colours.yellow('Note:')} ${printable(note)}`)),
    ...capped(groups, caps.groups, showGroup, (left) => `And ${count(left, 'more set')} of crawlers`),
    ...(groups.length > caps.groups ? [''] : []),
    ...section(undecided.map(({ sentence }) => `${colours.yellow('Undecided:')} ${printable(sentence)}`)),
    ...section(capped(extras, caps.extras, showExtra, (left) => `And ${count(left, 'more line')}`)),
    ...section(flips ? flipsAsText(flips, caps) : []),
    colours.bold(pages ? `${headline} ${printable(pages)}` : headline),
    ...report.indexing.map((change) => colours.bold(printable(changeAsText(change)))),
  ];
}
