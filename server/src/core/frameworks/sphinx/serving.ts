// https://www.sphinx-doc.org/en/master/usage/configuration.html#confval-html_extra_path

import { FactUnknown } from '../../project/fact.ts';
import { folderIn } from '../../routes/route-reader.ts';
import { factAt, insertion, lastLineAdded, matchesIn, topOf } from '../../serving/lines.ts';
import { blocked, filesNamed, provider } from '../../serving/providers.ts';
import { isOnReadTheDocs } from '../../serving/read-the-docs.ts';
import { type Provider, ROBOTS_NAME, type ServingApp, type Setup } from '../../serving/setup.ts';

const SETTING = 'html_extra_path';
const LITERAL_LIST = new RegExp(String.raw`^${SETTING}\s*=\s*\[(?=((?:\s|,|#.*|"[^"\n]*"|'[^'\n]*')*)\])`, 'm');

export async function readServing(app: ServingApp): Promise<Setup> {
  const file = (await app.fileAt('conf.py')) ?? { uri: app.tree.root, text: '' };
  const [list] = matchesIn(file, LITERAL_LIST);
  if (matchesIn(file, new RegExp(`\\b${SETTING}\\b|^from .* import \\*`, 'm')).length > (list ? 1 : 0))
    throw new FactUnknown(`${SETTING} in conf.py is not a plain list`);
  const entries = [...(list?.groups[0] ?? '').replace(/#.*/g, '').matchAll(/["']([^"']*)["']/g)].map(([, path]) =>
    folderIn(app, path),
  );
  const folders = entries.filter((path) => !/\.\w+$/.test(path));
  const why = `Sphinx copies it to the top of the site, because ${SETTING} lists it.`;
  const providers: Provider[] = [];
  for (const path of entries.map((each) => (folders.includes(each) ? folderIn(app, each, ROBOTS_NAME) : each))) {
    const listed = /(?:^|\/)robots\.txt$/.test(path) ? await app.fileAt(path) : undefined;
    if (listed) providers.unshift(provider(listed.uri, why, list?.place));
  }
  const others = (await filesNamed(app, /^(?:[^/]+\/)?robots\.txt$/)).filter(
    ({ uri }) => !providers.some((each) => each.uri === uri),
  );
  const unlisted = others.map(({ path, uri }) => {
    const [title, item] = [`Add the file to ${SETTING}`, JSON.stringify(path)];
    return blocked(uri, {
      code: 'not-served',
      text: `Sphinx does not copy ${path} to the top of the site, because ${SETTING} in conf.py does not list it.`,
      place: list?.place ?? topOf(file.uri),
      advice: `Add ${item} to that list.`,
      fix: list
        ? insertion(title, file, list.end, entries.length > 0 ? `${item}, ` : item)
        : lastLineAdded(title, file, `\n${SETTING} = [${item}]`),
    });
  });
  const isHosted = await isOnReadTheDocs(app);
  const [url] = isHosted ? [] : matchesIn(file, /^html_baseurl\s*=\s*["']((?!.*\.readthedocs\.)[^"']*)["']\s*$/m);
  return {
    homes: folders,
    howToAdd: `Put the file beside conf.py, and add "robots.txt" to ${SETTING} there.`,
    providers: [...providers, ...unlisted],
    base: factAt(url?.groups[0], url?.place),
    runsAs: 'files',
    mayHaveMore: isHosted,
    understood: [file.uri],
  };
}
