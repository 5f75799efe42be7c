import { groupBy } from '../../base/collections.ts';
import { nameOfUri } from '../../base/uris.ts';
import type { Work } from '../../base/work.ts';
import { isIgnoredInCode } from '../../core/code/ignore.ts';
import { rangeOfOrigin, textDocumentOf } from '../../core/code/places.ts';
import { firstLineOf, type Origin } from '../../core/code/text.ts';
import { originOfKey, originOfRange } from '../../core/generators/origins.ts';
import type { Branch, RobotsSource } from '../../core/generators/source.ts';
import type { Project } from '../../core/project/project.ts';
import type { KnownSite } from '../../core/routes/known-site.ts';
import { statementRange } from '../../core/syntax/edits.ts';
import {
  checkFile,
  type Finding,
  LINE_CHECKS,
  reaches,
  SOURCE_CHECKS,
  type SourceContext,
  settleFindings,
} from '../check/index.ts';

/** A finding in code. Its ranges lie in `origin.file`, while the edits of its fixes are for the generated file. */
export interface SourceFinding extends Finding {
  readonly origin: Origin;
  /** The text that should replace the reported code. */
  readonly meant?: string;
  /** What the edits of its fixes are for, if that is not the generated file: one branch of it, or a template's own text. */
  readonly fixedIn?: Branch | 'the text';
  /** The same finding on the other lines that this code generates. */
  readonly twins?: readonly Finding[];
}

/** The findings with these codes are about a whole group, and not about the name on its User-agent line. */
const ABOUT_GROUPS = ['shadowed-star-group', 'empty-group', 'merged-groups'];
const HIDDEN_BY_BRANCHES = ['shadowed-star-group', 'merged-groups', 'rule-outside-group'];
const ABOUT_THE_FILE = ['misplaced-file', 'wrong-encoding'];
const BRANCHES_CHECKED = 8;
const TWINS_FIXED = 100;

function placed(finding: Finding, source: RobotsSource): SourceFinding[] {
  const key = originOfKey(source, finding.range.start.line);
  const own = originOfRange(source, finding.range);
  const line = source.file.lines[finding.range.start.line];
  // The generator adds some lines by itself, such as Host or its own list of crawlers, and the user cannot change that.
  const isFixed = line?.directive === 'host' || (line?.directive === 'user-agent' && line.value.text !== '*' && !own);
  if (!key && !reaches(finding.level, 'error') && isFixed) return [];
  if (!own && !key && !reaches(finding.level, 'warning')) return [];
  const isListedElsewhere = ABOUT_GROUPS.includes(finding.code) && key && key.file !== own?.file;
  const origin = (isListedElsewhere ? key : own) ?? key ?? source.groupsAt ?? firstLineOf(source.entry);
  const related = finding.related?.flatMap(({ range, message }) => {
    const other = originOfRange(source, range);
    return other?.file === origin.file ? { range: rangeOfOrigin(other), message } : [];
  });
  const message = withSourceLines(finding.message, source, origin);
  return [{ ...finding, origin, range: rangeOfOrigin(origin), related, message }];
}

/** Converts the line numbers in a message from the generated file to the code, where the message is shown. */
function withSourceLines(message: string, source: RobotsSource, { file }: Origin): string {
  return message.replace(/\b([Ll]ines?) (\d+(?:(?:,| and| to) \d+)*)/g, (words, noun, numbers) => {
    const line = source.file.lines[Number(numbers) - 1];
    const origin = line && originOfRange(source, statementRange(line));
    if (!origin) return `${words} of the generated file`;
    return `${noun} ${rangeOfOrigin(origin).start.line + 1}${origin.file === file ? '' : ` of ${nameOfUri(origin.file.uri)}`}`;
  });
}

/** The merged text of several branches hides how their groups fit together, so each is checked by itself for that. */
function* groupFindingsIn(branches: readonly Branch[], project: Project): Work<SourceFinding[]> {
  const found: SourceFinding[] = [];
  const distinct = new Map(branches.map((branch) => [branch.lines.map(({ value }) => value).join('\n'), branch]));
  for (const branch of distinct.size > 1 ? [...distinct.values()].slice(0, BRANCHES_CHECKED) : []) {
    const findings = branch.absence ? [] : yield* checkFile({ file: branch.file, name: undefined, project });
    for (const finding of findings.filter(({ code }) => HIDDEN_BY_BRANCHES.includes(code)))
      found.push(...placed(finding, branch).map((each) => ({ ...each, fixedIn: branch })));
  }
  return found;
}

/** A template's own findings count where production does not print the line, and for the file as a whole. */
function unprinted(written: readonly Finding[], { entry, lines }: RobotsSource): SourceFinding[] {
  const document = textDocumentOf(entry);
  const origins = written.length > 0 ? lines.flatMap(({ pieces }) => pieces.flatMap(({ origin }) => origin ?? [])) : [];
  const printed = new Set(
    origins.filter(({ file }) => file === entry).map(({ start }) => document.positionAt(start).line),
  );
  return written
    .filter(
      ({ code, range }) => ABOUT_THE_FILE.includes(code) || (!printed.has(range.start.line) && !isAboutVerdicts(code)),
    )
    .map((finding) => {
      const [start, end] = [document.offsetAt(finding.range.start), document.offsetAt(finding.range.end)];
      return { ...finding, origin: { file: entry, start, end }, fixedIn: 'the text' };
    });
}

function isAboutVerdicts(code: string): boolean {
  return !LINE_CHECKS.some((check) => check.code === code);
}

/** The ways in which a source was read. */
interface Readings extends SourceContext {
  readonly branches: readonly Branch[];
  /** The findings in a template's own lines. */
  readonly written: readonly Finding[];
}

/**
 * Returns the findings about the code itself, and the generated file's findings, mapped to their places in the code.
 */
export function* checkSource(
  { source, unset, development, branches, written }: Readings,
  project: Project,
  site?: KnownSite,
): Work<SourceFinding[]> {
  const inCode = SOURCE_CHECKS.flatMap(({ code, level, inSource }) =>
    inSource({ source, unset, development }).map(({ origin = firstLineOf(source.entry), message, meant }) => ({
      code,
      level,
      message,
      meant,
      origin,
      range: rangeOfOrigin(origin),
    })),
  );
  const inOutput = source.absence ? [] : yield* checkFile({ file: source.file, name: undefined, project, site });
  const settled = settleFindings(inCode, project) as SourceFinding[];
  const inMain = inOutput.flatMap((finding) => placed(finding, source));
  const isNew = ({ code, origin }: SourceFinding): boolean =>
    !inMain.some((other) => other.code === code && other.origin.start === origin.start);
  const inBranches = (yield* groupFindingsIn(branches, project)).filter(isNew);
  const all = [...settled, ...inMain, ...inBranches, ...unprinted(written, source).filter(isNew)].filter(
    ({ origin, range, code }) => !isIgnoredInCode(origin.file, range.start.line, code),
  );
  // One string in a loop or a shared list can generate many lines, but it is reported as one mistake.
  const atPlaces = groupBy(all, ({ code, origin }) => `${code} ${origin.file.uri} ${origin.start}`);
  const distinct = [...atPlaces.values()].flatMap((alike) =>
    [...groupBy(alike, ({ message }) => message).values()].map(([first]) => ({
      ...(first as SourceFinding),
      twins: alike.filter((other) => other !== first && other.fixedIn === first?.fixedIn).slice(0, TWINS_FIXED),
    })),
  );
  return distinct.sort((a, b) => a.origin.start - b.origin.start);
}
