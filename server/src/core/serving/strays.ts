// Files that look as if they were meant for /robots.txt, but that the framework does not know.

import { joinUri, nameOfUri } from '../../base/uris.ts';
import { isRobotsFileName, isTemplateName } from '../syntax/file-names.ts';
import { blocked, folderName, provider } from './providers.ts';
import { type Provider, ROBOTS_NAME, type ServingApp, type Setup } from './setup.ts';

/** The folders in which people put the file by mistake. In any other, it may well be there for a deployment. */
const LIKELY_PATH = /^(?:(?:src|app|\.vitepress)\/)?(?:(?:public|static|assets|app|pages|routes|docs)\/)?robots\.txt$/;
/** These show that the folder itself is published, as GitHub Pages and shared hosts do. */
const PUBLISHED_FOLDER = ['CNAME', '.nojekyll', '.htaccess', 'index.php'];

async function looksLikeRobots(app: ServingApp, uri: string): Promise<boolean> {
  const name = nameOfUri(uri);
  if (isRobotsFileName(name) || (/^robots\.(?:te?xt\.)\w+$/.test(name) && isTemplateName(name))) return true;
  return (
    /^robots?(?:\W|txt)/i.test(name) &&
    !/\.(?:test|spec)\.|\.mdx?$/.test(name) &&
    /user-?agent|robots\.txt/i.test((await app.file(uri))?.text ?? '')
  );
}

export async function straysOf(
  app: ServingApp,
  { homes: [home], howToAdd, providers, runsAs, output }: Setup,
): Promise<Provider[]> {
  const isKnown = (uri: string): boolean => providers.some((each) => each.uri === uri || each.inputs?.includes(uri));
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
    if (!LIKELY_PATH.test(path) || isPublished || runsAs === 'open server' || (home === undefined && !howToAdd)) {
      const text = `${path} looks like a robots.txt, but Robotsmith found nothing that puts it at /robots.txt.`;
      strays.push(provider(uri, text, undefined, { doubt: { text }, isFallback: true, isLookalike: true }));
      continue;
    }
    const target = `${home ? `${home}/` : ''}${ROBOTS_NAME}`;
    const fix = { title: `Move the file to ${folderName(home ?? '')}`, moveTo: joinUri(app.tree.root, target) };
    strays.push(
      blocked(uri, {
        code: 'misplaced-file',
        text: `${app.name} does not serve ${path}, so crawlers never get it.`,
        ...(home === undefined ? { advice: howToAdd ?? '' } : { advice: `Move it to ${target}.`, fix }),
      }),
    );
  }
  return strays;
}
