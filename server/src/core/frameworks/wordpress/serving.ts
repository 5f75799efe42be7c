// Without a file, WordPress answers by itself. https://developer.wordpress.org/reference/functions/do_robots/

import { matchesIn } from '../../serving/lines.ts';
import { plainIn, routeProvider, textsOf } from '../../serving/providers.ts';
import type { ServingApp, Setup } from '../../serving/setup.ts';

export async function readServing(app: ServingApp): Promise<Setup> {
  const code = await textsOf(app, /^wp-content\/(?:themes\/[^/]+\/functions|mu-plugins\/[^/]+)\.php$/);
  const filters = matchesIn(code, /\badd_filter\(\s*['"]robots_txt['"]/).map(({ place }) => {
    const text =
      'WordPress makes robots.txt through this filter, if the site has pretty permalinks. That setting is in its database.';
    return { ...routeProvider(app, place, '', []), doubt: { text, place } };
  });
  return { homes: [''], providers: [...(await plainIn(app, '')), ...filters.slice(0, 1)], runsAs: 'open server' };
}
