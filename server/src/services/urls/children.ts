import { entry } from '../../base/collections.ts';
import { UserError } from '../../base/errors.ts';
import { type Chunks, chunksOf } from '../../base/streams.ts';
import { joinUri, nameOfUri, parentUri, parseUrl } from '../../base/uris.ts';
import { shorten } from '../../base/words.ts';
import { decodedPath } from '../../core/matching/url.ts';
import { withoutLogin } from '../../core/site/address.ts';
import type { Files, FolderEntry, Http, HttpOptions } from '../../io/interfaces.ts';
import type { Trail } from './folder-trails.ts';
import { ROOT_TRAIL, trailTo } from './folder-trails.ts';
import { DOWNLOAD_BYTE_LIMIT } from './limits.ts';

export interface Input {
  readonly name: string;
  readonly chunks: Chunks;
}

/** Opens a sitemap that an index lists. Throws a `UserError` with the reason if it cannot. */
export type ChildFinder = (loc: string) => Promise<Input>;

/** An error that the user can fix by allowing `origin`. */
export class OtherOriginError extends UserError {
  readonly origin: string;

  constructor(message: string, origin: string) {
    super(message);
    this.origin = origin;
  }
}

/**
 * Looks for `/a/b.xml` as `a/b.xml`, then as `b.xml`, in the index's folder. It only descends through names that a
 * folder lists, so it cannot leave that folder.
 */
export function childrenBeside(indexUri: string, files: Files): ChildFinder {
  const listings = new Map<string, Promise<Map<string, FolderEntry>>>();
  const listing = (folder: string): Promise<Map<string, FolderEntry>> =>
    entry(listings, folder, async () => new Map((await files.list(folder))?.map((each) => [each.name, each])));
  const opened = new Set([joinUri(parentUri(indexUri), nameOfUri(indexUri))]);

  async function find(segments: readonly string[], loc: string): Promise<string | undefined> {
    let uri = parentUri(indexUri);
    let trail: Trail | undefined = ROOT_TRAIL;
    for (const [at, name] of segments.entries()) {
      const found = (await listing(uri)).get(name);
      if (found?.kind !== (at === segments.length - 1 ? 'file' : 'folder')) return undefined;
      trail = trailTo(found, trail);
      if (!trail) throw new UserError(`${shorten(loc)} is behind a link, which may lead out of the folder.`);
      uri = joinUri(uri, name);
    }
    return uri;
  }

  return async (loc) => {
    const url = parseUrl(loc, 'https://example.com');
    const folders = url?.pathname.split('/').filter(Boolean).map(decodedPath).slice(-16) ?? [];
    const last = folders.pop() ?? '';
    const names = new Set([last + (url?.search ?? ''), last, last.endsWith('.gz') ? last.slice(0, -3) : `${last}.gz`]);
    for (let start = 0; start <= folders.length; start++) {
      for (const name of names) {
        const segments = [...folders.slice(start), name];
        const uri = await find(segments, loc);
        if (!uri) continue;
        if (opened.has(uri)) throw new UserError(`${shorten(loc)} leads to ${name}, which was already read.`);
        opened.add(uri);
        return { name: segments.join('/'), chunks: files.stream(uri) };
      }
    }
    throw new UserError(`${shorten(loc)} was not found beside the index.`);
  };
}

export async function download(url: string, http: Http, options: Omit<HttpOptions, 'limit'>): Promise<Input> {
  const { status, body, location } = await http.get(url, { ...options, limit: DOWNLOAD_BYTE_LIMIT });
  const name = shorten(withoutLogin(url));
  if (status >= 200 && status <= 299) return { name, chunks: chunksOf(body) };
  const origin = parseUrl(location ?? '')?.origin;
  throw origin && options.origins?.has(origin) === false
    ? new OtherOriginError(`${name} redirects to another origin, which was not followed.`, origin)
    : new UserError(`${name} answered with HTTP status ${status}.`);
}

interface WebAccess {
  readonly http: Http;
  readonly signal: AbortSignal | undefined;
  readonly allowedOrigins: readonly string[];
}

/** Fetches from the index's own origin, and from those that the user has allowed. */
export function childrenOnWeb(indexUrl: string, { http, signal, allowedOrigins }: WebAccess): ChildFinder {
  const index = new URL(indexUrl);
  const origins = new Set([index.origin, ...allowedOrigins]);
  const fetched = new Set([index.href]);
  return async (loc) => {
    const url = parseUrl(loc, indexUrl);
    if (!url || !/^https?:$/.test(url.protocol)) throw new UserError(`"${shorten(loc)}" is not a web address.`);
    if (!origins.has(url.origin)) {
      throw new OtherOriginError(`${shorten(loc)} is on another origin, so it was not fetched.`, url.origin);
    }
    if (fetched.has(url.href)) throw new UserError(`${shorten(loc)} was already read.`);
    fetched.add(url.href);
    return download(url.href, http, { signal, origins, namedBy: indexUrl });
  };
}

/** Always fails. It is used for an index that was pasted or piped in, because its sitemaps cannot be located. */
export function noChildren(loc: string): Promise<Input> {
  return Promise.reject(new UserError(`${shorten(loc)} can only be found from an index that is a file or an address.`));
}
