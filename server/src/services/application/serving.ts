import { explanationOf } from '../../core/serving/serving.ts';
// Puts what an application serves into words, findings and fixes.

import { nameOfUri, pathBelow } from '../../base/uris.ts';
import { isIgnoredInCode } from '../../core/code/ignore.ts';
import type { SourceFile } from '../../core/code/parse.ts';
import { rangeOfOrigin } from '../../core/code/places.ts';
import { firstLineOf } from '../../core/code/text.ts';
import { CODE_ENDING } from '../../core/frameworks/source-paths.ts';
import type { Place } from '../../core/project/fact.ts';
import type { Serving } from '../../core/serving/serving.ts';
import type { Obstacle, Reason, ServingFix } from '../../core/serving/setup.ts';
import { readRobots } from '../../core/syntax/file.ts';
import { type Finding, wantedFindings } from '../check/index.ts';
import type { Application } from './application.ts';
import { overwriterIn } from './overwriter.ts';

export interface ServingFinding extends Finding {
  /** The file that the finding is shown in. */
  readonly file: SourceFile;
  /** The robots.txt or the source that it is about. */
  readonly about: string;
  readonly fix: ServingFix | undefined;
}

function shownPath({ root }: Application, uri: string): string {
  return uri.startsWith(root) ? pathBelow(root, uri) : nameOfUri(uri);
}

/** What must be said with any result about a file, because the result holds only if crawlers get it. */
export async function servingNotes(application: Application, uri: string): Promise<string[]> {
  if (application.framework.state !== 'known') return [];
  const answer = (await application.serving()).files.find((each) => each.uri === uri);
  if (!answer || (answer.served === 'yes' && !answer.obstacle)) return [];
  if (answer.obstacle && answer.served !== 'no') return [`${answer.obstacle.text} ${answer.obstacle.advice}`];
  const start =
    answer.served === 'no'
      ? 'Crawlers do not get this file.'
      : 'Robotsmith cannot tell whether crawlers get this file.';
  return [`${start} ${explanationOf(answer, (await application.project(uri)).site)}`];
}

function withLine(application: Application, { text, place }: Reason, shownIn: string): string {
  if (!place || place.uri === shownIn || place.range.start.line === 0) return text;
  return `${text} See line ${place.range.start.line + 1} of ${shownPath(application, place.uri)}.`;
}

/** A plain file has its findings on its first line. For code, the cause is marked if it lies in code too. */
async function findingsFor(
  application: Application,
  about: string,
  obstacle: Obstacle,
  level: Finding['level'],
): Promise<ServingFinding[]> {
  const { code, advice, fix, place } = obstacle;
  const isCode = CODE_ENDING.test(about);
  const cause: Place | undefined =
    isCode && code !== 'competing-source' && CODE_ENDING.test(place?.uri ?? '') ? place : undefined;
  const file = await application.file(cause?.uri ?? about);
  if (!file || !code) return [];
  const range = cause && cause.uri !== about ? cause.range : rangeOfOrigin(firstLineOf(file));
  const message =
    `${code === 'competing-source' ? obstacle.text : withLine(application, obstacle, file.uri)} ${advice}`.trim();
  if (isCode && isIgnoredInCode(file, range.start.line, code)) return [];
  const finding: ServingFinding = { code, level, message, range, file, about, fix };
  return wantedFindings(
    [finding],
    await application.project(about),
    isCode ? undefined : readRobots(file.text.slice(0, 4096)),
  ) as ServingFinding[];
}

/** `application` may have the editor's unsaved texts, which give the findings their ranges and their ignore comments. */
export async function servingFindings(
  application: Application,
  { files, source, sitemapObstacle }: Serving,
): Promise<ServingFinding[]> {
  const findings: ServingFinding[] = [];
  for (const { uri, obstacle } of files) {
    if (obstacle) findings.push(...(await findingsFor(application, uri, obstacle, 'warning')));
    // Many projects commit the file that their build writes, and that is no mistake.
    const text = !obstacle && nameOfUri(uri) === 'robots.txt' ? await overwriterIn(application, uri) : undefined;
    if (text)
      findings.push(...(await findingsFor(application, uri, { code: 'competing-source', text, advice: '' }, 'info')));
  }
  if (source && sitemapObstacle) findings.push(...(await findingsFor(application, source, sitemapObstacle, 'warning')));
  return findings;
}

/** A fix is offered only if it moves the file to a free place, or if the answer with its edit is that the file is served. */
export async function provedFix(
  application: Application,
  { fix, about, code }: ServingFinding,
): Promise<ServingFix | undefined> {
  if (!fix || 'moveTo' in fix) return fix && !(await application.file(fix.moveTo)) ? fix : undefined;
  const { edit } = fix;
  const after = await application.withEdits((uri) => (uri === edit.uri ? edit.newText : undefined)).serving();
  const isMended = after.served === 'yes' && after.source === about && after.sitemapObstacle?.code !== code;
  return isMended && !after.files.find(({ uri }) => uri === about)?.obstacle ? fix : undefined;
}
