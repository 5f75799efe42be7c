import { readingOf } from '../../core/matching/groups.ts';
import { Budget } from '../../core/proofs/budget.ts';
import { groupAt } from '../../core/proofs/removal.ts';
import { isCommentLine } from '../../core/syntax/comments.ts';
import { ALL_DIALECTS, DIALECTS } from '../../core/syntax/dialects.ts';
import { insertBelow, removeLine, replaceSpan, statementSpan, type TextEdit } from '../../core/syntax/edits.ts';
import { isOpaque, type Line, type RobotsFile } from '../../core/syntax/file.ts';
import { statementOf } from '../../core/syntax/statements.ts';
import { renderingRemedy } from './groups/shared/assets.ts';
import { namesMainEngine, namesOf } from './groups/shared/readers.ts';
import { choiceByToken } from './groups/shared/rule-sets.ts';
import { closingRuleOf, layoutOf, tokenOn } from './groups/shared/structure.ts';
import { meantDirective, type Section, sectionsOf } from './outline.ts';

type Removal = 'remove' | 'comment-out';

interface Plan {
  readonly lines: readonly Line[];
  /** The line that must be replaced with an empty Disallow, so that its group still ends there. */
  readonly ended?: Line | undefined;
  /** Text for the end of the fix's title. */
  readonly note?: string;
}

/** Returns the last of these lines that a group needs, in some dialect, to stay separate from the next group. */
function neededRule(file: RobotsFile, lines: readonly Line[]): Line | undefined {
  const gone = new Set(lines);
  const isGone = (line: Line): boolean => gone.has(line);
  return lines.findLast((line) =>
    ALL_DIALECTS.some((dialect) => {
      const group = groupAt(readingOf(file, dialect), line);
      if (group?.ruleLines.at(-1) !== line) return false;
      return group.ruleLines.every(isGone) && !group.agents.every((agent) => isGone(agent.line));
    }),
  );
}

function isRead(line: Line): boolean {
  return isOpaque(line) || statementOf(line, DIALECTS.google) !== undefined;
}

/**
 * True if the line is the only one that crawlers use in its section, or the only one between it and the next section.
 */
function leavesBare(file: RobotsFile, line: Line, { body, sitemaps }: Section): boolean {
  const group = groupAt(layoutOf(file), line);
  const runsOn = (group?.agents.at(-1)?.line.index ?? 0) > line.index;
  if (meantDirective(line) === 'sitemap') return body.length === 0 && sitemaps.length === 1 && runsOn;
  const counts = (other: Line): boolean => {
    // Without their own delay, these crawlers would get the delay of the next section, which merges with theirs.
    if (line.directive === 'crawl-delay' && runsOn) return other.directive === 'crawl-delay' || isOpaque(other);
    return isRead(other) || !isRead(line);
  };
  return body.every((other) => other === line || !counts(other));
}

function starBlocksRendering(file: RobotsFile): boolean {
  const [star, budget] = [choiceByToken(file, '*', DIALECTS.google), new Budget()];
  return star.rules.rules.some((rule) => renderingRemedy(rule, star, budget));
}

/** A group that becomes empty is normally removed, so that its crawlers follow `*`. Returns true for the exceptions. */
function isWorthKeeping(file: RobotsFile, line: Line, section: Section): boolean {
  const { agents, body, next } = section;
  const layout = layoutOf(file);
  const group = groupAt(layout, line);
  const stars = layout.groupAgents.get('*') ?? [];
  const holdsMore = agents.some(({ holes }) => holes.length > 0) || body.some((other) => other !== line);
  // If the next User-agent line is faulty, removing this group would move the rules below it into the group above.
  const holdsNext = next !== undefined && next.directive !== 'user-agent';
  const isOnly = layout.groups.every((each) =>
    each.agents.every((agent) => sectionsOf(file).get(agent.line) === section),
  );
  if (holdsMore || holdsNext || isOnly) return true;
  if (agents.some((agent) => tokenOn(agent) === '*')) {
    return stars.length <= 1 && !group?.agents.some((agent) => agent.token === '*' && agent.line.index > line.index);
  }
  // The group may be what lets its crawlers into a blocked site, or what lets a search engine fetch scripts and styles.
  if (group && closingRuleOf(group)) return false;
  return (
    stars.some((star) => closingRuleOf(star.group)) || (namesMainEngine(file, agents) && starBlocksRendering(file))
  );
}

/** If the section's rules depend on this User-agent line, they are removed together with it. */
function planForAgent(file: RobotsFile, line: Line, { agents, body }: Section): Plan {
  if (agents.some((other) => other !== line && (isRead(other) || !isRead(line)))) return { lines: [line] };
  const lines = [...agents, ...body];
  return { lines, ended: neededRule(file, lines), note: lines.length > 1 ? ', with the rest of its group' : '' };
}

function planFor(file: RobotsFile, line: Line): Plan {
  const section = sectionsOf(file).get(line);
  const directive = meantDirective(line);
  const ending = {
    lines: [line],
    ended: line,
    note: `, and end the group with an empty ${emptyRuleFor(file, line).slice(0, -1)}`,
  };
  if (section && directive === 'user-agent') return planForAgent(file, line, section);
  if (neededRule(file, [line])) return ending;
  if (!section || !leavesBare(file, line, section)) return { lines: [line] };
  // If a template outputs the line only under a condition, the group already has to work without it.
  if (section.agents.some(({ branch }) => branch !== line.branch)) return { lines: [line] };
  if (directive === 'allow' || directive === 'disallow' || isWorthKeeping(file, line, section)) return ending;
  const names = namesOf(section.agents.map((agent) => ({ token: tokenOn(agent) })));
  const note = `, and take out the group for ${names} that this leaves empty, so that the * rules can apply`;
  return { lines: [...section.agents, line], note };
}

/** Keeps any comment and any template tag on the line. */
export function removeStatement(line: Line): TextEdit {
  return line.holes.length > 0 ? replaceSpan(line, statementSpan(line), '') : removeLine(line);
}

/** True if the next group starts directly below. A comment that is left here would then look like its heading. */
function touchesNextGroup({ lines }: RobotsFile, line: Line): boolean {
  let below = line.index + 1;
  while (isCommentLine(lines[below])) below++;
  return lines[below]?.directive === 'user-agent';
}

/**
 * Returns `Allow:` instead of `Disallow:` if another group blocks the same crawler from the whole site. Yandex reads an
 * empty Disallow as `Allow: /`, which would undo that block.
 */
function emptyRuleFor(file: RobotsFile, line: Line): string {
  const layout = layoutOf(file);
  const agents = sectionsOf(file).get(line)?.agents ?? [];
  const groupAgents = agents.flatMap((agent) => layout.groupAgents.get(tokenOn(agent).toLowerCase()) ?? []);
  const isClosedElsewhere = groupAgents.some(({ group }) => group !== groupAt(layout, line) && closingRuleOf(group));
  return isClosedElsewhere ? 'Allow:' : 'Disallow:';
}

/** Any comment on the line was about the old directive, so the new rule goes on a separate line. */
function endGroupAt(file: RobotsFile, line: Line): TextEdit[] {
  const rule = emptyRuleFor(file, line);
  if (!line.comment || line.holes.length > 0) return [replaceSpan(line, statementSpan(line), rule)];
  return [removeLine(line), insertBelow(file, line, [rule])];
}

function removals(file: RobotsFile, { lines, ended }: Plan): TextEdit[] {
  const edits = lines.flatMap((line) => (line === ended ? endGroupAt(file, line) : removeStatement(line)));
  const [first, last] = [lines[0] as Line, lines.at(-1) as Line];
  if (ended || file.isTemplate) return edits;
  const [above, below] = [file.lines[first.index - 1], file.lines[last.index + 1]];
  const isWholeGroup = lines.length > 1;
  if (lines.some(({ comment }) => comment) || (isWholeGroup && isCommentLine(above))) {
    const isApart = !below || !touchesNextGroup(file, last);
    return isApart ? edits : [...edits, replaceSpan(below, { start: 0, end: 0 }, last.ending)];
  }
  const doublesBlank = isWholeGroup && !above?.text && below?.text === '' && below.ending !== '';
  return doublesBlank ? [...edits, removeLine(below)] : edits;
}

function commentMarks(file: RobotsFile, { lines, ended }: Plan): TextEdit[] {
  const marks = lines.map((line) => {
    const start = line.key.text === '' ? line.colon : line.key.start;
    return replaceSpan(line, { start, end: start }, '# ');
  });
  return ended ? [...marks, insertBelow(file, ended, [emptyRuleFor(file, ended)])] : marks;
}

/**
 * Builds the title and edits for every fix that removes or comments out a line. It never leaves a User-agent line
 * without rules, because that would merge with the next group. It never leaves rules without their User-agent line,
 * because they would join the group above.
 */
export function takeOut(
  file: RobotsFile,
  line: Line,
  way: Removal,
  title: string,
): { title: string; edits: TextEdit[] } {
  const plan = planFor(file, line);
  return {
    title: title + (plan.note ?? ''),
    edits: way === 'remove' ? removals(file, plan) : commentMarks(file, plan),
  };
}
