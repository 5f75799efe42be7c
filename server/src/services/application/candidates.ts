// The files of an application that may provide `/robots.txt`.

import { joinUri, nameOfUri } from '../../base/uris.ts';
import type { SourceFile } from '../../core/code/parse.ts';
import type { Snapshot } from '../../core/code/snapshot.ts';
import type { Framework, SourcePlace } from '../../core/frameworks/framework.ts';
import { FRAMEWORKS } from '../../core/frameworks/index.ts';
import { claimsPaths, type ProjectTop } from '../../core/frameworks/recognise.ts';
import { ANY_FOLDER, CODE_ENDING, ROUTE_GROUPS } from '../../core/frameworks/source-paths.ts';
import type { ProjectTree } from '../../core/project/tree.ts';
import { TooManyFiles } from '../../core/project/tree-limits.ts';
import { isTemplateName } from '../../core/syntax/file-names.ts';

export interface PlainCandidate {
  readonly kind: 'plain';
  readonly uri: string;
}

export interface SourceCandidate {
  readonly kind: 'source';
  readonly uri: string;
  readonly framework: Framework;
  readonly place: SourcePlace;
}

export type Candidate = PlainCandidate | SourceCandidate;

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

/** The plain file in the static folder comes first, if there is one. */
export async function candidatesIn(top: ProjectTop, staticFolder: string, snapshot: Snapshot): Promise<Candidate[]> {
  const folder = joinUri(top.root, staticFolder || '.');
  const hasPlain = (await snapshot.complete(() => snapshot.namesIn(folder))).includes('robots.txt');
  const found: Candidate[] = hasPlain ? [{ kind: 'plain', uri: joinUri(folder, 'robots.txt') }] : [];
  for (const framework of FRAMEWORKS) {
    for (const place of framework.sources ?? []) {
      const paths = place.paths.map((path) => path.split('/'));
      const likely = paths.filter(([first = '']) => top.names.some((name) => name.startsWith(first)));
      const uris = await Promise.all(likely.map((steps) => filesAt(top.root, steps, snapshot)));
      for (const uri of uris.flat()) {
        const candidate = { kind: 'source', uri, framework, place } as const;
        if (!found.some((other) => other.uri === uri) && (await isMeant(candidate, top, snapshot)))
          found.push(candidate);
      }
    }
  }
  return found;
}

const DEPTH_LIMIT = 7;

/** These folders contain third-party files, test data or build output. */
const NOT_OWN =
  /(?:^|\/)(?:\.[^/]*|vendor|venv|site-packages|dist|build|out|_site|tmp|coverage|tests?|__tests__|spec|fixtures|examples?|wp-(?:content|includes|admin))$/;

/** A subfolder that contains one of these files is a separate project, with its own robots.txt. */
const MANIFESTS = ['package.json', 'composer.json', 'Gemfile', 'manage.py', '_config.yml', 'hugo.toml'];

function makesRobots({ uri, text }: SourceFile): boolean {
  const name = nameOfUri(uri);
  const isNamedSo =
    /^robots\.txt(?:\.11ty)?(?:\.[cm]?[jt]sx?)?$/.test(name) ||
    (/^robots\.(?:txt\.)?\w+$/.test(name) && isTemplateName(name));
  // A router's config can put a module of any name at /robots.txt.
  const isRoute = /^robots\.[cm]?[jt]sx?$/.test(name) && /user-?agent/i.test(text);
  // Jekyll and Eleventy publish a page at the address in its front matter, whatever the file is called.
  return isNamedSo || isRoute || /\bpermalink["']?\s*[:=]\s*["']?\/?robots\.txt/.test(text);
}

/**
 * Searches the whole application for files that look as if they make a robots.txt, such as a theme's template. Those
 * nearest to the top come first. `output` names a build's output folder, which is skipped.
 */
export async function lookalikesIn(tree: ProjectTree, output: string | undefined): Promise<string[]> {
  const isSkipped = (path: string, kind: string): boolean =>
    kind === 'folder'
      ? NOT_OWN.test(path) || path === output || path.split('/').length >= DEPTH_LIMIT
      : !/robots[^/]*$/i.test(path);
  try {
    const files = await tree.filesBelow('', isSkipped, (names) => names.some((name) => MANIFESTS.includes(name)));
    return (await tree.read(files, (text, { uri }) => (makesRobots({ uri, text }) ? [uri] : []))).flat();
  } catch (error) {
    if (error instanceof TooManyFiles) return [];
    throw error;
  }
}
