import type { Fact } from '../../project/fact.ts';
// https://gohugo.io/templates/robots/

import type { SourceFile } from '../../code/parse.ts';
import { type Data, listOf, stringsOf } from '../../project/data.ts';
import { FactUnknown } from '../../project/fact.ts';
import { folderIn } from '../../routes/route-reader.ts';
import { factAt, insertion, keyIn, matchesIn, pathIn } from '../../serving/lines.ts';
import { blocked, changed, plainIn, provider } from '../../serving/providers.ts';
import type { Provider, ServingApp, ServingFix, Setup } from '../../serving/setup.ts';
import { configFiles, configOf, lowerKeys } from './config.ts';

const TEMPLATES = ['layouts/robots.txt', 'layouts/_default/robots.txt'];
const SETTING = 'enableRobotsTXT';

/** In TOML a key belongs to the table above it, so the setting goes on the first line. */
function enablingFix(files: readonly SourceFile[]): ServingFix | undefined {
  const title = `Set ${SETTING} to true`;
  const [off] = matchesIn(files, /(?<=^enableRobotsTXT\s*[:=]\s*)false/im);
  if (off) {
    const { uri, text } = off.file;
    return { title, edit: { uri, oldText: text, newText: `${text.slice(0, off.start)}true${text.slice(off.end)}` } };
  }
  const file = files.find(({ uri }) => /\/(?:hugo|config)\.(?:toml|ya?ml)$/.test(uri));
  const start = /^---\r?\n/.exec(file?.text ?? '')?.[0].length ?? 0;
  return (
    file && insertion(title, file, start, file.uri.endsWith('.toml') ? `${SETTING} = true\n` : `${SETTING}: true\n`)
  );
}

/** Of the static folders, a later one wins. A mount for `static` replaces them all. */
function staticFolders(app: ServingApp, config: Data): string[] {
  const mounts = listOf(lowerKeys(config.module).mounts)
    .map(lowerKeys)
    .filter(({ target }) => target === 'static');
  const folders =
    mounts.length > 0 ? mounts.map(({ source }) => source) : stringsOf(config.staticdir ?? 'static').reverse();
  return folders.map((each) => folderIn(app, each));
}

/** Zola has the same folders, and always renders a template. https://www.getzola.org/documentation/templates/robots/ */
async function zolaSetup(app: ServingApp, base: Fact<unknown>): Promise<Setup> {
  const template = await app.fileAt('templates/robots.txt');
  return {
    homes: ['static'],
    providers: [
      ...(await plainIn(app, 'static')),
      ...(template ? [provider(template.uri, 'Zola renders this template.')] : []),
    ],
    clash: { served: 'unknown', text: 'Only one of them is served.' },
    base,
    runsAs: 'files',
    output: 'public',
    mayHaveMore: true,
  };
}

export async function readServing(app: ServingApp): Promise<Setup> {
  const config = await configOf(app);
  const listed = await configFiles(app);
  const files = (await Promise.all(listed.map(({ uri }) => app.file(uri)))).flatMap((file) => file ?? []);
  const names = await app.tree.names('');
  if (listed.length === 0 || (names.includes('theme.toml') && !names.includes('content')))
    throw new FactUnknown('this is a theme, and the config of a site that uses it decides');
  if (config.base_url) return zolaSetup(app, factAt(config.base_url, keyIn(files, 'base_url')));
  const isDisabled = stringsOf(config.disablekinds).some((kind) => kind.toLowerCase() === 'robotstxt');
  const isEnabled = String(config.enablerobotstxt) === 'true' && !isDisabled;
  const place = keyIn(files, isDisabled ? 'disableKinds' : SETTING);
  const imported = listOf(lowerKeys(config.module).imports).map((each) => lowerKeys(each).path);
  const themes = stringsOf([...listOf(config.theme), ...imported]).map((name) =>
    folderIn(app, config.themesdir ?? 'themes', name),
  );
  const templatesIn = async (folder: string): Promise<SourceFile[]> =>
    (await Promise.all(TEMPLATES.map((path) => app.fileAt(`${folder}/${path}`)))).flatMap((file) => file ?? []);
  const [own, ofThemes] = [await templatesIn('.'), (await Promise.all(themes.map(templatesIn))).flat()];
  const off = (uri: string): Provider =>
    blocked(uri, {
      code: 'not-served',
      text: `Hugo does not use ${pathIn(app, uri)}, because ${isDisabled ? 'disableKinds lists robotsTXT' : `${SETTING} is not true at the top level of its config`}.`,
      place,
      advice: isDisabled ? 'Take it out of that list.' : `Set ${SETTING} to true.`,
      fix: enablingFix(files),
    });
  const rendered = [...own, ...ofThemes]
    .slice(0, 1)
    .map(({ uri }) => provider(uri, `Hugo renders it, because ${SETTING} is true.`, place));
  const builtIn = provider(
    place?.uri ?? '',
    `${SETTING} is true, so Hugo renders the template of the theme, or else its own, which allows everything.`,
    place,
    { isUnread: true, isFallback: true },
  );
  const homes = staticFolders(app, config);
  const [first = [], ...others] = await Promise.all(
    [...homes, folderIn(app, config.contentdir ?? 'content'), ...themes.map((each) => `${each}/static`)].map((folder) =>
      plainIn(app, folder),
    ),
  );
  const unused = isEnabled
    ? []
    : [...own.map(({ uri }) => off(uri)), ...ofThemes.map(({ uri }) => ({ ...off(uri), isFallback: true }))];
  return {
    homes: isEnabled ? ['layouts'] : homes,
    providers: [
      ...(isEnabled ? [rendered[0] ?? builtIn] : []),
      ...first,
      ...changed(others.flat(), { isFallback: true }),
      ...unused,
    ],
    clash:
      isEnabled && config.cleandestinationdir !== true
        ? {
            served: 'unknown',
            text: `With ${SETTING}, Hugo renders one while it copies the other. The rendered one usually comes last, and is served.`,
          }
        : undefined,
    base: factAt(config.baseurl, keyIn(files, 'baseURL')),
    runsAs: 'files',
    output: folderIn(app, config.publishdir ?? 'public'),
  };
}
