import { routeProvider } from '../../serving/providers.ts';
// ActionDispatch::Static answers before the router, and so does a web server in front of Rails.

import { matchesIn } from '../../serving/lines.ts';
import { filesNamed, plainIn, textsOf } from '../../serving/providers.ts';
import type { ServingApp, Setup } from '../../serving/setup.ts';

/** A route that is indented further lies in a scope, a namespace or a constraint. */
const ROUTE = /^([ \t]*)(?:get|match)\s*\(?\s*["']\/?robots(?:\.txt|\.:format|\(\.:format\))?["'].*/m;

export async function readServing(app: ServingApp): Promise<Setup> {
  const views = await filesNamed(app, /^app\/views\/(?:.*\/robots[^/]*|robots[^/]*\/[^/]+)\.erb$/);
  const routes = matchesIn(await textsOf(app, /^config\/routes(?:\/.*)?\.rb$/), ROUTE).map(
    ({ place, groups: [indent = ''] }) => {
      const [view, other] = views;
      const doubt =
        indent.length > 2
          ? { text: 'The route for robots.txt lies in a block, which may change its address.', place }
          : undefined;
      const route = { ...routeProvider(app, place, '', []), doubt };
      return view && !other ? { ...route, uri: view.uri, isUnread: false } : route;
    },
  );
  return {
    homes: ['public'],
    providers: [...(await plainIn(app, 'public')), ...routes.slice(0, 1)],
    runsAs: 'open server',
  };
}
