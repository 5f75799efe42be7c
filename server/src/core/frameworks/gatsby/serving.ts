// https://www.gatsbyjs.com/docs/how-to/images-and-media/static-folder/

import { ABSENT } from '../../project/fact.ts';
import { matchesIn } from '../../serving/lines.ts';
import { plainIn } from '../../serving/providers.ts';
import type { ServingApp, Setup } from '../../serving/setup.ts';

export async function readServing(app: ServingApp): Promise<Setup> {
  // The prefix is used only by a build that asks for it.
  const usesPrefix = matchesIn(await app.scripts(), /--prefix-paths|\bPREFIX_PATHS\b/).length > 0;
  return {
    homes: ['static'],
    providers: [...(await app.sources('robotsPlugin')), ...(await plainIn(app, 'static'))],
    base: usesPrefix ? await app.option('gatsby-config', 'pathPrefix') : ABSENT,
    runsAs: 'files',
    output: 'public',
    understood: (await app.tree.filesIn('', /^gatsby-config\./)).map(({ uri }) => uri),
  };
}
