import { derived } from '../../base/derived.ts';
import { PURPOSE_LABELS, PURPOSES, type Purpose } from '../../core/crawlers/crawler.ts';
import { isCommentedOut, isCommentLine } from '../../core/syntax/comments.ts';
import type { Line, RobotsFile } from '../../core/syntax/file.ts';

// This file defines the only comments that a policy writes. They are also the only ones that it may remove.

const APART = '# kept apart from ';

export type State = 'closed' | 'open';

const PLAIN_HEADINGS = { closed: '# Closed to these crawlers', open: '# Open to these crawlers' };
const SAYS = {
  open: /\b(?:allow(?:s|ed|ing|list)?|welcom\w+|permit\w*|whitelist\w*|opt(?:ed)?[ -]in|open to|good (?:bots|crawlers))\b/i,
  closed:
    /\b(?:disallow\w*|block\w*|den(?:y|ied)|ban(?:ned)?|closed|forbid\w*|prevent\w*|exclud\w+|blacklist\w*|opt(?:ed)?[ -]out|bad|no|not|don't|never)\b/i,
};

export function headingFor(purpose: Purpose): string {
  return `# ${PURPOSE_LABELS[purpose]}: closed to these crawlers`;
}

export function plainHeadingFor(state: State): string {
  return PLAIN_HEADINGS[state];
}

/** True if a comment's English words say the opposite of a state. This only decides where lines go, never a verdict. */
export function contradicts(comment: string, state: State): boolean {
  const words = comment.replace(/\b(?:do not|don't|not|never) block\w*/gi, 'allow');
  if (state === 'closed') return SAYS.open.test(words) && !SAYS.closed.test(words);
  return SAYS.closed.test(words.replace(/\b(?:no|not|don't|never)\b/gi, '')) && !SAYS.open.test(words);
}

/**
 * The comment that a reader takes as the heading for a group at this line: the nearest one above a group. A comment on
 * the `*` group is about that group alone.
 */
export function headingOver(file: RobotsFile, index: number): string {
  return headingsOf(file)[index] ?? '';
}

const headingsOf = derived(({ lines }: RobotsFile): string[] => {
  let [heading, comments] = ['', [] as string[]];
  return lines.map((line) => {
    if (isCommentLine(line) && !isCommentedOut(line))
      comments = [...(isCommentLine(lines[line.index - 1]) ? comments.slice(-4) : []), line.text.trim()];
    if (line.directive === 'user-agent' && comments.length > 0) heading = comments.join(' ');
    if (line.directive === 'user-agent' && line.value.text === '*') heading = '';
    if (line.key.text !== '') comments = [];
    return heading;
  });
});

export function isHeading(line: Line | undefined): boolean {
  return [...PURPOSES.map(headingFor), ...Object.values(PLAIN_HEADINGS)].includes(line?.text ?? '');
}

/** Returns the comment for a crawler that is named only to stop it from following the group of `leader`. */
export function apartFrom(leader: string): string {
  return APART + leader;
}

/** Returns the token in the line's "kept apart" comment, in lower case, or undefined if there is no such comment. */
export function leaderMarkedOn({ comment }: Line): string | undefined {
  return comment?.text.startsWith(APART) ? comment.text.slice(APART.length).trim().toLowerCase() : undefined;
}
