import { UserError } from '../../base/errors.ts';
import { isSameBytes } from '../../base/streams.ts';
import { finish } from '../../base/work.ts';
import { nodesAround } from '../../core/code/parse.ts';
import type { RobotsSource } from '../../core/generators/source.ts';
import { editableOf, editsText } from '../../core/generators/source.ts';
import { applyEdits, type TextEdit } from '../../core/syntax/edits.ts';
import { type RobotsFile, readRobots, statementText } from '../../core/syntax/file.ts';
import type { Files } from '../../io/interfaces.ts';
import { type Fix, ignoreTitleFor } from '../check/index.ts';
import { fixesWithRepair } from '../policy/index.ts';
import { indentAt, styleOf } from './code-edits.ts';
import type { SourceFinding } from './findings.ts';
import { editingIn } from './other-users.ts';
import { harmOf, rewriteSource, tryEdit } from './rewrite.ts';

export interface SourceFix {
  readonly title: string;
  readonly preferred?: boolean;
  /** The edits apply to the file that the finding is in. */
  readonly edits: readonly TextEdit[];
}

async function renaming(source: RobotsSource, { origin, meant }: SourceFinding): Promise<SourceFix[]> {
  if (!meant || origin.file !== editableOf(source)) return [];
  const property = nodesAround(origin.file, origin.start, origin.end).findLast(({ type }) => type === 'Property');
  if (property?.type !== 'Property' || property.key.start !== origin.start) return [];
  const text = property.shorthand ? `${meant}: ${origin.file.text.slice(origin.start, origin.end)}` : meant;
  const splices = [{ ...origin, text }];
  const edit = await tryEdit(source, splices);
  return edit && !edit.after.absence && !(await harmOf(source, splices, edit.after))
    ? [{ title: `Rename to ${meant} (this changes the generated file)`, preferred: true, edits: edit.edits }]
    : [];
}

async function ignoring(source: RobotsSource, { origin, code }: SourceFinding): Promise<SourceFix[]> {
  const edited = editableOf(source);
  if (origin.file !== edited) return [];
  const start = origin.start > 0 ? edited.text.lastIndexOf('\n', origin.start - 1) + 1 : 0;
  const isText = editsText(source);
  const text = `${indentAt(edited, origin.start)}${isText ? '#' : '//'} robotsmith-ignore ${code}${styleOf(edited).ending}`;
  const edit = await tryEdit(source, [{ start, end: start, text }]);
  // Offer the fix only if the output is unchanged. In a template literal, the comment would become part of the output.
  const statementsOf = ({ file }: RobotsSource): string => file.lines.map(statementText).filter(Boolean).join('\n');
  const isSame = (after: RobotsSource): boolean =>
    isText ? statementsOf(after) === statementsOf(source) : isSameBytes(after.file.bytes, source.file.bytes);
  return edit && isSame(edit.after) ? [{ title: ignoreTitleFor(code), edits: edit.edits }] : [];
}

/** The file with a fix made. One string that makes the same mistake in several groups is mended in all of them. */
function wantedBy(file: RobotsFile, fixes: readonly (Fix | undefined)[]): RobotsFile | undefined {
  const edits = fixes.flatMap((fix) => (fix && 'edits' in fix ? fix.edits : []));
  const distinct = new Map(edits.map((edit) => [JSON.stringify(edit), edit]));
  try {
    return edits.length > 0 ? readRobots(applyEdits(file, [...distinct.values()]), file.options) : undefined;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/** Returns the finding's fixes that can be made in the code, converted to the code's syntax. */
export async function sourceFixes(whole: RobotsSource, finding: SourceFinding, files: Files): Promise<SourceFix[]> {
  const { fixedIn = whole, twins = [] } = finding;
  const source = await editingIn(finding.origin.file, fixedIn === 'the text' ? whole : fixedIn, files);
  if (!source) return [];
  if (fixedIn === 'the text')
    return [...(finding.fixes?.() ?? []).filter((fix) => 'edits' in fix), ...(await ignoring(source, finding))];
  const fixes = await renaming(source, finding);
  const [own = [], ...others] = [finding, ...twins].map((each) => finish(fixesWithRepair(source.file, each)));
  for (const [at, fix] of own.entries()) {
    for (const alike of others.length > 0 ? [[fix, ...others.map((each) => each[at])], [fix]] : [[fix]]) {
      const wanted = wantedBy(source.file, alike);
      const edit = wanted && (await rewriteSource(source, wanted));
      if (typeof edit !== 'object' || edit.edits.length === 0) continue;
      fixes.push({ title: fix.title, preferred: fix.preferred, edits: edit.edits });
      break;
    }
  }
  return [...fixes, ...(await ignoring(source, finding))];
}
