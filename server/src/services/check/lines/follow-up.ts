import { count } from '../../../base/words.ts';
import type { Project } from '../../../core/project/project.ts';
import { applyEdits, rangeOf, respell, type TextEdit } from '../../../core/syntax/edits.ts';
import { isValidUtf8, type Line, type RobotsFile, readRobots } from '../../../core/syntax/file.ts';
import type { Fix, Report } from '../check.ts';

/** Returns the errors and warnings in a file's lines. */
type Judge = (file: RobotsFile, project: Project) => readonly Report[];

export interface Repair {
  readonly texts: readonly string[];
  /** The titles of the fixes that were applied. */
  readonly repairs: readonly string[];
  /** The mistakes that remain, because only the author knows what was meant. */
  readonly faults: readonly Report[];
}

const ROUND_LIMIT = 6;

/** Takes lines that are about to be written into a token's group, and repairs every mistake whose intent is clear. */
export function repairDraft(texts: readonly string[], token: string, judge: Judge, project: Project): Repair {
  let file = readRobots([`User-agent: ${token}`, ...texts].join('\n'), { served: true });
  const repairs: string[] = [];
  for (let round = 0; ; round++) {
    const faults = judge(file, project);
    const fixes = faults.flatMap((fault) => {
      const [fix] = fault.fixes?.() ?? [];
      return fix?.preferred && 'edits' in fix ? fix : [];
    });
    if (fixes.length === 0 || round === ROUND_LIMIT) {
      return { texts: file.lines.slice(1).map(({ text }) => text), repairs, faults };
    }
    for (const { title } of fixes) repairs.push(title);
    const edits = fixes.flatMap((fix) => fix.edits);
    file = readRobots(applyEdits(file, edits), { served: true });
  }
}

/** Returns the one line that the edits change, or the two lines that they join. For other edits the list is empty. */
function linesRewritten({ lines }: RobotsFile, edits: readonly TextEdit[]): Line[] {
  const [first] = edits;
  if (!first) return [];
  const { start, end } = first.range;
  if (edits.every(({ range }) => range.start.line === start.line && range.end.line === start.line))
    return lines.slice(start.line, start.line + 1);
  return edits.length === 1 && first.newText !== '' ? lines.slice(start.line, end.line + 1) : [];
}

function textsAfter(first: Line, last: Line, edits: readonly TextEdit[]): string[] {
  let [text, copied] = ['', 0];
  for (const { range, newText } of edits.toSorted((a, b) => a.range.start.character - b.range.start.character)) {
    text += first.text.slice(copied, range.start.character) + newText;
    copied = range.end.character;
  }
  return (text + last.text.slice(copied)).split(/\r\n|\r|\n/);
}

/**
 * Joins the fixes' titles. Each ends with its effect in brackets, but for a single line only the last effect is true.
 */
function titleOf(first: string, { texts, repairs }: Repair): string {
  if (texts.length > 1) return `${first}, and repair ${count(repairs.length, 'more mistake')} in these lines`;
  const titles = [first, ...repairs.map((title) => title.charAt(0).toLowerCase() + title.slice(1))];
  return titles.map((title, at) => (at < repairs.length ? title.replace(/ \(.*\)$/, '') : title)).join(', then ');
}

/**
 * A line reports only one mistake at a time. This extends a fix to the line's other mistakes, so that the result works.
 */
export function withFollowUps(file: RobotsFile, fix: Fix, judge: Judge, project: Project): Fix {
  if ('action' in fix || fix.automatic) return fix;
  const lines = linesRewritten(file, fix.edits);
  const [first, last] = [lines[0], lines.at(-1)];
  if (!first || !last || lines.some(({ holes }) => holes.length > 0)) return fix;
  const texts = textsAfter(first, last, fix.edits);
  // Bytes that are not UTF-8 would be lost if the whole line were rewritten.
  if (texts.some((text) => text.includes('\ufffd'))) return fix;
  const draft = repairDraft(texts, '', judge, project);
  if (draft.repairs.length === 0) return fix;
  const newText = draft.texts.join(first.ending || file.ending);
  const range = { start: rangeOf(first).start, end: rangeOf(last).end };
  const edits =
    first === last && isValidUtf8(first) ? respell(first, 0, first.text.length, newText) : [{ range, newText }];
  return { ...fix, title: titleOf(fix.title, draft), edits };
}
