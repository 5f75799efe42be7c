import { capitalised } from '../../base/words.ts';
// The kinds of provider that many frameworks have.

import { joinUri, nameOfUri } from '../../base/uris.ts';
import type { SourceFile } from '../code/parse.ts';
import { ROBOTS_PATH } from '../matching/rule-set.ts';
import { type Fact, FactUnknown, type Place } from '../project/fact.ts';
import type { TreeFile } from '../project/tree.ts';
import { isRobotsFileName } from '../syntax/file-names.ts';
import { pathIn, topOf } from './lines.ts';
import { type Obstacle, type Provider, ROBOTS_NAME, type ServingApp } from './setup.ts';

export function folderName(folder: string): string {
  return folder === '' ? 'the top folder' : `${folder}/`;
}

export function placeOfFact(fact: Fact<unknown>): Place | undefined {
  return fact.state === 'known' ? fact.place : undefined;
}

export function provider(uri: string, text: string, place?: Place, more: Partial<Provider> = {}): Provider {
  return { uri, path: ROBOTS_PATH, why: { text, place: place ?? topOf(uri) }, ...more };
}

export function changed(providers: readonly Provider[], change: Partial<Provider>): Provider[] {
  return providers.map((each) => ({ ...each, ...change }));
}

export function blocked(uri: string, obstacle: Obstacle): Provider {
  return provider(uri, obstacle.text, obstacle.place, { obstacle });
}

/** The robots files in a folder that is served unchanged. `place` is the setting that names the folder. */
export async function plainIn(app: ServingApp, folder: string | undefined, place?: Place): Promise<Provider[]> {
  if (folder === undefined) return [];
  const uri = joinUri(app.tree.root, folder || '.');
  if (!`${uri}/`.startsWith(app.top.replace(/\/?$/, '/'))) throw new FactUnknown(`${folder} lies outside the project`);
  const names = (await app.namesIn(uri)).filter((name) => isRobotsFileName(name) && /\.txt$/i.test(name));
  const tracked = folder.startsWith('..') ? names : await app.tree.names(folder);
  const why = `${app.name} serves the files in ${folderName(folder)} as they are.`;
  const doubt = { text: `Git ignores ${folder ? `${folder}/` : ''}${ROBOTS_NAME}, so a deployment may not have it.` };
  return names.map((name) =>
    provider(joinUri(uri, name), why, place, {
      path: `/${name}`,
      ...(!tracked.includes(name) && { doubt, isFallback: true }),
    }),
  );
}

export async function filesNamed(app: ServingApp, path: RegExp): Promise<TreeFile[]> {
  return (await app.ownFiles()).filter((file) => path.test(file.path));
}

/** A large application has thousands of files, and its routes are near the top. */
const MOST_READ = 300;

export async function textsOf(app: ServingApp, path: RegExp): Promise<SourceFile[]> {
  const files = (await filesNamed(app, path)).slice(0, MOST_READ);
  return (await Promise.all(files.map(({ uri }) => app.file(uri)))).flatMap((file) => file ?? []);
}

/** The address in a template's front matter, if it has one. */
export function permalinkIn({ text }: SourceFile): string | undefined {
  const front =
    /^---\w*\s*\n([\s\S]*?)\n---/.exec(text)?.[1] ?? (/\bpermalink\b/.test(text) && !/^---/.test(text) ? text : '');
  return /\bpermalink["']?\s*[:=]\s*["'`]?([^\s"'`,]+)/.exec(front)?.[1]?.replace(/^\.?\/?/, '/');
}

/**
 * A route in code that Robotsmith does not evaluate. If its code names one of `files`, that file is what it sends.
 * `code` is the text in which the route and its handler are written.
 */
export function routeProvider(app: ServingApp, place: Place, code: string, files: readonly TreeFile[]): Provider {
  const sends = (name: string): boolean =>
    code.split(name).length > (name === ROBOTS_NAME ? 2 : 1) || /\brequest\.path\b/.test(code);
  const [sent, other] = files.filter(({ uri }) => sends(nameOfUri(uri)));
  const name = `the route in ${pathIn(app, place.uri)}`;
  return sent && !other
    ? provider(sent.uri, `${capitalised(name)} sends it.`, place, { name })
    : provider(place.uri, `${capitalised(name)} answers /robots.txt.`, place, { name, isUnread: true });
}

/** For a server whose static files lie below a path, unless a web server in front says otherwise. */
export function belowStaticPath(app: ServingApp, uri: string, path: string, place?: Place): Provider {
  const text = `${app.name} serves ${pathIn(app, uri)} only at ${path}, where crawlers never look. Add a route for /robots.txt, unless your web server has one.`;
  return provider(uri, text, place, { path, doubt: { text, place } });
}
