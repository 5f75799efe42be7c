import { isSameBytes } from '../../base/streams.ts';
import { finish } from '../../base/work.ts';
import { nodesAround } from '../../core/code/parse.ts';
import type { RobotsSource } from '../../core/generators/source.ts';
import { editableOf } from '../../core/generators/source.ts';
import { applyEdits, type TextEdit } from '../../core/syntax/edits.ts';
import { readRobots } from '../../core/syntax/file.ts';
import type { Files } from '../../io/interfaces.ts';
import { ignoreTitleFor } from '../check/index.ts';
import { fixesWithRepair } from '../policy/index.ts';
import { indentAt, styleOf } from './code-edits.ts';
import type { SourceFinding } from './findings.ts';
import { usersOf } from './other-users.ts';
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
  const text = `${indentAt(edited, origin.start)}// robotsmith-ignore ${code}${styleOf(edited).ending}`;
  const edit = await tryEdit(source, [{ start, end: start, text }]);
  // Offer the fix only if the output is unchanged. In a template literal, the comment would become part of the output.
  return edit && isSameBytes(edit.after.file.bytes, source.file.bytes)
    ? [{ title: ignoreTitleFor(code), edits: edit.edits }]
    : [];
}

/** Returns the finding's fixes that can be made in the code, converted to the code's syntax. */
export async function sourceFixes(whole: RobotsSource, finding: SourceFinding, files: Files): Promise<SourceFix[]> {
  const { file } = finding.origin;
  if (file !== whole.entry && !whole.trace.files.has(file)) return [];
  const users = file === whole.entry ? [] : await usersOf(file, whole, files);
  if (!users) return [];
  const source = file === whole.entry ? whole : { ...whole, editing: { file, users } };
  const fixes = await renaming(source, finding);
  for (const fix of finish(fixesWithRepair(source.file, finding))) {
    const wanted = 'edits' in fix ? readRobots(applyEdits(source.file, fix.edits), source.file.options) : undefined;
    const edit = wanted && (await rewriteSource(source, wanted));
    if (typeof edit === 'object' && edit.edits.length > 0)
      fixes.push({ title: fix.title, preferred: fix.preferred, edits: edit.edits });
  }
  return [...fixes, ...(await ignoring(source, finding))];
}
