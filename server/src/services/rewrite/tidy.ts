import { groupBy } from '../../base/collections.ts';
import { UserError } from '../../base/errors.ts';
import { count, listNames } from '../../base/words.ts';
import type { Work } from '../../base/work.ts';
import { budgetFor } from '../../core/proofs/budget.ts';
import { isSafeRewrite } from '../../core/proofs/safety.ts';
import { removeLine, type TextEdit } from '../../core/syntax/edits.ts';
import type { Line, RobotsFile } from '../../core/syntax/file.ts';
import { requireRewritable, rewritten } from './refusals.ts';
import { findIdleRules, type KeptBecause } from './tidy-search.ts';

export interface Tidied {
  readonly edits: readonly TextEdit[];
  readonly file: RobotsFile;
  /** The removed lines, in the file's order. */
  readonly removed: readonly Line[];
  readonly kept: ReadonlyMap<KeptBecause, readonly Line[]>;
}

const WHY_KEPT: Readonly<Record<KeptBecause, string>> = {
  mistake: 'with no effect, which is probably a mistake',
  comment: 'with no effect, but with a comment that would be left over another rule',
  'first-match': 'that simple crawlers need, which take the first matching rule and know no wildcards',
  'no-url': 'that no URL can match',
  budget: 'too complex to check',
};

function inOrder(lines: Iterable<Line>): Line[] {
  return [...lines].sort((a, b) => a.index - b.index);
}

/** Removes the rules that the file does not need. The result is proved to mean the same. */
export function* tidyRobots(original: RobotsFile): Work<Tidied> {
  requireRewritable(original, 'tidy');
  const idle = yield* findIdleRules(original, budgetFor([original]));
  const removed = inOrder(idle.removed);
  const edits = removed.map(removeLine);
  const file = rewritten(original, edits, 'tidy');
  if (!(yield* isSafeRewrite(original, file)))
    throw new UserError('Cannot tidy this file: the result could not be proved to mean the same.');
  const kept = groupBy(inOrder(idle.kept.keys()), (line) => idle.kept.get(line) as KeptBecause);
  return { edits, file, removed, kept };
}

/** Returns text such as "2 rules (lines 4 and 9)". */
export function countRules(lines: readonly Line[]): string {
  const numbers = listNames(
    lines.map(({ index }) => String(index + 1)),
    5,
  );
  return `${count(lines.length, 'rule')} (${lines.length === 1 ? 'line' : 'lines'} ${numbers})`;
}

/** One sentence for each reason why rules stay. */
export function describeKept({ kept }: Tidied): string[] {
  return [...kept].map(([reason, lines]) => `Kept ${countRules(lines)} ${WHY_KEPT[reason]}.`);
}
