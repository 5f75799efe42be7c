// https://tanstack.com/router/latest/docs/routing/file-naming-conventions

import { joinUri, nameOfUri, parentUri } from '../../../base/uris.ts';
import { pathIn } from '../../serving/lines.ts';
import { blocked, filesNamed, plainIn } from '../../serving/providers.ts';
import { type Provider, ROBOTS_NAME, type ServingApp, type Setup } from '../../serving/setup.ts';
import { viteFolders, viteOption } from '../vite/config.ts';

/** A folder adds nothing to the address only if it is a group or a layout without a path. */
function pathOfRoute(app: ServingApp, { uri }: Provider): string {
  return pathIn(app, uri)
    .replace(/^.*?routes|\/(?:\(.*\)|_[^/]*)(?=\/)/g, '')
    .replace(/[^/]*$/, ROBOTS_NAME);
}

export async function readServing(app: ServingApp): Promise<Setup> {
  const { publicDir } = await viteFolders(app);
  const routes = (await app.sources('route')).map((each) => ({ ...each, path: pathOfRoute(app, each) }));
  const dotted = (await filesNamed(app, /^(?:src|app)\/routes\/robots\.txt\.[jt]sx?$/)).map(({ path, uri }) =>
    blocked(uri, {
      code: 'misplaced-file',
      text: `A dot in the name of a route stands for a slash, so ${path} answers /robots/txt.`,
      advice: `Rename it to ${nameOfUri(uri).replace('.txt', '[.]txt')}.`,
      fix: {
        title: 'Put the dot in square brackets',
        moveTo: joinUri(parentUri(uri), nameOfUri(uri).replace('.txt', '[.]txt')),
      },
    }),
  );
  return {
    homes: publicDir === undefined ? [] : [publicDir],
    providers: [...(await plainIn(app, publicDir)), ...routes, ...dotted],
    base: await viteOption(app, 'vite.base'),
    runsAs: 'server',
  };
}
