import { URI } from 'vscode-uri';
import { UserError } from '../../base/errors.ts';
import { joinUri, nameOfUri, parentUri } from '../../base/uris.ts';
import type { SourceFile } from '../../core/code/parse.ts';
import { type Environment, PRODUCTION } from '../../core/code/run.ts';
import { Snapshot } from '../../core/code/snapshot.ts';
import { GENERATORS } from '../../core/generators/index.ts';
import { type RobotsSource, renderSource, type SourceInput } from '../../core/generators/source.ts';
import { repositoryOf } from '../../core/project/git-ignore.ts';
import { generatorAt, isRobotsSource } from '../../core/syntax/source-names.ts';
import type { Files } from '../../io/interfaces.ts';

/** Returns everything needed to read a source, except its text. `contents` can supply the files of another revision. */
export async function surroundingsOf(
  uri: string,
  environment: Environment,
  files: Files,
  contents: Pick<Files, 'read' | 'list'> = files,
): Promise<Omit<SourceInput, 'entry'>> {
  const address = URI.parse(uri);
  const place = generatorAt(address.path);
  if (!place) throw new UserError(`${nameOfUri(uri)} is not a source that Robotsmith can read.`);
  const root = address.with({ path: place.root }).toString();
  // Imports are followed within the repository or, where there is none, within the application.
  const folders = { root, top: (await repositoryOf(root, files)) ?? root };
  return {
    generator: GENERATORS[place.id],
    folders,
    snapshot: new Snapshot(contents),
    environment,
  };
}

/** Reads and renders the saved source. Returns undefined if the file does not exist. */
export async function readSaved(
  uri: string,
  surroundings: Omit<SourceInput, 'entry'>,
): Promise<RobotsSource | undefined> {
  const { snapshot } = surroundings;
  const entry: SourceFile | undefined = await snapshot.complete(() => snapshot.first(uri));
  return entry && renderSource({ ...surroundings, entry });
}

/** Throws a `UserError` if the source makes no robots.txt. `label` is the name of the file to show to the user. */
export function requireOutput(source: RobotsSource, label: string): RobotsSource {
  if (source.absence) throw new UserError(source.fault ? source.absence : `${label}: ${source.absence}`);
  return source;
}

/**
 * Returns a sentence that says why an edit to a plain robots.txt would be lost, or undefined if no build overwrites it.
 */
export async function overwriterOf(
  robotsUri: string,
  files: Files,
  contents: Files = files,
): Promise<string | undefined> {
  const folder = parentUri(robotsUri);
  if (nameOfUri(robotsUri) !== 'robots.txt' || !['public', 'out'].includes(nameOfUri(folder))) return undefined;
  const root = parentUri(folder);
  for (const { name } of (await files.list(root).catch(() => undefined)) ?? []) {
    const uri = joinUri(root, name);
    if (!generatorAt(`/${name}`)) continue;
    const source = await readSaved(uri, await surroundingsOf(uri, PRODUCTION, files, contents));
    if (
      source?.overwrites &&
      joinUri(root, source.overwrites).replace(/\/$/, '') === folder &&
      isRobotsSource(`/${name}`, () => source.entry.text)
    )
      return `${source.generator.name} writes robots.txt on each build, so an edit to this file would be lost. Make the change in ${name}.`;
  }
  return undefined;
}

/** Returns the reasons why crawlers may never receive this source's output, even if that output is correct. */
export function servingNotes({ remarks }: RobotsSource): string[] {
  const notes = remarks.filter(({ code }) => code === 'competing-source' || code === 'below-base-path');
  return [...new Set(notes.map(({ message }) => message))];
}
