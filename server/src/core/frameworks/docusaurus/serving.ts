// https://docusaurus.io/docs/static-assets

import { stringsOf } from '../../project/data.ts';
import { relyOn } from '../../project/fact.ts';
import { folderIn } from '../../routes/route-reader.ts';
import { placeOfFact, plainIn } from '../../serving/providers.ts';
import type { ServingApp, Setup } from '../../serving/setup.ts';

const CONFIG = 'docusaurus.config';

export async function readServing(app: ServingApp): Promise<Setup> {
  const listed = await app.option(CONFIG, 'staticDirectories');
  const homes = stringsOf(relyOn(listed) ?? 'static').map((each) => folderIn(app, each));
  const providers = await Promise.all(homes.map((folder) => plainIn(app, folder, placeOfFact(listed))));
  // Real builds of one project have given either file, because the folders are copied at the same time.
  const clash = { served: 'unknown', text: 'Docusaurus may publish either of them.' } as const;
  return { homes, providers: providers.flat(), clash, base: await app.option(CONFIG, 'baseUrl'), runsAs: 'files' };
}
