// What stands between a correct file and the crawlers: another file that provides /robots.txt too, or a base path.

import { joinUri, nameOfUri, parentUri, pathBelow } from '../../base/uris.ts';
import { shorten } from '../../base/words.ts';
import { textDocumentOf } from '../../core/code/places.ts';
import { firstLineOf } from '../../core/code/text.ts';
import { PRECEDENCE_UNKNOWN } from '../../core/frameworks/framework.ts';
import type { Remark } from '../../core/generators/generator.ts';
import type { RobotsSource } from '../../core/generators/source.ts';
import type { Application } from './application.ts';
import type { Candidate, SourceCandidate } from './candidates.ts';

interface Maker {
  readonly candidate: SourceCandidate;
  readonly source: RobotsSource;
}

/** The sources that are known to make a file. One whose whole output is unknown may as well make none. */
async function makersIn(application: Application): Promise<Maker[]> {
  const makers: Maker[] = [];
  for (const candidate of await application.candidates()) {
    const source = candidate.kind === 'source' ? await application.render(candidate) : undefined;
    const isCertain =
      candidate.kind === 'source' && (!candidate.place.mention || source?.lines.some(({ isKnown }) => isKnown));
    if (source && !source.absence && isCertain) makers.push({ candidate, source });
  }
  return makers;
}

/** A sentence that says which of two files is served. Undefined if they do not compete. */
function outcomeOf(one: Candidate, other: Candidate): string | undefined {
  if (one.kind === 'plain') return other.kind === 'source' ? other.place.besidePlainFile : undefined;
  if (other.kind === 'plain') return one.place.besidePlainFile;
  return one.place.besideGenerator ?? other.place.besideGenerator ?? PRECEDENCE_UNKNOWN;
}

/** Returns the first other file that provides /robots.txt beside this one, with a message that is the same for both. */
export async function rivalOf(
  application: Application,
  uri: string,
): Promise<{ uri: string; message: string } | undefined> {
  const candidates = await application.candidates();
  if (candidates.length < 2) return undefined;
  const active = [
    ...candidates.filter(({ kind }) => kind === 'plain'),
    ...(await makersIn(application)).map(({ candidate }) => candidate),
  ];
  const own = active.find((candidate) => candidate.uri === uri);
  const rival = own && active.find((other) => other !== own && outcomeOf(own, other));
  if (!rival) return undefined;
  const [first, second] = active
    .filter((each) => each === own || each === rival)
    .map((each) => pathBelow(application.root, each.uri));
  return {
    uri: rival.uri,
    message: `${first} and ${second} both provide /robots.txt. ${outcomeOf(own, rival)} Keep one of them, and delete the other.`,
  };
}

/** Returns a sentence that says why an edit to a plain robots.txt would be lost, if a build overwrites it. */
export async function overwriterIn(application: Application, uri: string): Promise<string | undefined> {
  const isOutput = ({ source: { overwrites } }: Maker): boolean =>
    overwrites !== undefined && joinUri(application.root, overwrites).replace(/\/$/, '') === parentUri(uri);
  const source = (await makersIn(application)).find(isOutput)?.source;
  return (
    source &&
    `${source.generator.name} writes robots.txt on each build, so an edit to this file would be lost. Make the change in ${nameOfUri(source.entry.uri)}.`
  );
}

/** An unknown base path gives no remark here. The search for pages reports it, because that cannot go on without it. */
async function basePathRemarks(application: Application, { framework, place }: SourceCandidate): Promise<Remark[]> {
  const base =
    place.followsBasePath && framework.basePath ? await application.option(...framework.basePath) : undefined;
  const path = base?.state === 'known' ? String(base.value).replace(/^\.?\/|\/$/g, '') : '';
  const file = base?.state === 'known' && path !== '' ? await application.file(base.place.uri) : undefined;
  if (!file || base?.state !== 'known') return [];
  const [start = 0, end = 0] = [base.place.range.start, base.place.range.end].map((at) =>
    textDocumentOf(file).offsetAt(at),
  );
  const message = `With this base path the file is served at /${shorten(path, 60)}/robots.txt, where crawlers never look. Put its rules in the robots.txt at the root of the host.`;
  return [{ code: 'below-base-path', origin: { file, start, end }, message }];
}

/** The reasons why crawlers may never get what a source makes, even if that is correct. */
export async function servingRemarks(application: Application, candidate: SourceCandidate): Promise<Remark[]> {
  const rival = await rivalOf(application, candidate.uri);
  const files = await Promise.all((rival ? [candidate.uri, rival.uri] : []).map((uri) => application.file(uri)));
  return [
    ...files.flatMap((file): Remark[] =>
      file && rival ? [{ code: 'competing-source', origin: firstLineOf(file), message: rival.message }] : [],
    ),
    ...(await basePathRemarks(application, candidate)),
  ];
}
