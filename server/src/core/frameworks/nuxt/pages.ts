// https://nuxt.com/docs/guide/directory-structure/pages

import { parentUri, pathBelow } from '../../../base/uris.ts';
import type { Opener } from '../../code/config.ts';
import type { SourceFile } from '../../code/parse.ts';
import { Text } from '../../code/text.ts';
import { Dict, List } from '../../code/values.ts';
import { recordOf, stringsOf } from '../../project/data.ts';
import { asFarAsKnown } from '../../project/fact.ts';
import type { Route } from '../../routes/route.ts';
import { type App, templateOfFile, withOptionalRest, withoutRouteGroups } from '../../routes/route-reader.ts';
import { layersOf, nuxtOption } from './config.ts';

/** Nuxt 2 writes a parameter as `_id`, and a catch-all as `_`. A folder named `index` adds nothing to the path. */
function templateOf(path: string, isVersion2: boolean): string {
  const template = withoutRouteGroups(templateOfFile(path.replace(/\.(?:client|server)(?=\.\w+$)/, ''))).replace(
    /(?<=^|\/)index(?=\/|$)/g,
    '',
  );
  if (!isVersion2) return withOptionalRest(template);
  return template.replace(/(?<=^|\/)_(\w*)/g, (_, name) => `[${name || '...path'}]`);
}

function layersIn(file: SourceFile): Opener {
  return (run, modules) => {
    const layers = layersOf(file, run, modules);
    return new Dict({ folders: new List(layers.map(({ uri }) => Text.of(parentUri(uri)))) });
  };
}

/** The pages folders of the layers that lie within the application. `isWhole` is false if there are other layers. */
async function layerFolders(app: App): Promise<{ folders: string[]; isWhole: boolean }> {
  const { tree } = app;
  const all = stringsOf(asFarAsKnown(await app.option('nuxt.config', 'folders', layersIn)));
  const inside = all.filter((uri) => uri.startsWith(`${tree.root}/`));
  const folders = await Promise.all(
    inside.map((uri) => pathBelow(tree.root, uri)).map((top) => tree.firstFolder(`${top}/app/pages`, `${top}/pages`)),
  );
  return { folders: folders.filter((folder) => folder !== undefined), isWhole: inside.length === all.length };
}

/** Returns undefined if the page sets its own paths in a way that is not followed. */
function ownTemplate(text: string, usual: string): string | undefined {
  if (/\bdefineI18nRoute\s*\(/.test(text)) return undefined;
  const meta = /\bdefinePageMeta\s*\(\s*\{((?:[^{}]|\{[^{}]{0,500}\}){0,2000})\}/.exec(text)?.[1] ?? '';
  if (/\bi18n\s*:/.test(meta)) return undefined;
  const path = /\bpath\s*:\s*(\S+)/.exec(meta.replace(/\{[^{}]*\}/g, ''))?.[1];
  if (path === undefined) return usual;
  return /^['"](\/[\w/:.-]*)['"],?$/.exec(path)?.[1]?.replace(/:(\w+)/g, '[$1]');
}

/** The pages of the application's own folder and of its layers, before any language is put in front. */
export async function pageRoutes(
  app: App,
  own: string,
  isVersion2: boolean,
): Promise<{ routes: Route[]; missing: string | undefined }> {
  const { folders, isWhole } = await layerFolders(app);
  const found = await Promise.all(
    [own, ...folders].map((folder) => app.tree.filesBelow(folder, (path) => /(?:^|\/)-[^/]*$/.test(path))),
  );
  const files = found.flat().filter(({ path }) => /\.(?:vue|[jt]sx?|mjs)$/.test(path));
  const translated = recordOf(asFarAsKnown(await nuxtOption(app, 'i18n.pages')));
  const read = await app.tree.read(files, (text, { path, uri: source }): Route[] => {
    const stem = templateOfFile(path);
    const names = [path.replace(/\.\w+$/, ''), stem, stem.replaceAll('/', '-').replace(/[[\].]/g, '')];
    const isTranslated = names.some((name) => Object.hasOwn(translated, name));
    const template = isTranslated ? undefined : ownTemplate(text, templateOf(path, isVersion2));
    return template === undefined ? [] : [{ template, kind: 'page', source }];
  });
  const routes = read.flat();
  if (!isWhole) return { routes, missing: 'a layer of Nuxt lies outside the application' };
  return { routes, missing: routes.length < files.length ? 'some pages set their own paths' : undefined };
}
