import { DIALECTS } from './dialects.ts';
import { directiveFor } from './directives.ts';
import type { Line, RobotsFile } from './file.ts';

/** Matches a key and its value after `#` and any other comment marks or bullet. */
const KEY_AND_VALUE = /^#[#\s/;*-]{0,20}([a-z][\w-]{1,30}(?: (?:agent|delay))?)[ \t]{0,9}(:?)[ \t]{0,9}([^#]{0,200})/i;
const PATH = /^[/*]/;

/** True if the comment is a commented-out rule or other line of a group, rather than ordinary text. */
export function isCommentedOut({ comment }: Line): boolean {
  const [, key, colon, rest = ''] = KEY_AND_VALUE.exec(comment?.text ?? '') ?? [];
  if (key === undefined) return false;
  const [directive, value] = [directiveFor(key.replace(' ', '-'), DIALECTS.google), rest.trimEnd()];
  // A commented-out User-agent line belongs with the User-agent lines below it.
  if (directive === 'user-agent') return false;
  if (!directive) return colon !== '' && (PATH.test(value) || /^acap-/i.test(key));
  // "Allow: all search engines" and "Disallow everything" are ordinary text, not rules.
  return colon === '' ? /^(?:[/*]|\d+$|https?:)/.test(value) : !/^[a-z]+ [a-z ]+\W?$/i.test(value);
}

export function isCommentLine(line: Line | undefined): boolean {
  return line?.comment !== undefined && line.key.text === '' && line.colon < 0;
}

/**
 * Returns the first line of the group that starts at this User-agent line, including the comments above it.
 * Commented-out lines of the previous group stay with that group, and so do comments that are indented like its rules.
 */
export function headOf({ lines }: RobotsFile, agent: Line): Line {
  let top = agent;
  while (isCommentLine(lines[top.index - 1])) top = lines[top.index - 1] as Line;
  const indent = lines[top.index - 1]?.key.start ?? 0;
  const staysAbove = (line: Line): boolean =>
    isCommentedOut(line) || (indent > agent.key.start && line.comment?.start === indent);
  const last = lines.slice(top.index, agent.index).findLast(staysAbove);
  return last ? (lines[last.index + 1] as Line) : top;
}

/** True if a comment on the line, or right above it, would stand over another line if this one were removed too. */
export function hasOwnComment({ lines }: RobotsFile, line: Line, removed?: ReadonlySet<Line>): boolean {
  const neighbour = (step: number): Line | undefined => {
    let at = line.index + step;
    while (removed?.has(lines[at] as Line)) at += step;
    return lines[at];
  };
  const above = neighbour(-1);
  const isHeaded = above !== undefined && isCommentLine(above) && !isCommentedOut(above);
  const isFollowed = Boolean(neighbour(1)?.text.trim());
  return isFollowed && (line.comment !== undefined || (isHeaded && line.directive !== 'user-agent'));
}
