import { ROBOTS_PATH } from '../matching/rule-set.ts';
import { permalinkIn } from './providers.ts';
import { isCode } from './survey.ts';
// Files that look as if they were meant for /robots.txt, but that the framework does not know.

import { joinUri, nameOfUri } from '../../base/uris.ts';
import { isRobotsFileName, isTemplateName } from '../syntax/file-names.ts';
import { blocked, folderName, provider } from './providers.ts';
import { type Provider, ROBOTS_NAME, type ServingApp, type Setup } from './setup.ts';

/** The folders in which people put the file by mistake. In any other, it may well be there for a deployment. */
const LIKELY_PATH = /^(?:(?:src|app|\.vitepress)\/)?(?:(?:public|static|assets|app|pages|routes|docs)\/)?robots\.txt$/;
/** These show that the folder itself is published, as GitHub Pages and shared hosts do. */
const PUBLISHED_FOLDER = ['CNAME', '.nojekyll', '.htaccess', 'index.php'];

/** A route can send a file from any folder. */
const READS_FILE = /\.txt\?raw|\bfrom\s*['"][^'"]*\.txt['"]|\breadFile|\bBun\.file|\buseStorage/;

async function looksLikeRobots(app: ServingApp, uri: string): Promise<boolean> {
  const name = nameOfUri(uri);
  if (/\.(?:test|spec)\./.test(name)) return false;
  if (isRobotsFileName(name) || /^robots\.te?xt\./.test(name) || (/^robots\.\w+$/.test(name) && isTemplateName(name)))
    return true;
  const file = /\.(?:[cm]?[jt]sx?|md|html|py|rb|php)$/.test(name) ? await app.file(uri) : undefined;
  // Jekyll and Eleventy publish a page at the address in its front matter, whatever the file is called.
  return (
    file !== undefined &&
    (permalinkIn(file) === ROBOTS_PATH ||
      (isCode(uri) && /^robots?(?:\W|txt)/i.test(name) && /user-?agent/i.test(file.text)))
  );
}

export async function straysOf(
  app: ServingApp,
  { homes: [home], howToAdd, providers, runsAs, output }: Setup,
): Promise<Provider[]> {
  const isKnown = (uri: string): boolean => providers.some((each) => each.uri === uri || each.inputs?.includes(uri));
  const code = await Promise.all((await app.sources()).map(({ uri }) => app.file(uri)));
  const mayBeRead = code.some((file) => READS_FILE.test(file?.text ?? ''));
  const strays: Provider[] = [];
  for (const { path, uri } of await app.ownFiles()) {
    if (
      !/robot[^/]*$/i.test(path) ||
      isKnown(uri) ||
      path.startsWith(`${output}/`) ||
      !(await looksLikeRobots(app, uri))
    )
      continue;
    const folder = path.replace(/\/?[^/]*$/, '');
    const beside = await app.tree.names(folder);
    const isPublished =
      PUBLISHED_FOLDER.some((name) => beside.includes(name)) ||
      (beside.includes('index.html') && !/^(?:src)?$/.test(folder));
    if (
      !LIKELY_PATH.test(path) ||
      isPublished ||
      mayBeRead ||
      runsAs === 'open server' ||
      (home === undefined && !howToAdd)
    ) {
      const text = `${path} looks like a robots.txt, but Robotsmith found nothing that puts it at /robots.txt.`;
      strays.push(provider(uri, text, undefined, { doubt: { text }, isFallback: true, isLookalike: true }));
      continue;
    }
    const target = `${home ? `${home}/` : ''}${ROBOTS_NAME}`;
    const fix = { title: `Move the file to ${folderName(home ?? '')}`, moveTo: joinUri(app.tree.root, target) };
    strays.push(
      blocked(uri, {
        code: 'misplaced-file',
        text: `${app.name} does not serve the files in ${folderName(folder)}, so crawlers never get this one.`,
        ...(home === undefined ? { advice: howToAdd ?? '' } : { advice: `Move it to ${target}.`, fix }),
      }),
    );
  }
  return strays;
}
