import { printable } from '../../base/plain-text.ts';
import { count, listNames } from '../../base/words.ts';
import { LEVELS, type Level } from '../../core/project/settings.ts';
import type { Range } from '../../core/syntax/edits.ts';
import { printedRange } from '../../core/syntax/edits.ts';
import type { Finding } from '../../services/check/index.ts';
import { colours } from '../terminal.ts';
import type { CheckedFile } from './checked-file.ts';
import { foldHints } from './hints.ts';

const PAINTS = { error: colours.red, warning: colours.yellow, info: colours.cyan, hint: colours.dim } as const;
const COLUMNS_BEFORE = 40;
const COLUMNS_SHOWN = 110;

function shown(text: string): string {
  return printable(text.toWellFormed()).replaceAll('\t', ' ');
}

/** The source line, cut to the part around the range, with the range marked below it. */
function excerpt(text: string, { start, end }: Range, level: Level): string[] {
  const from = text.length > COLUMNS_SHOWN ? Math.max(0, start.character - COLUMNS_BEFORE) : 0;
  const to = from + COLUMNS_SHOWN;
  const markEnd = Math.min(end.line === start.line ? end.character : text.length, to);
  const before = (from > 0 ? '…' : '') + shown(text.slice(from, start.character));
  const marked = shown(text.slice(start.character, markEnd));
  const after = shown(text.slice(markEnd, to)) + (text.length > to ? '…' : '');
  const number = String(start.line + 1).padStart(4);
  const marks = ' '.repeat(before.length) + PAINTS[level]('^'.repeat(Math.max(1, marked.length)));
  return [
    `${colours.dim(`${number} |`)} ${before}${marked}${after}`,
    `${colours.dim(`${' '.repeat(number.length)} |`)} ${marks}`,
  ];
}

function findingAsText({ path, lines }: CheckedFile, { code, level, message, range, related = [] }: Finding): string[] {
  const { line, column } = printedRange(range);
  const text = lines?.[range.start.line]?.text;
  const place = colours.bold(printable(lines ? `${path}:${line}:${column}` : path));
  return [
    `${place}: ${PAINTS[level](level)}: ${printable(message)} ${colours.dim(`[${code}]`)}`,
    ...(text ? excerpt(text, range, level) : []),
    ...related.map((other) => colours.dim(`     = line ${other.range.start.line + 1}: ${printable(other.message)}`)),
    '',
  ];
}

function summary(files: readonly CheckedFile[], hasHints: boolean): string {
  if (files.length === 0) return 'No file was checked.';
  const findings = files.flatMap((file) => file.findings);
  const where = `in ${count(files.length, 'file')}.`;
  const counts = LEVELS.flatMap((level) => {
    const amount = findings.filter((finding) => finding.level === level).length;
    return amount > 0 ? count(amount, level, level === 'info' ? level : undefined) : [];
  });
  const [gravest] = LEVELS.flatMap((level) => findings.find((finding) => finding.level === level) ?? []);
  if (!gravest) return `No ${hasHints ? 'errors or warnings' : 'findings'} ${where}`;
  return `${listNames(counts)} ${where} ${colours.dim(`To learn more: robotsmith explain ${gravest.code}`)}`;
}

export function findingsAsText(
  all: readonly CheckedFile[],
  listsHints: boolean,
  remarks: readonly string[] = [],
): string[] {
  const { files, hints } = foldHints(all, listsHints);
  const blocks = files.flatMap((file) => [
    ...(file.notes ?? []).map((note) => `${colours.bold(printable(file.path))}: note: ${printable(note)}`),
    ...file.findings.flatMap((finding) => findingAsText(file, finding)),
  ]);
  return [...blocks, ...remarks, ...(hints ? [colours.dim(hints)] : []), summary(files, hints !== undefined)];
}
