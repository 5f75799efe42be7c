// Robots meta tags that are written as HTML, and the files that may add one in a way that is not followed.

import { nameOfUri } from '../../base/uris.ts';
import type { SourceFile } from '../code/parse.ts';
import { placeOf } from '../code/places.ts';
import { isPlain, robotsTagsInSource } from '../pages/source-tags.ts';
import type { TreeFile } from '../project/tree.ts';
import { codeOf, pathIn } from '../serving/lines.ts';
import type { ServingApp } from '../serving/setup.ts';
import { doubting, type Statements, together } from './statements.ts';

/** Matches markup or code that may write a robots tag or header. A `robots` key of metadata is read by the evaluator. */
const MENTION =
  /x-robots-tag|\bno_?index\s*(?:=\s*\{|\/?>)|\b(?:noindex|dangerouslySetAllPagesToNoIndex)\b(?=\s+\w+=)|\bname['"]?\s*[=:]\s*\{?\s*['"`](?:robots|googlebot|bingbot)['"`]|^\s*noindex\s*$/im;
const CODE = /\.(?:[cm]?[jt]sx?|mdx|vue|svelte|astro|php)$/;

/** The tags of a finished HTML file. */
export function statementsInHtml(file: SourceFile): Statements {
  return together(
    ...robotsTagsInSource(file.text).map((tag) => {
      const { start, content, directives } = tag;
      const place = placeOf({ file, start, end: content?.end ?? start + 1 });
      return isPlain(tag)
        ? { said: [{ directives, place }] }
        : doubting(`the build fills in the robots tag of ${nameOfUri(file.uri)}`);
    }),
  );
}

/** The application's code files and server configs that mention a robots tag or header. */
export async function mentionsIn(app: ServingApp): Promise<TreeFile[]> {
  const code = (await app.ownFiles()).filter(
    ({ path }) => CODE.test(path) && !/\.(?:test|spec|stories)\.|^(?:public|static)\//.test(path),
  );
  const own = await app.tree.read(code, (text, file) => (MENTION.test(codeOf({ uri: file.uri, text })) ? [file] : []));
  const configs = (await app.scripts()).filter((file) => !CODE.test(file.uri) && /x-robots-tag/i.test(codeOf(file)));
  return [...own.flat(), ...configs.map(({ uri }) => ({ uri, path: pathIn(app, uri) }))];
}

export function doubtingMention(file: TreeFile | undefined): Statements {
  return file
    ? doubting(`${file.path} may add a robots tag or header in a way that Robotsmith does not follow`)
    : { said: [] };
}
