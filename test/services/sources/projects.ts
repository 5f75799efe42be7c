import { TextDocument } from 'vscode-languageserver-textdocument';
import { finish } from '../../../server/src/base/work.ts';
import { environmentOf } from '../../../server/src/core/code/run.ts';
import { NO_PROJECT } from '../../../server/src/core/project/project.ts';
import { diskFiles, uriOfPath } from '../../../server/src/io/files.ts';
import { checkSource, readSaved, surroundingsOf, withNothingSet } from '../../../server/src/services/sources/index.ts';
import { folderWith } from '../../support/cli.ts';

/** Reads a project on disk. By default its first file is the source. */
export async function sourceIn(files, env = {}, entry = Object.keys(files)[0]) {
  const uri = uriOfPath(`${folderWith(files)}/${entry}`);
  return readSaved(
    uri,
    await surroundingsOf(uri, environmentOf({}, Object.keys(env).length > 0 ? env : undefined), diskFiles),
  );
}

export const textOf = ({ file }) => new TextDecoder().decode(file.bytes);

export const findingsIn = async (source) => finish(checkSource(source, await withNothingSet(source), NO_PROJECT));

export const afterEdits = ({ entry }, edits) =>
  TextDocument.applyEdits(TextDocument.create('', '', 0, entry.text), edits);

export const nextRobots = (result, above = '') => ({
  'app/robots.ts': `${above}export default function robots() {\n  return ${result};\n}\n`,
});

export const route = (body, above = '') => ({
  'app/robots.txt/route.ts': `${above}export function GET() {\n  return new Response(${body});\n}\n`,
});
