import { nameOfUri } from '../../base/uris.ts';
import type { Work } from '../../base/work.ts';
import { isIgnoredInCode } from '../../core/code/ignore.ts';
import { rangeOfOrigin } from '../../core/code/places.ts';
import { firstLineOf, type Origin } from '../../core/code/text.ts';
import { originOfKey, originOfRange } from '../../core/generators/origins.ts';
import type { RobotsSource } from '../../core/generators/source.ts';
import type { Project } from '../../core/project/project.ts';
import type { KnownSite } from '../../core/routes/known-site.ts';
import { statementRange } from '../../core/syntax/edits.ts';
import { checkFile, type Finding, reaches, SOURCE_CHECKS, settleFindings } from '../check/index.ts';

/** A finding in code. Its ranges lie in `origin.file`, while the edits of its fixes are for the generated file. */
export interface SourceFinding extends Finding {
  readonly origin: Origin;
  /** The text that should replace the reported code. */
  readonly meant?: string;
}

/** The findings with these codes are about a whole group, and not about the name on its User-agent line. */
const ABOUT_GROUPS = ['shadowed-star-group', 'empty-group', 'merged-groups'];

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

/**
 * Returns the findings about the code itself, and the generated file's findings, mapped to their places in the code.
 */
export function* checkSource(
  source: RobotsSource,
  unset: RobotsSource | undefined,
  project: Project,
  site?: KnownSite,
): Work<SourceFinding[]> {
  const inCode = SOURCE_CHECKS.flatMap(({ code, level, inSource }) =>
    inSource({ source, unset }).map(({ origin = firstLineOf(source.entry), message, meant }) => ({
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
  const all = [...settled, ...inOutput.flatMap((finding) => placed(finding, source))].filter(
    ({ origin, range, code }) => !isIgnoredInCode(origin.file, range.start.line, code),
  );
  // One string in a loop or a shared list can generate many lines, but it is reported as one mistake.
  const distinct = new Map(
    all
      .toReversed()
      .map((finding) => [
        `${finding.code} ${finding.origin.file.uri} ${finding.origin.start} ${finding.message}`,
        finding,
      ]),
  );
  return [...distinct.values()].reverse().sort((a, b) => a.origin.start - b.origin.start);
}
