// The web server tries the public folder before it hands a request to Laravel.

import { matchesIn } from '../../serving/lines.ts';
import { plainIn, routeProvider } from '../../serving/providers.ts';
import type { ServingApp, Setup } from '../../serving/setup.ts';

const ROUTE = /(?<=^([ \t]*))Route::(?:get|any|view)\(\s*['"]\/?robots\.txt['"]/m;

export async function readServing(app: ServingApp): Promise<Setup> {
  const routes = matchesIn(await app.fileAt('routes/web.php'), ROUTE).map(({ place, groups: [indent] }) => ({
    ...routeProvider(app, place, '', []),
    doubt: indent
      ? { text: 'The route for robots.txt lies in a group, which may change its address.', place }
      : undefined,
  }));
  return {
    homes: ['public'],
    providers: [...(await plainIn(app, 'public')), ...routes.slice(0, 1)],
    runsAs: 'open server',
  };
}
