// Lists the files of an application that can have a part in serving robots.txt.

import { foldersAbove, joinUri, nameOfUri } from '../../base/uris.ts';
import type { SourceFile } from '../code/parse.ts';
import type { TreeFile } from '../project/tree.ts';
import type { ServingApp } from './setup.ts';

const DEPTH_LIMIT = 7;
const MOST_SCRIPTS = 200;

/** These folders contain third-party files, test data or build output. */
export const NOT_OWN =
  /(?:^|\/)(?:\.(?!vitepress(?:\/|$))[^/]*|vendor|venv|site-packages|dist|build|_build|out|_site|obj|tmp|coverage|tests?|e2e|__tests__|spec|fixtures|examples?|wp-(?:includes|admin))(?:\/|$)/;

/** A subfolder that contains one of these files is a separate project, unless it is a folder of static files. */
const MANIFESTS = ['package.json', 'composer.json', 'Gemfile', 'manage.py', '_config.yml', 'hugo.toml'];
/** These hold a site's texts and pictures, of which there can be many thousands. */
const CONTENT_FOLDER = /(?:^|\/)(?:content|_posts|images|img|uploads|locales?|migrations)\/[^/]+$/;

export function ownFilesOf({ tree }: Pick<ServingApp, 'tree'>): Promise<TreeFile[]> {
  const isSkipped = (path: string, kind: string): boolean =>
    kind === 'folder' && (NOT_OWN.test(path) || CONTENT_FOLDER.test(path) || path.split('/').length >= DEPTH_LIMIT);
  return tree.filesBelow(
    '',
    isSkipped,
    (names, path) =>
      !/(?:^|\/)(?:static|assets|public)\/$/.test(path) && names.some((name) => MANIFESTS.includes(name)),
  );
}

export const SERVER_CONFIG =
  /(?:\.conf(?:\.\w+)?|Caddyfile|\.htaccess|web\.config|staticwebapp\.config\.json|(?:app|ingress[\w.-]*)\.ya?ml|\.vcl|u?wsgi\.ini)$/i;
const COMMANDS =
  /(?:^|\/)(?:package\.json|composer\.json|netlify\.toml|(?:Make|Rake|Just|Jenkins|Proc)file|[^/]*Dockerfile[^/]*|(?:docker-)?compose[^/]*\.ya?ml|(?:amplify|buildspec|cloudbuild|render|\.gitlab-ci|\.travis|\.readthedocs)\.ya?ml|[^/]*\.(?:sh|ps1))$/i;
/** The code that runs in a build, or in front of the routes. */
const TOOL_CODE =
  /^(?:[^/]*|(?:scripts?|tools|bin|tasks|_plugins|plugins|hooks|\.vitepress|workers?|functions|netlify|lib\/tasks|(?:src\/)?(?:server|integrations)(?:\/(?:middleware|plugins))?)\/[^/]*|src\/(?:server|worker|hooks\.server|middleware)\.\w+)\.(?:[cm]?[jt]s|py|rb|rake|php)$/;
const DEPLOYMENT_FOLDERS =
  /^(?:\.github|workflows|\.circleci|\.?docker|deploy(?:ment)?|nginx|infra|k8s|\.platform|scripts)$/;

export function isCode(uri: string): boolean {
  return /\.(?:[cm]?[jt]sx?|py|rb|rake|php|cs)$/.test(uri);
}

/** The files around an application count too, because a monorepo is often deployed from its top. */
async function deploymentFilesIn(app: ServingApp, folder: string, depth = 0): Promise<string[]> {
  const found: string[] = [];
  for (const name of await app.namesIn(folder)) {
    const uri = joinUri(folder, name);
    const isWorkflow = /\.ya?ml$/.test(name) && /^(?:workflows|\.circleci|k8s)$/.test(nameOfUri(folder));
    if (isWorkflow || COMMANDS.test(name) || SERVER_CONFIG.test(name)) found.push(uri);
    else if (depth < 2 && DEPLOYMENT_FOLDERS.test(name)) found.push(...(await deploymentFilesIn(app, uri, depth + 1)));
  }
  return found;
}

/** The application's own folder, and those around it in its repository, the nearest first. */
export function foldersAround({ tree: { root }, top }: ServingApp): string[] {
  return [root, ...foldersAbove(root).filter((folder) => folder.length >= top.length)];
}

export async function scriptsOf(app: ServingApp): Promise<SourceFile[]> {
  const own = (await app.ownFiles()).filter(({ path }) =>
    [COMMANDS, SERVER_CONFIG, TOOL_CODE].some((kind) => kind.test(path)),
  );
  const around = await Promise.all(foldersAround(app).map((folder) => deploymentFilesIn(app, folder)));
  const uris = [...new Set([...around.flat(), ...own.map(({ uri }) => uri)])].slice(0, MOST_SCRIPTS);
  return (await Promise.all(uris.map((uri) => app.file(uri)))).flatMap((file) => file ?? []);
}
