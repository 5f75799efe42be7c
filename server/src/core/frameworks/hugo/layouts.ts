// Hugo writes no page for which it finds no layout. https://gohugo.io/templates/lookup-order/

import { type Data, stringOf, stringsOf } from '../../project/data.ts';
import { type App, folderIn } from '../../routes/route-reader.ts';
import { lowerKeys } from './config.ts';
import { type Content, type Kind, taxonomiesOf } from './content.ts';

const NAMES: Readonly<Record<Kind, readonly string[]>> = {
  home: ['index', 'home', 'list'],
  section: ['section', 'list'],
  taxonomy: ['terms', 'taxonomy', 'list'],
  term: ['term', 'taxonomy', 'list'],
  page: ['single', 'page'],
};

/** The paths of all layouts, without their extensions. Undefined if some come from outside the repository. */
async function layoutsOf(app: App, config: Data): Promise<Set<string> | undefined> {
  const { imports, mounts } = lowerKeys(config.module);
  if (imports || mounts) return undefined;
  const themes = stringsOf(config.theme).map((name) => folderIn(app, config.themesdir ?? 'themes', name, 'layouts'));
  const [own = [], ...others] = await Promise.all(
    [folderIn(app, config.layoutdir ?? 'layouts'), ...themes].map((folder) => app.tree.filesBelow(folder)),
  );
  const files = [own, ...others].flat().filter(({ path }) => path.endsWith('.html'));
  // A theme is often a submodule that is not checked out. With no layout at all, the build must get them elsewhere.
  if (files.length === 0 || others.some((each) => each.length === 0)) return undefined;
  return new Set(files.map(({ path }) => path.toLowerCase().replace(/\.[^/]*$/, '')));
}

export async function layoutTest(app: App, config: Data): Promise<(content: Content) => boolean> {
  const [layouts, taxonomies] = [await layoutsOf(app, config), taxonomiesOf(config)];
  return ({ kind, steps, front }) => {
    if (!layouts) return true;
    const sections = kind === 'page' ? steps.slice(0, -1) : steps;
    const [top = 'page'] = sections;
    const singular = taxonomies.get(top);
    const ownFolders = sections.map((_, at) => sections.slice(0, at + 1).join('/'));
    const folders = [stringOf(front.type) ?? top, '_default', '', ...ownFolders];
    const names = [...stringsOf(front.layout), ...NAMES[kind], 'all'];
    if (kind !== 'page') {
      folders.push(...NAMES[kind], ...stringsOf(singular));
      names.push(top, ...stringsOf(singular));
    }
    return folders.some((folder) =>
      names.some((name) => layouts.has(`${folder}/${name}`.replace(/^\//, '').toLowerCase())),
    );
  };
}
