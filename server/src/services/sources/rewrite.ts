import { type ParseError, parse } from 'jsonc-parser';
import { finish } from '../../base/work.ts';
import { rangeOfOrigin, textDocumentOf } from '../../core/code/places.ts';
import { editableOf, type RobotsSource, renderSource } from '../../core/generators/source.ts';
import { compareFiles } from '../../core/proofs/compare-files.ts';
import type { TextEdit } from '../../core/syntax/edits.ts';
import { type RobotsFile, readRobots, statementText } from '../../core/syntax/file.ts';
import type { Hunk } from '../policy/index.ts';
import { type Splice, spliced } from './code-edits.ts';
import { groupSplices, groupsIn } from './group-edits.ts';
import { lineChanges } from './line-diff.ts';
import { surpriseElsewhere } from './other-branches.ts';
import { otherReaderOf } from './other-readers.ts';
import { textSplices } from './text-edits.ts';

export interface SourceEdit {
  readonly edits: readonly TextEdit[];
  /** The source, read again after the edit. */
  readonly after: RobotsSource;
}

/** Reads the file with its holes as plain text, so the holes must be the same in both of the compared files. */
function asServed({ bytes }: RobotsFile): RobotsFile {
  return readRobots(bytes, { served: true });
}

/** Returns a key for what a file tells each crawler. It does not depend on the generator's order or grouping. */
function meaningOf(generated: RobotsFile): string {
  const file = asServed(generated);
  const groups = groupsIn(file);
  const told = groups.flatMap((group) => {
    const agents = group.filter(({ directive }) => directive === 'user-agent');
    const rest = group.filter(({ directive }) => directive !== 'user-agent');
    const statements = ['', ...rest.map(({ directive, value }) => `${directive} ${value.text}`)];
    return (agents.length > 0 ? agents : [undefined]).flatMap((agent) =>
      statements.map((statement) => `${agent?.value.text}\t${statement}`),
    );
  });
  const grouped = new Set(groups.flat());
  const others = file.lines.filter((line) => !grouped.has(line)).map(statementText);
  return [...told, ...others.filter((text) => text !== '')].sort().join('\n');
}

/**
 * Moves an insertion above the Sitemap lines, where new groups mean the same. A Sitemap line often ends in an
 * expression, and no text can be added after that.
 */
function aboveSitemaps({ lines }: RobotsFile, change: Hunk): Hunk {
  const above = lines.slice(0, change.start);
  const start = above.findLastIndex(({ key, directive }) => key.text !== '' && directive !== 'sitemap') + 1;
  const isBelowSitemap = change.start === change.end && above.slice(start).some(({ directive }) => directive);
  return isBelowSitemap
    ? { start, end: start, added: [...change.added, ...(lines[start]?.text.trim() ? [''] : [])] }
    : change;
}

/** Moves an insertion of whole groups above the first group, where it cannot take over the lines that follow it. */
function aboveGroups({ lines }: RobotsFile, change: Hunk): Hunk {
  const start = lines.findIndex(({ directive }) => directive === 'user-agent');
  const added = change.added.filter((text, at) => at > 0 || text !== '');
  const isGroups = change.start === change.end && added.some((text) => /^\s*user-agent/i.test(text));
  return isGroups && start >= 0 ? { start, end: start, added: added.at(-1) === '' ? added : [...added, ''] } : change;
}

function isJson(text: string): boolean {
  const errors: ParseError[] = [];
  parse(text, errors, { disallowComments: true });
  return errors.length === 0;
}

/** Applies changes to the file that is being edited, and reads the result. */
export async function tryEdit(source: RobotsSource, splices: readonly Splice[]): Promise<SourceEdit | undefined> {
  const { editing, snapshot } = source;
  const before = editableOf(source);
  const text = spliced(before.text, splices);
  // The evaluator reads JSON as JavaScript, and so accepts more than a build does.
  if (text === undefined || (before.uri.endsWith('.json') && !isJson(text))) return undefined;
  const file = { uri: before.uri, text };
  const after = await renderSource({
    ...source,
    ...(editing ? { snapshot: snapshot.with(file), editing: { ...editing, file } } : { entry: file }),
  });
  if (after.fault) return undefined;
  return {
    edits: splices.map((splice) => ({ range: rangeOfOrigin({ ...splice, file: before }), newText: splice.text })),
    after,
  };
}

/** Returns a sentence that says what else the splices would change, or undefined if it is proved to be nothing. */
export async function harmOf(
  source: RobotsSource,
  splices: readonly Splice[],
  after: RobotsSource,
): Promise<string | undefined> {
  for (const splice of splices) {
    const reader = otherReaderOf(source, splice);
    if (reader === undefined) continue;
    const line = textDocumentOf(editableOf(source)).positionAt(reader).line + 1;
    return `The edit would change a value that other code can read, through line ${line}.`;
  }
  return surpriseElsewhere(source, after);
}

function attemptsFor(source: RobotsSource, wanted: RobotsFile): (Splice[] | undefined)[] {
  const textsOf = ({ lines }: RobotsFile): string[] => lines.map(({ text }) => text);
  const changes = lineChanges(textsOf(source.file), textsOf(wanted));
  if (!changes) return [];
  const syntax = source.generator.groups;
  const isRespelling = changes.every(({ start, end, added }) => added.length === end - start);
  if (syntax)
    return [isRespelling ? textSplices(source, changes, 'before') : undefined, groupSplices(source, syntax, wanted)];
  const moved = (move: typeof aboveGroups): Hunk[] => changes.map((change) => move(source.file, change));
  return [
    textSplices(source, moved(aboveSitemaps), 'before'),
    textSplices(source, moved(aboveSitemaps), 'after'),
    textSplices(source, changes, 'before'),
    textSplices(source, changes, 'after'),
    textSplices(source, moved(aboveGroups), 'before'),
  ];
}

/**
 * Returns an edit that makes the code generate `wanted` and is proved to do nothing else. If there is none, returns a
 * sentence with the reason. `objectionTo` can give a further reason against an edit, and another place is then tried.
 */
export async function rewriteSource(
  source: RobotsSource,
  wanted: RobotsFile,
  objectionTo?: (after: RobotsSource) => Promise<string | undefined>,
): Promise<SourceEdit | string> {
  let harm: string | undefined;
  for (const splices of attemptsFor(source, wanted)) {
    const edit = splices && (await tryEdit(source, splices));
    if (!edit || edit.after.absence || meaningOf(edit.after.file) !== meaningOf(wanted)) continue;
    // The same groups can merge when they are in another order, so the verdicts are compared too.
    const { changes, undecided } = finish(compareFiles(asServed(wanted), asServed(edit.after.file)));
    if (changes.length + undecided.length > 0) continue;
    const own = splices.length > 0 ? await harmOf(source, splices, edit.after) : undefined;
    const objection = own ?? (await objectionTo?.(edit.after));
    if (!objection) return edit;
    harm ??= objection;
  }
  return harm ?? 'Robotsmith found no place in this file where it can write these rules and prove the result.';
}
