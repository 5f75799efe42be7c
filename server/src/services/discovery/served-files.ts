import { UserError } from '../../base/errors.ts';
import { detached } from '../../base/streams.ts';
import { isWebUrl } from '../../base/uris.ts';
import { LEISURELY, pacer } from '../../base/work.ts';
import type { TestUrl } from '../../core/matching/url.ts';
import { readUrl } from '../../core/matching/url.ts';
import { dataIn, listOf, recordOf } from '../../core/project/data.ts';
import { asFarAsKnown } from '../../core/project/fact.ts';
import type { ProjectTree, TreeFile } from '../../core/project/tree.ts';
import type { KnownUrl, Need } from '../../core/routes/known-url.ts';
import { listedRedirects, redirectNeeds } from '../../core/routes/route-reader.ts';
import type { Files } from '../../io/interfaces.ts';
import { Origins, readSitemap } from '../urls/index.ts';

const SITEMAP_URL_LIMIT = 200_000;

export function isSitemap({ kind, path }: KnownUrl): boolean {
  return kind === 'file' && /sitemap.*\.xml(?:\.gz)?$|\/sitemap\.txt$/i.test(path);
}

/** Returns the URLs in the project's own sitemaps. Only those with the most common origin, the site's own, are kept. */
export async function listedUrls(
  sitemaps: readonly KnownUrl[],
  files: Files,
  signal: AbortSignal | undefined,
): Promise<TestUrl[]> {
  const urls: TestUrl[] = [];
  const pause = signal && pacer(signal, LEISURELY);
  for (const { source = '', label } of sitemaps) {
    try {
      for await (const { kind, entries } of readSitemap(files.stream(source), label)) {
        if (kind !== 'urls' || urls.length > SITEMAP_URL_LIMIT) break;
        for (const { loc } of entries) {
          const url = isWebUrl(loc) && !/\{[{%]/.test(loc) ? readUrl(detached(loc)) : undefined;
          if (url) urls.push(url);
        }
        await pause?.();
      }
    } catch (error) {
      // A sitemap that cannot be read is skipped here. An audit reports it.
      if (!(error instanceof UserError)) throw error;
    }
  }
  const origins = new Origins();
  origins.add(urls);
  const [own] = origins.list();
  return urls.filter(({ origin }) => origin === own);
}

/** The redirects of Netlify, Cloudflare Pages and Vercel. */
export async function hostRedirects(tree: ProjectTree, served: string | undefined): Promise<Need[]> {
  const folders = [...new Set(['', served ?? ''])];
  const configs = await Promise.all(
    folders.map((folder) => tree.filesIn(folder, /^(?:_redirects|vercel\.json|netlify\.toml)$/)),
  );
  const needsIn = (text: string, file: TreeFile): Need[] => {
    const { path } = file;
    const redirects = (): unknown => asFarAsKnown(dataIn(text, file))?.redirects;
    if (path === 'vercel.json') return listedRedirects(redirects());
    if (path === 'netlify.toml') {
      const rules = listOf(redirects()).map(recordOf);
      return rules.flatMap(({ from, to, status = 301, conditions }) =>
        /^30\d$/.test(String(status)) && !conditions ? redirectNeeds(from, to) : [],
      );
    }
    const lines = [...text.matchAll(/^[ \t]*(\/\S*)[ \t]+(\S+)(?:[ \t]+30\d!?)?[ \t]*$/gm)];
    return lines.flatMap(([, from, to]) => redirectNeeds(from, to));
  };
  return (await tree.read(configs.flat(), needsIn)).flat();
}
