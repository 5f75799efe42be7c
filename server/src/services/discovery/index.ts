// Finds the URLs of an application's site, from its files. Nothing is built or run.

import { nameOfUri } from '../../base/uris.ts';
import { formatNumber } from '../../base/words.ts';
import { FactUnknown } from '../../core/project/fact.ts';
import { FILE_LIMIT, TooManyFiles } from '../../core/project/tree-limits.ts';
import { KnownSite } from '../../core/routes/known-site.ts';
import type { SiteRequest } from './request.ts';

export function unreadSite(reason: string, advice: string): KnownSite {
  return new KnownSite({
    urls: [],
    doubt: `The rules were not compared with the project's pages, because ${reason}. ${advice}`,
  });
}

/** `doubt` is set on a second try, which assumes that the unknown variables are not set. */
export async function findSite(request: SiteRequest, doubt?: string): Promise<KnownSite> {
  // This is imported on demand, because it loads parsers, which would slow down start-up.
  const { readSite } = await import('./read-site.ts');
  const { app, inPlainBuild } = request;
  try {
    return new KnownSite({ ...(await readSite(request)), doubt });
  } catch (error) {
    if (error instanceof TooManyFiles) {
      const reason = `${nameOfUri(app.tree.root)} has more than the limit of ${formatNumber(FILE_LIMIT)} files`;
      return unreadSite(reason, 'Folders that git ignores do not count.');
    }
    if (!(error instanceof FactUnknown)) throw error;
    if (!inPlainBuild) return unreadSite(error.message, 'An audit of the built site finds the pages too.');
    const assumed = `The pages may have other URLs in production, because ${error.message}. Robotsmith took that variable as not set. Give its value under "env" in robotsmith.json.`;
    return findSite({ ...request, app: inPlainBuild, inPlainBuild: undefined }, assumed);
  }
}
