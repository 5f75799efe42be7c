// https://hexo.io/docs/configuration

import { dataIn } from '../../project/data.ts';
import { relyOn } from '../../project/fact.ts';
import { folderIn } from '../../routes/route-reader.ts';
import { factAt, keyIn } from '../../serving/lines.ts';
import { plainIn } from '../../serving/providers.ts';
import type { ServingApp, Setup } from '../../serving/setup.ts';

export async function readServing(app: ServingApp): Promise<Setup> {
  const file = await app.fileAt('_config.yml');
  const config = (file && relyOn(dataIn(file.text, { uri: file.uri, path: '_config.yml' }))) ?? {};
  const home = folderIn(app, config.source_dir ?? 'source');
  return {
    homes: [home],
    providers: await plainIn(app, home),
    base: factAt(config.root ?? config.url, keyIn(file, config.root ? 'root' : 'url')),
    runsAs: 'files',
    output: 'public',
  };
}
