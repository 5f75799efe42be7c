import { UNREAD_GENERATOR_FILES, unreadKindOf } from '../syntax/unread-generators.ts';
import { pathIn } from './lines.ts';
import { changed, plainIn, provider, textsOf } from './providers.ts';
import type { ServingApp, Setup } from './setup.ts';

/** A folder with no framework is a site if it has a home page. Anything else is up to its server. */
export async function readPlainSite(app: ServingApp): Promise<Setup> {
  const hasHome = (await app.tree.filesIn('', /^index\.(?:html?|php)$/)).length > 0;
  const text =
    "It lies beside the site's home page, so it is served if this folder is published at the root of a host.";
  const doubt = { text: 'Robotsmith knows no framework here, so it cannot tell which folder is published.' };
  const files = (await plainIn(app, '')).map((each) => ({ ...each, why: { ...each.why, text } }));
  const routes = (await textsOf(app, UNREAD_GENERATOR_FILES)).flatMap(({ uri, text: code }) => {
    const kind = unreadKindOf(uri, code);
    const reason = { text: `${pathIn(app, uri)} makes a robots.txt with ${kind}, which Robotsmith cannot read.` };
    return kind ? provider(uri, reason.text, undefined, { doubt: reason, isUnread: true }) : [];
  });
  return {
    homes: [''],
    providers: [...changed(files, hasHome ? {} : { doubt }), ...routes],
    runsAs: hasHome ? 'files' : 'open server',
  };
}
