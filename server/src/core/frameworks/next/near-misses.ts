import { regExpText } from '../../../base/plain-text.ts';
import { joinUri, parentUri } from '../../../base/uris.ts';
import type { SourceFile } from '../../code/parse.ts';
import { pathIn } from '../../serving/lines.ts';
import { blocked, textsOf } from '../../serving/providers.ts';
import type { Provider, ServingApp } from '../../serving/setup.ts';

const NEAR_MISS = /^(?:src\/)?app\/(?:[^/]+\/)*(?:robots?|robots\.txt)\.[jt]sx?$/i;

/** Finds code that is written like app/robots.ts, but has another name or lies in a deeper folder. */
export async function misplacedSources(app: ServingApp, appFolder: string | undefined): Promise<Provider[]> {
  const sources = await app.sources();
  const files = (await textsOf(app, NEAR_MISS)).filter(
    ({ uri, text }) =>
      /\bexport\s+default\b/.test(text) &&
      /\brules\b/.test(text) &&
      !sources.some((each) => each.uri === uri || each.inputs?.includes(uri)),
  );
  const isImported = async ({ uri }: SourceFile): Promise<boolean> => {
    const name = regExpText(pathIn(app, uri).replace(/^(?:src\/)?app|\.\w+$/g, ''));
    const texts = await Promise.all(sources.map((each) => app.file(each.uri)));
    return texts.some((file) => new RegExp(`${name}(?:\\.\\w+)?['"]`).test(file?.text ?? ''));
  };
  const found: Provider[] = [];
  for (const file of files) {
    if (await isImported(file)) continue;
    const target = `${appFolder}/robots.${/\.(ts|js)x?$/i.exec(file.uri)?.[1]}`;
    const moveTo = joinUri(app.tree.root, target);
    // In another folder, a relative import would lead elsewhere.
    const canMove = parentUri(moveTo) === parentUri(file.uri) || !/\bfrom\s*['"]\./.test(file.text);
    found.push(
      blocked(file.uri, {
        code: 'misplaced-file',
        text: `Next.js makes no robots.txt from ${pathIn(app, file.uri)}. It reads only ${target}.`,
        advice: 'Move the file there.',
        fix: canMove ? { title: `Move the file to ${target}`, moveTo } : undefined,
      }),
    );
  }
  return found;
}
