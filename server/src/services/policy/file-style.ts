import { derived } from '../../base/derived.ts';
import { type Group, readingOf } from '../../core/matching/groups.ts';
import { ALL_DIALECTS, type Dialect } from '../../core/syntax/dialects.ts';
import type { DirectiveName } from '../../core/syntax/directives.ts';
import type { Line, RobotsFile } from '../../core/syntax/file.ts';
import { isManaged } from '../../core/syntax/managed-block.ts';
import { statementOf } from '../../core/syntax/statements.ts';
import { type Draft, LineChanges } from './draft.ts';

/** These directives apply to the whole file wherever they are, so they belong to no group. */
const FILE_WIDE: readonly DirectiveName[] = ['sitemap', 'clean-param', 'host'];

export function bindsGroup(directive: DirectiveName): boolean {
  return !FILE_WIDE.includes(directive);
}

export function isBlank(line: Line | undefined): boolean {
  return line !== undefined && line.key.text === '' && line.colon < 0 && !line.comment;
}

function outlineOf({ agents, ruleLines }: Group): string {
  return `${agents.map(({ line }) => line.index)}:${ruleLines.map((line) => line.index)}`;
}

const plainOutlines = derived((file: RobotsFile) => {
  const [first = [], ...others] = ALL_DIALECTS.map((dialect) => readingOf(file, dialect).groups.map(outlineOf));
  const sets = others.map((list) => new Set(list));
  return new Set(first.filter((outline) => sets.every((set) => set.has(outline))));
});

/** True if this group has the same User-agent and rule lines in every dialect. */
export function isPlain(file: RobotsFile, group: Group): boolean {
  return plainOutlines(file).has(outlineOf(group));
}

/**
 * Returns a flag for each gap between lines, starting above the first line. It is true if a new group in that gap would
 * neither merge with another group nor split one.
 */
function freeGaps({ lines }: RobotsFile, dialect: Dialect): boolean[] {
  const directives = lines.map((line) => statementOf(line, dialect)?.directive);
  const gaps = [true];
  for (const directive of directives) {
    const isRule = directive === 'allow' || directive === 'disallow';
    gaps.push(isRule || (directive !== 'user-agent' && gaps.at(-1) === true));
  }
  let startsGroup = true;
  for (let index = lines.length - 1; index >= 0; index--) {
    const directive = directives[index];
    if (directive && bindsGroup(directive)) startsGroup = directive === 'user-agent';
    gaps[index] &&= startsGroup;
  }
  return gaps;
}

/**
 * Returns the index of the line to put new groups below, or -1 for the top of the file. This is the last safe line,
 * except that a final block of Sitemap lines stays at the end.
 */
function anchorOf(file: RobotsFile): number {
  const { lines } = file;
  const byDialect = ALL_DIALECTS.map((dialect) => freeGaps(file, dialect));
  const isFree = (index: number): boolean => byDialect.every((gaps) => gaps[index + 1]);
  const last = lines.findLastIndex((line) => !isBlank(line));
  const lastBound = lines.findLastIndex(
    ({ directive, index }) => (directive && bindsGroup(directive)) || isManaged(file, index),
  );
  const gap = lines.findIndex((line) => line.index > lastBound && isBlank(line));
  const hasFooter = lines[last]?.directive === 'sitemap' && lastBound >= 0 && gap >= 0;
  if (hasFooter && isFree(gap - 1)) return gap - 1;
  if (isFree(last)) return last;
  // A comment right above a group stays with it.
  const endsPart = (line: Line): boolean => line.key.text !== '' || (!isBlank(line) && isBlank(lines[line.index + 1]));
  const earlier = lines.findLastIndex((line) => endsPart(line) && isFree(line.index));
  return earlier >= 0 || isFree(-1) ? earlier : last;
}

/** Adds the groups to the draft. The caller must end each group with a rule. */
export function addGroups(draft: Draft, groups: readonly (readonly string[])[]): Draft {
  if (groups.length === 0) return draft;
  const { lines } = draft.file;
  const anchor = anchorOf(draft.file);
  const next = lines[anchor + 1];
  const body = groups.flatMap((group) => ['', ...group]).slice(1);
  const changes = new LineChanges();
  if (anchor < 0) changes.addBelow(anchor, lines.every(isBlank) ? body : [...body, '']);
  else changes.addBelow(anchor, next && !isBlank(next) ? body : ['', ...body]);
  return draft.with(changes);
}
