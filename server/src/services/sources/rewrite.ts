import { type ParseError, parse } from 'jsonc-parser';
import { nameOfUri } from '../../base/uris.ts';
import { shorten } from '../../base/words.ts';
import { finish } from '../../base/work.ts';
import type { SourceFile } from '../../core/code/parse.ts';
import { rangeOfOrigin, textDocumentOf } from '../../core/code/places.ts';
import type { Splice } from '../../core/generators/generator.ts';
import { originOfRange } from '../../core/generators/origins.ts';
import { leavesRulesOpen } from '../../core/generators/output.ts';
import { editableOf, editsText, type RobotsSource, renderSource } from '../../core/generators/source.ts';
import { compareFiles } from '../../core/proofs/compare-files.ts';
import type { TextEdit } from '../../core/syntax/edits.ts';
import { statementRange } from '../../core/syntax/edits.ts';
import { type RobotsFile, statementText } from '../../core/syntax/file.ts';
import type { Hunk } from '../policy/index.ts';
import { spliced } from './code-edits.ts';
import { groupSplices } from './group-edits.ts';
import { groupsIn, SIGNAL_DIRECTIVES, valuesOf } from './group-text.ts';
import { asServed, hasUnknownGroups, holeInTheWay } from './holes.ts';
import { addsGroups, filledLines, lineChanges, splicesBetween } from './line-diff.ts';
import { surpriseElsewhere } from './other-branches.ts';
import { otherReaderOf } from './other-readers.ts';
import { templateSplices } from './template-edits.ts';
import { atTheEnd, textSplices } from './text-edits.ts';

export interface SourceEdit {
  /** The file that the edits apply to: the source, or a file that it imports. */
  readonly file: SourceFile;
  readonly edits: readonly TextEdit[];
  /** The source, read again after the edit. */
  readonly after: RobotsSource;
}

/** Returns a key for what a file tells each crawler. It does not depend on the generator's order or grouping. */
function meaningOf(generated: RobotsFile): string {
  const file = asServed(generated);
  const groups = groupsIn(file);
  const told = groups.flatMap((group) => {
    const agents = group.filter(({ directive }) => directive === 'user-agent');
    // Some generators add an empty rule by themselves. Whether that matters shows when the verdicts are compared.
    const rest = group.filter(({ directive, value }) => directive !== 'user-agent' && value.text !== '');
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
  const isBelowSitemap =
    change.start === change.end && addsGroups(change) && above.slice(start).some(({ directive }) => directive);
  return isBelowSitemap
    ? { start, end: start, added: ['', ...filledLines(change), ...(lines[start]?.text.trim() ? [''] : [])] }
    : change;
}

/** Moves an insertion of whole groups above the first group, where it cannot take over the lines that follow it. */
function aboveGroups({ lines }: RobotsFile, change: Hunk): Hunk {
  const start = lines.findIndex(({ directive }) => directive === 'user-agent');
  const isGroups = change.start === change.end && addsGroups(change);
  return isGroups && start >= 0 ? { start, end: start, added: [...filledLines(change), ''] } : change;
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
  const edited = spliced(before.text, splices);
  const isCode = edited !== undefined && splices.length > 0 && !editsText(source);
  const text = isCode ? await (await import('./prettier.ts')).laidOutLike(before, edited, source) : edited;
  // The evaluator reads JSON as JavaScript, and so accepts more than a build does.
  if (text === undefined || (before.uri.endsWith('.json') && !isJson(text))) return undefined;
  const file = { uri: before.uri, text };
  const after = await renderSource({
    ...source,
    ...(editing ? { snapshot: snapshot.with(file), editing: { ...editing, file } } : { entry: file }),
  });
  if (after.fault) return undefined;
  return {
    file: before,
    edits: splicesBetween(before.text, text).map((splice) => ({
      range: rangeOfOrigin({ ...splice, file: before }),
      newText: splice.text,
    })),
    after,
  };
}

/** Returns a sentence that says what else the splices would change, or undefined if it is proved to be nothing. */
export async function harmOf(
  source: RobotsSource,
  splices: readonly Splice[],
  after: RobotsSource,
): Promise<string | undefined> {
  // No other file can read the text of a template.
  for (const splice of editsText(source) ? [] : splices) {
    const reader = otherReaderOf(source, splice);
    if (reader === undefined) continue;
    const line = textDocumentOf(editableOf(source)).positionAt(reader).line + 1;
    return `The edit would change a value that other code can read, through line ${line} of ${nameOfUri(editableOf(source).uri)}.`;
  }
  return surpriseElsewhere(source, after);
}

function attemptsFor(source: RobotsSource, wanted: RobotsFile): (Splice[] | undefined)[] {
  const textsOf = ({ lines }: RobotsFile): string[] => lines.map(({ text }) => text);
  const changes = lineChanges(textsOf(source.file), textsOf(wanted));
  if (!changes) return [];
  const syntax = source.generator.groups;
  const moved = (move: typeof aboveGroups): Hunk[] => changes.map((change) => move(source.file, change));
  // New groups keep out of the way of groups that are not known.
  const hunks = hasUnknownGroups(source.file) ? [moved(aboveGroups), changes] : [changes, moved(aboveGroups)];
  if (editsText(source)) return hunks.flatMap((each) => templateSplices(source, each));
  const isRespelling = changes.every(({ start, end, added }) => added.length === end - start);
  if (syntax)
    return [
      isRespelling ? textSplices(source, changes, 'before') : undefined,
      ...(['origin', 'spread', 'wrap'] as const).map((reach) => groupSplices(source, syntax, wanted, reach)),
    ];
  return [
    textSplices(source, moved(aboveSitemaps), 'before', true),
    textSplices(source, moved(aboveSitemaps), 'before'),
    textSplices(source, moved(aboveSitemaps), 'after'),
    textSplices(source, changes, 'before'),
    textSplices(source, changes, 'after'),
    atTheEnd(source, changes),
    textSplices(source, moved(aboveGroups), 'before'),
  ];
}

/** Says why no attempt made the wanted file. */
function obstacleIn(source: RobotsSource, wanted: RobotsFile): string {
  const { generator, lines, file } = source;
  const signalsIn = (each: RobotsFile): string =>
    SIGNAL_DIRECTIVES.flatMap((directive) => valuesOf(each.lines, directive)).join();
  if (generator.groups && signalsIn(wanted) !== signalsIn(asServed(file)))
    return `${generator.name}${generator.groups.signals ? ', in this version,' : ''} has no option for Content-Signal lines, so make the change without them.`;
  const kept = new Set(wanted.lines.map(({ text }) => text));
  const stuck = file.lines.find(({ text, directive }) => directive && !kept.has(text));
  const origin = stuck && originOfRange(source, statementRange(stuck));
  const unknown = file.lines
    .filter(leavesRulesOpen)
    .flatMap(({ index }) => lines[index]?.pieces ?? [])
    .find(({ hole }) => hole)?.hole;
  if (unknown)
    return `The rules depend on ${shorten(unknown, 60)}, which is known only when this ${generator.isTemplate ? 'template is rendered' : 'code runs'}, and Robotsmith found no place beside it that it can prove.`;
  if (!stuck)
    return `The lines around the new ones are ${generator.isTemplate ? 'printed by tags' : 'computed'}, and Robotsmith found no place for them that it can prove.`;
  const line = `"${shorten(lines[stuck.index]?.value.trim() ?? '', 60)}"`;
  return origin
    ? `The edit must change ${line}, which is computed on line ${rangeOfOrigin(origin).start.line + 1} of ${nameOfUri(origin.file.uri)}.`
    : `The edit must change ${line}, which ${generator.name} adds by itself.`;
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
  const attempts = new Map(
    attemptsFor(source, wanted).map((splices) => [JSON.stringify(splices, ['start', 'end', 'text']), splices]),
  );
  for (const splices of attempts.values()) {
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
  const hole = holeInTheWay(source.file, wanted);
  return harm ?? (hole ? `The edit would ${hole}.` : obstacleIn(source, wanted));
}
