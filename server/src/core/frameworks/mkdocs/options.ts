// https://www.mkdocs.org/user-guide/configuration/

import { type Data, dataIn, stringOf } from '../../project/data.ts';
import { relyOn } from '../../project/fact.ts';
import { type App, folderIn } from '../../routes/route-reader.ts';

const MOST_PARENTS = 5;

/** Stands for a value that comes from an environment variable, and has no default. */
export const FROM_VARIABLE = '$ENV';

/** MkDocs adds tags to YAML. `!ENV [NAME, default]` is read as its default, and any other tag is dropped. */
function withoutTags(text: string): string {
  return text
    .replace(/(?<=\s)!ENV\s+\[[^\]\n]*,\s*([^,\]\n]+)\]/g, '$1')
    .replace(/(?<=\s)!ENV\s+(?:\[[^\]\n]*\]|\S+)/g, () => FROM_VARIABLE)
    .replace(/(?<=[:-] +)!(?:!python\/\S+|relative\b)/g, '');
}

async function optionsAt(app: App, path: string, depth: number): Promise<Data> {
  const file = depth > MOST_PARENTS || path.startsWith('..') ? undefined : await app.fileAt(path);
  const own = (file && relyOn(dataIn(withoutTags(file.text), { uri: file.uri, path }))) ?? {};
  const parent = stringOf(own.INHERIT);
  return parent ? { ...(await optionsAt(app, folderIn(app, path, '..', parent), depth + 1)), ...own } : own;
}

export async function mkdocsOptions(app: App): Promise<Data> {
  const [file] = await app.tree.filesIn('', /^mkdocs\.ya?ml$/);
  return file ? optionsAt(app, file.path, 0) : {};
}
