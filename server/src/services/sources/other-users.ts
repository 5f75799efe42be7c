// A value that a file exports can be read by any other file of the project, not only by the source.

import { regExpText } from '../../base/plain-text.ts';
import { nameOfUri, parentUri } from '../../base/uris.ts';
import { programOf, type SourceFile } from '../../core/code/parse.ts';
import { namesDeclaredBy } from '../../core/code/references.ts';
import type { RobotsSource } from '../../core/generators/source.ts';
import { ProjectTree } from '../../core/project/tree.ts';
import { TooManyFiles } from '../../core/project/tree-limits.ts';
import type { Files } from '../../io/interfaces.ts';

const MAY_IMPORT = /\.(?:[cm]?[jt]sx?|astro|vue|svelte|mdx)$/;

/** Matches the end of an import path that may lead to the file. */
function pathPattern({ uri }: SourceFile): string {
  const stem = nameOfUri(uri).replace(/\.\w+$/, '');
  const names = stem === 'index' ? [stem, nameOfUri(parentUri(uri)), '.'] : [stem];
  return String.raw`['"/#](?:${names.map(regExpText).join('|')})(?:\.\w+)?['"]`;
}

function wordPattern(name: string): RegExp {
  return new RegExp(String.raw`(?<![\w$])${regExpText(name)}(?![\w$])`);
}

/** True unless the text of `user` shows that it cannot get at this export of `file`. Frameworks also import by name alone. */
export function mayUse(user: SourceFile, file: SourceFile, name: string): boolean {
  const whole = name === 'default' ? '' : String.raw`(?:\*\s*as\s|require\(|import\().{0,200}`;
  return (
    new RegExp(whole + pathPattern(file)).test(user.text) || (name !== 'default' && wordPattern(name).test(user.text))
  );
}

/** The project's other files that may use any export of this one. Undefined if there are too many files to tell. */
async function usersOf(
  file: SourceFile,
  { entry, folders }: RobotsSource,
  files: Files,
): Promise<SourceFile[] | undefined> {
  const names = programOf(file).body.flatMap((node) =>
    node.type === 'ExportNamedDeclaration'
      ? [...namesDeclaredBy(node), ...node.specifiers.map(({ exported }) => ('name' in exported ? exported.name : ''))]
      : [],
  );
  const tree = new ProjectTree(folders.top, files, undefined);
  try {
    const all = await tree.filesBelow('', (path, kind) => kind === 'file' && !MAY_IMPORT.test(path));
    const others = all.filter(({ uri }) => uri !== file.uri && uri !== entry.uri);
    const isUser = (user: SourceFile): boolean => ['default', ...names].some((name) => mayUse(user, file, name));
    return (await tree.read(others, (text, { uri }) => [{ uri, text }].filter(isUser))).flat();
  } catch (error) {
    if (error instanceof TooManyFiles) return undefined;
    throw error;
  }
}

/** The source, set up for an edit to one of the files that it reads. Undefined if the other users of that file are not known. */
export async function editingIn(
  file: SourceFile,
  source: RobotsSource,
  files: Files,
): Promise<RobotsSource | undefined> {
  if (file === source.entry) return source;
  if (file.uri.endsWith('.txt')) return { ...source, editing: { file, users: [] } };
  const users =
    source.trace.files.has(file) && !source.generator.isTemplate ? await usersOf(file, source, files) : undefined;
  return users && { ...source, editing: { file, users } };
}

export function mayImport(specifier: string, file: SourceFile): boolean {
  return new RegExp(pathPattern(file)).test(`'${specifier}'`);
}
