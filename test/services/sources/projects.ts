import { TextDocument } from 'vscode-languageserver-textdocument';
import { finish } from '../../../server/src/base/work.ts';
import { UNKNOWN_SITE } from '../../../server/src/core/routes/known-site.ts';
import { diskFiles, uriOfPath } from '../../../server/src/io/files.ts';
import { Applications, servingFindings } from '../../../server/src/services/application/index.ts';
import { folderWith } from '../../support/cli.ts';

const opened = new WeakMap();

export async function sourceAt(path, env = {}) {
  const applications = new Applications(diskFiles, { env: Object.keys(env).length > 0 ? env : undefined });
  const robots = await applications.open(uriOfPath(path), () => Promise.reject(new Error(`${path} is no source.`)));
  opened.set(robots.source, robots);
  return robots.source;
}

/** Reads a project on disk. By default its first file is the source. */
export function sourceIn(files, env = {}, entry = Object.keys(files)[0]) {
  return sourceAt(`${folderWith(files)}/${entry}`, env);
}

export const variantsIn = (source) => opened.get(source).variants();

export const textOf = ({ file }) => new TextDecoder().decode(file.bytes);

export async function findingsIn(source) {
  const robots = opened.get(source);
  const serving = await servingFindings(robots.application, await robots.application.serving());
  return [
    ...(await robots.findingsInCode(UNKNOWN_SITE, finish)),
    ...serving.map((each) => ({ ...each, origin: { file: each.file } })),
  ];
}

export const afterEdits = ({ entry }, edits) =>
  TextDocument.applyEdits(TextDocument.create('', '', 0, entry.text), edits);

/** Code on one line, so that a test need not know where Prettier breaks it. */
export const flat = (code) =>
  code
    .replace(/,?\n\s*(?=[\])])|(?<=[[(])\n\s*/g, '')
    .replace(/,\n\s*\}/g, ' }')
    .replace(/\n\s*/g, ' ');

export const nextRobots = (result, above = '') => ({
  'app/robots.ts': `${above}export default function robots() {\n  return ${result};\n}\n`,
});

export const route = (body, above = '') => ({
  'app/robots.txt/route.ts': `${above}export function GET() {\n  return new Response(${body});\n}\n`,
});
