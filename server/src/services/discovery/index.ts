import { nameOfUri } from '../../base/uris.ts';
import { formatNumber } from '../../base/words.ts';
import { FILE_LIMIT, TooManyFiles } from '../../core/project/tree-limits.ts';
import { KnownSite, UNKNOWN_SITE } from '../../core/routes/known-site.ts';
import { homeOf } from './locate.ts';
import type { SiteRequest } from './read-site.ts';

// Finds the URLs of the site that a robots.txt belongs to, from the project's files. Nothing is built or run.

/** Returns a site with no URLs if the file does not belong to a project that can be read. */
export async function findSite(robotsUri: string, request: SiteRequest): Promise<KnownSite> {
  const home = await homeOf(robotsUri, request.files);
  if (!home) return UNKNOWN_SITE;
  // This is imported on demand, because the readers load their parsers, which would slow down start-up.
  const { readApplication } = await import('./read-site.ts');
  try {
    return await readApplication(home, request);
  } catch (error) {
    if (!(error instanceof TooManyFiles)) throw error;
    const refusal = `The rules were not compared with the project's pages, because ${nameOfUri(home.root)} has more than the limit of ${formatNumber(FILE_LIMIT)} files. Folders that git ignores do not count.`;
    return new KnownSite({ urls: [], refusal });
  }
}
