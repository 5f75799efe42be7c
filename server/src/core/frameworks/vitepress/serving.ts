// https://vitepress.dev/guide/asset-handling#the-public-directory

import { relyOn } from '../../project/fact.ts';
import { folderIn } from '../../routes/route-reader.ts';
import { placeOfFact, plainIn } from '../../serving/providers.ts';
import type { ServingApp, Setup } from '../../serving/setup.ts';
import { vitepressOption } from './config.ts';

export async function readServing(app: ServingApp): Promise<Setup> {
  const [src, publicDir] = [await vitepressOption(app, 'srcDir'), await vitepressOption(app, 'vite.publicDir')];
  const home = folderIn(app, relyOn(src), relyOn(publicDir) ?? 'public');
  return {
    homes: [home],
    providers: await plainIn(app, home, placeOfFact(publicDir) ?? placeOfFact(src)),
    base: await vitepressOption(app, 'base'),
    runsAs: 'files',
  };
}
