// https://www.11ty.dev/docs/copy/

import { listOf, recordOf, stringOf } from '../../project/data.ts';
import { asFarAsKnown } from '../../project/fact.ts';
import type { TreeFile } from '../../project/tree.ts';
import { globTest, isGlob } from '../../routes/globs.ts';
import { type App, folderIn } from '../../routes/route-reader.ts';
import type { EleventyConfig } from './config.ts';

/** `from` is a file, a folder or a glob. Without `to`, each file keeps its path, less the input folder. */
async function copiesOf(app: App, input: string, from: string, to: string | undefined): Promise<TreeFile[]> {
  const steps = from.split('/');
  const isFolder = (await app.tree.firstFolder(from)) !== undefined;
  const top = (isFolder ? steps : steps.slice(0, isGlob(from) ? steps.findIndex(isGlob) : -1)).join('/');
  const start = top === '' ? '' : `${top}/`;
  const fits = globTest([from]);
  const files = await app.tree.filesBelow(top, (path, kind) =>
    kind === 'folder' ? !isFolder && !isGlob(from) : !isFolder && !fits(start + path),
  );
  const placeOf = (path: string): string => {
    const whole = start + path;
    if (to === undefined) return whole.startsWith(`${input}/`) ? whole.slice(input.length) : whole;
    if (isFolder) return `${to}/${path}`;
    return isGlob(from) || /(?:^\.?|\/)$/.test(to) ? `${to}/${path.slice(path.lastIndexOf('/') + 1)}` : to;
  };
  return files.map(({ path, uri }) => ({ path: placeOf(path).replace(/^(?:\.?\/)+/, ''), uri }));
}

/** The files that are copied unchanged, each with its path in the output. */
export async function copiedFiles(app: App, { input, option }: EleventyConfig): Promise<TreeFile[]> {
  const pairs = listOf(asFarAsKnown(await option('calls.addPassthroughCopy'))).flatMap((each): [string, unknown][] =>
    typeof each === 'string' ? [[each, true]] : Object.entries(recordOf(each)),
  );
  const found = pairs
    .filter(([, to]) => to === true || typeof to === 'string')
    .map(([from, to]) => copiesOf(app, input, folderIn(app, from), stringOf(to)));
  return (await Promise.all(found)).flat();
}
