// https://learn.microsoft.com/aspnet/core/fundamentals/static-files

import { matchesIn } from '../../serving/lines.ts';
import { changed, plainIn, routeProvider, textsOf } from '../../serving/providers.ts';
import type { ServingApp, Setup } from '../../serving/setup.ts';

export async function readServing(app: ServingApp): Promise<Setup> {
  const code = await textsOf(
    app,
    /^(?:[^/]+\/){0,2}[^/]*(?:Program|Startup|Extensions|Robots|Seo|Sitemap|Home)[^/]*\.[cf]s$/i,
  );
  const [call] = matchesIn(code, /\.(?:UseStaticFiles|MapStaticAssets|UseFileServer)\(|\bWebAssemblyHostBuilder\b/);
  const [moved] = matchesIn(code, /\bWebRootPath\s*=(?!=)|\.UseWebRoot\(/);
  const doubt = moved
    ? { text: 'The code names another folder than wwwroot/ for static files.', place: moved.place }
    : call
      ? undefined
      : {
          text: 'Robotsmith found no call to UseStaticFiles or MapStaticAssets, without which wwwroot/ is not served.',
        };
  const routes = matchesIn(code, /\b(?:MapGet|Route|HttpGet)\(\s*"~?\/?robots\.txt"/).map(({ place }) =>
    routeProvider(app, place, '', []),
  );
  return {
    homes: ['wwwroot'],
    providers: [...changed(await plainIn(app, 'wwwroot', call?.place), doubt ? { doubt } : {}), ...routes.slice(0, 1)],
    clash: { served: 'unknown', text: 'Which of them is served depends on the order of the middleware.' },
    runsAs: 'open server',
  };
}
