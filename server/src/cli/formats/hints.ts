import { shellWord } from '../../base/plain-text.ts';
import { count } from '../../base/words.ts';
import type { CheckedFile } from './checked-file.ts';

function wayToClear(fixable: readonly string[]): string {
  const [only, second] = fixable;
  if (only === undefined) return '';
  return ` To clear those that have a safe fix, run: robotsmith check --fix${second ? '' : ` ${shellWord(only)}`}`;
}

/** A file can have hundreds of hints, which would bury its warnings. This takes them out, and gives one line for all. */
export function foldHints(
  files: readonly CheckedFile[],
  listsHints: boolean,
): { files: readonly CheckedFile[]; hints?: string } {
  if (listsHints) return { files };
  const hinted = files.filter(({ findings }) => findings.some(({ level }) => level === 'hint'));
  const amount = hinted.flatMap(({ findings }) => findings).filter(({ level }) => level === 'hint').length;
  const sentence = `${count(amount, 'hint')} about lines that could be simpler. --all lists ${amount === 1 ? 'it' : 'them'}.`;
  return {
    files: files.map((file) => ({ ...file, findings: file.findings.filter(({ level }) => level !== 'hint') })),
    hints:
      amount > 0
        ? sentence + wayToClear(hinted.filter(({ isFixable }) => isFixable).map(({ path }) => path))
        : undefined,
  };
}
