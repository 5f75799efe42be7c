// https://www.mkdocs.org/user-guide/writing-your-docs/#file-layout

import ignore from 'ignore';
import { type Data, listOf, recordOf, stringOf, stringsOf } from '../../project/data.ts';
import { type App, type AppRoutes, basePath, folderIn, originIn, unreadRoutes } from '../../routes/route-reader.ts';
import { isServed, routeOfFile } from '../../routes/static-files.ts';
import { FROM_VARIABLE, mkdocsOptions } from './options.ts';

const MARKDOWN = /\.(?:md|markdown|mdown|mkdn|mkd)$/;
/** These plugins move or drop pages anywhere in the site. */
const MOVING_PLUGINS = ['i18n', 'exclude', 'file-filter', 'simple', 'multirepo'];
/** These plugins add pages that have no Markdown file in the docs folder. */
const ADDING_PLUGINS = ['blog', 'gen-files', 'monorepo', 'mkdocs-jupyter', 'api-autonav'];

/** Plugins are a list of names and of objects with one key, or one object. */
function pluginsIn({ plugins }: Data): Map<string, Data> {
  const entries = listOf(plugins).flatMap((each): [string, unknown][] =>
    typeof each === 'string' ? [[each, {}]] : Object.entries(recordOf(each)),
  );
  return new Map(entries.map(([name, options]) => [name.replace(/^material\//, ''), recordOf(options)]));
}

function outputPath(path: string, usesFolders: boolean): string {
  if (!MARKDOWN.test(path)) return path;
  const stem = path.replace(MARKDOWN, '').replace(/(?<=^|\/)README$/, 'index');
  return usesFolders && !/(?:^|\/)index$/.test(stem) ? `${stem}/index.html` : `${stem}.html`;
}

export async function readRoutes(app: App): Promise<AppRoutes> {
  const options = await mkdocsOptions(app);
  const plugins = pluginsIn(options);
  const mover = MOVING_PLUGINS.find((name) => plugins.has(name));
  if (mover) return unreadRoutes(`the plugin ${mover} decides which pages there are`);
  const variable = ['site_url', 'docs_dir', 'use_directory_urls'].find((name) => options[name] === FROM_VARIABLE);
  if (variable) return unreadRoutes(`${variable} in the MkDocs config comes from an environment variable`);
  const base = basePath(options.site_url);
  if (base === '' && (await app.tree.filesIn('', /^\.?readthedocs\.ya?ml$/)).length > 0)
    return unreadRoutes('Read the Docs may put a language and a version in front of each URL');
  const docs = folderIn(app, options.docs_dir ?? 'docs');
  const theme = stringOf(recordOf(options.theme).custom_dir);
  const blog = plugins.get('blog');
  const posts =
    blog && (stringOf(blog.post_dir) ?? '{blog}/posts').replace('{blog}', stringOf(blog.blog_dir) ?? 'blog');
  const apart = [theme && folderIn(app, theme), posts && folderIn(app, docs, posts)];
  const excluded = ignore({ ignorecase: false }).add(
    ['.*', '/templates/', ...stringsOf([options.exclude_docs, options.draft_docs])].join('\n'),
  );
  const files = await app.tree.filesBelow(docs, (path, kind) =>
    kind === 'folder' ? apart.includes(folderIn(app, docs, path)) : !isServed(path) || excluded.ignores(path),
  );
  // The tool mike publishes each version in a folder of its own.
  const start = recordOf(recordOf(options.extra).version).provider === 'mike' ? '[version]/' : '';
  const adder = ADDING_PLUGINS.find((name) => plugins.has(name));
  return {
    base,
    hasTrailingSlash: false,
    origin: originIn(options.site_url),
    routes: files.map(({ path, uri }) =>
      routeOfFile({ path: start + outputPath(path, options.use_directory_urls !== false), uri }),
    ),
    layouts: [],
    missing: adder && `the plugin ${adder} makes pages of its own`,
  };
}
