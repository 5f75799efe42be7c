// The files of an application that lie where a framework looks for the source of a robots.txt.

import { joinUri } from '../../base/uris.ts';
import type { Snapshot } from '../../core/code/snapshot.ts';
import type { Framework, SourcePlace } from '../../core/frameworks/framework.ts';
import { FRAMEWORKS } from '../../core/frameworks/index.ts';
import { claimsPaths, type ProjectTop } from '../../core/frameworks/recognise.ts';
import { ANY_FOLDER, CODE_ENDING, ROUTE_GROUPS } from '../../core/frameworks/source-paths.ts';

export interface SourceCandidate {
  readonly uri: string;
  readonly framework: Framework;
  readonly place: SourcePlace;
}

/** Whether the project, and the file's own text, make a file at one of the framework's paths a source. */
export async function isMeant(
  { uri, framework, place }: SourceCandidate,
  top: ProjectTop,
  snapshot: Snapshot,
): Promise<boolean> {
  const claim = claimsPaths(framework, top);
  if (!claim || (place.needsSign && claim !== 'by sign')) return false;
  return !place.mention || place.mention.test((await snapshot.file(uri))?.text ?? '');
}

/** Follows a descriptor's path through the folders that exist. */
async function filesAt(folder: string, [step, ...rest]: readonly string[], snapshot: Snapshot): Promise<string[]> {
  const names = await snapshot.complete(() => snapshot.namesIn(folder));
  if (rest.length === 0)
    return names
      .filter((name) => name !== step && name.replace(CODE_ENDING, '') === step)
      .map((name) => joinUri(folder, name));
  if (step !== ROUTE_GROUPS && step !== ANY_FOLDER)
    return names.includes(step ?? '') ? filesAt(joinUri(folder, step ?? ''), rest, snapshot) : [];
  const inner = names.filter((name) => (step === ANY_FOLDER ? !CODE_ENDING.test(name) : /^\(.*\)$/.test(name)));
  const below = inner.map((name) =>
    filesAt(joinUri(folder, name), step === ANY_FOLDER ? rest : [step, ...rest], snapshot),
  );
  return (await Promise.all([filesAt(folder, rest, snapshot), ...below])).flat();
}

export async function candidatesIn(top: ProjectTop, snapshot: Snapshot): Promise<SourceCandidate[]> {
  const found: SourceCandidate[] = [];
  for (const framework of FRAMEWORKS) {
    for (const place of framework.sources ?? []) {
      const paths = place.paths.map((path) => path.split('/'));
      const likely = paths.filter(([first = '']) => top.names.some((name) => name.startsWith(first)));
      const uris = await Promise.all(likely.map((steps) => filesAt(top.root, steps, snapshot)));
      for (const uri of uris.flat()) {
        const candidate = { uri, framework, place };
        if (!found.some((other) => other.uri === uri) && (await isMeant(candidate, top, snapshot)))
          found.push(candidate);
      }
    }
  }
  return found;
}
