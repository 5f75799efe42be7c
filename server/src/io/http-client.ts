import type { LookupFunction } from 'node:net';
import type { Readable } from 'node:stream';
import { pipeline, type Transform } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import zlib from 'node:zlib';
import { Agent, type Dispatcher, errors, ProxyAgent, request } from 'undici';
import { version } from '../../../package.json';
import { entry } from '../base/collections.ts';
import { messageOf, UserError } from '../base/errors.ts';
import { readAll } from '../base/streams.ts';
import { isWebUrl, parseUrl } from '../base/uris.ts';
import { count, shorten } from '../base/words.ts';
import { AddressBook, type Resolver, systemResolver } from './http-addresses.ts';
import { credentialsOf, proxyFor } from './http-proxy.ts';
import type { Http, HttpOptions, HttpResponse, NetworkSettings } from './interfaces.ts';
import { cannot, errorCode } from './system-error.ts';

const TIMEOUT_SECONDS = 20;
const REDIRECT_LIMIT = 10;
const LONGEST_WAIT_MS = 10_000;
const REDIRECTS = [301, 302, 303, 307, 308];
const HEADERS = {
  'user-agent': `Robotsmith/${version} (robots.txt checker)`,
  accept: 'text/html, text/plain, application/xml, */*',
  'accept-encoding': 'gzip, br',
};
const DECODERS = new Map<string, () => Transform>([
  ['gzip', zlib.createGunzip],
  ['x-gzip', zlib.createGunzip],
  ['deflate', zlib.createInflate],
  ['br', zlib.createBrotliDecompress],
]);
const CAUSES: Readonly<Record<string, string>> = {
  ENOTFOUND: 'no such host',
  EAI_AGAIN: 'its name could not be looked up',
  ECONNREFUSED: 'connection refused',
  ECONNRESET: 'the connection was closed early',
  UND_ERR_SOCKET: 'the connection was closed early',
  UND_ERR_RES_CONTENT_LENGTH_MISMATCH: 'the connection was closed early',
  ERR_SSL_WRONG_VERSION_NUMBER: 'it does not speak HTTPS',
  EPROTO: 'it does not speak HTTPS',
  Z_DATA_ERROR: 'its compressed answer is damaged',
  Z_BUF_ERROR: 'its compressed answer is incomplete',
};

type Answer = Pick<HttpResponse, 'status' | 'headers' | 'body'>;

/** Returns how many milliseconds a 429 or 503 response asks the client to wait. */
function waitAskedBy({ status, headers }: Answer): number | undefined {
  const value = headers.get('retry-after')?.[0];
  if (value === undefined || (status !== 429 && status !== 503)) return undefined;
  return /^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
}

function redirectTarget({ status, headers }: Answer, from: URL): URL | undefined {
  // Node reads headers as Latin-1, and servers send UTF-8.
  const location = Buffer.from(headers.get('location')?.[0] ?? '', 'latin1').toString();
  return REDIRECTS.includes(status) && location ? parseUrl(location, from) : undefined;
}

async function bodyOf(
  { status, headers }: Omit<Answer, 'body'>,
  body: Readable,
  { limit, wantsType, wantsNotFound }: HttpOptions,
): Promise<Uint8Array> {
  const isExtra = status === 404 && wantsNotFound;
  if (status < 200 || (status > 299 && !isExtra) || wantsType?.(headers.get('content-type')?.[0] ?? '') === false) {
    body.on('error', () => {}).destroy();
    return new Uint8Array();
  }
  const decoder = DECODERS.get(headers.get('content-encoding')?.[0]?.toLowerCase() ?? '');
  // `readAll` receives any error from the stream, so the callback has nothing to do.
  const bytes = readAll(decoder ? pipeline(body, decoder(), () => {}) : body, limit, 'its answer');
  return isExtra ? bytes.catch(() => new Uint8Array()) : bytes;
}

/**
 * Retries once if a reused connection fails. A server may close an idle connection just as it is reused, and that does
 * not mean that the request is at fault.
 */
function requestAfresh(url: URL, options: Parameters<typeof request>[1]): Promise<Dispatcher.ResponseData<unknown>> {
  return request(url, options).catch((error: unknown) => {
    if (error instanceof errors.SocketError && error.socket?.bytesRead) return request(url, options);
    throw error;
  });
}

function proxyFailure(error: unknown): unknown {
  const status = /^Proxy.*\((\d+)\)/.exec(messageOf(error))?.[1];
  if (status) return new UserError(`the proxy answered ${status}`);
  return errorCode(error) === 'ECONNREFUSED' ? new UserError(`the proxy failed: ${messageOf(error)}`) : error;
}

/** Use one client for each task: it keeps connections, addresses and credentials for its whole lifetime. */
export class HttpClient implements Http {
  private readonly settings: NetworkSettings;
  private readonly addresses: AddressBook;
  /** Keyed by the proxy's address, or by an empty string for a direct connection. */
  private readonly dispatchers = new Map<string, Dispatcher>();
  private readonly credentials = new Map<string, string>();
  private readonly quietUntil = new Map<string, number>();

  constructor(settings: NetworkSettings, resolver: Resolver = systemResolver) {
    this.settings = settings;
    this.addresses = new AddressBook(resolver);
  }

  async get(text: string, options: HttpOptions): Promise<HttpResponse> {
    if (!isWebUrl(text) || !parseUrl(text)) throw new UserError(`"${shorten(text)}" is not a web address.`);
    const url = new URL(text);
    const credentials = options.namedBy ? undefined : credentialsOf(url);
    if (credentials) this.credentials.set(url.origin, credentials);
    try {
      return await this.follow(url, options);
    } catch (error) {
      options.signal?.throwIfAborted();
      const cause = CAUSES[errorCode(error) ?? ''] ?? (error instanceof UserError ? error.message : undefined);
      const action = `fetch ${shorten(url.href)}`;
      throw cannot(action, cause ? new Error(cause.replace(/\.$/, '')) : error);
    }
  }

  private async follow(first: URL, options: HttpOptions): Promise<HttpResponse> {
    const redirects: string[] = [];
    let from = options.namedBy ? new URL(options.namedBy) : first;
    for (let url = first; ; ) {
      Object.assign(url, { username: '', password: '', hash: '' });
      await this.refuseIfInward(from, url);
      const answer = await this.exchangePatiently(url, options);
      const next = redirectTarget(answer, url);
      const mayFollow = next && isWebUrl(next.href) && options.origins?.has(next.origin) !== false;
      if (!mayFollow || redirects.length === REDIRECT_LIMIT) {
        return { ...answer, url: url.href, redirects, location: next?.href };
      }
      redirects.push(url.href);
      [from, url] = [url, next];
    }
  }

  private async refuseIfInward(from: URL, to: URL): Promise<void> {
    if (from.hostname === to.hostname || !(await this.addresses.isPublic(from))) return;
    if (!(await this.addresses.isPublic(to))) {
      throw new UserError(`a public site must not lead to ${to.host}, which is a private address`);
    }
  }

  /** Retries once if Retry-After asks for a short wait. Other requests to the same origin wait too. */
  private async exchangePatiently(url: URL, options: HttpOptions, mayRetry = true): Promise<Answer> {
    const quiet = (this.quietUntil.get(url.origin) ?? 0) - Date.now();
    if (quiet > LONGEST_WAIT_MS) {
      throw new UserError(`the site asked for a pause of ${count(Math.ceil(quiet / 1000), 'second')}`);
    }
    if (quiet > 0) await sleep(quiet, undefined, { signal: options.signal });
    const answer = await this.exchange(url, options);
    const wait = waitAskedBy(answer) ?? Number.NaN;
    if (wait > 0) this.quietUntil.set(url.origin, Date.now() + wait);
    return mayRetry && wait <= LONGEST_WAIT_MS ? this.exchangePatiently(url, options, false) : answer;
  }

  private async exchange(url: URL, options: HttpOptions): Promise<Answer> {
    const seconds = this.settings.timeoutSeconds ?? TIMEOUT_SECONDS;
    const timeout = AbortSignal.timeout(seconds * 1000);
    const signal = options.signal ? AbortSignal.any([options.signal, timeout]) : timeout;
    const authorization = this.credentials.get(url.origin);
    const proxy = proxyFor(url, this.settings);
    const dispatcher = entry(this.dispatchers, proxy?.href ?? '', () => this.dispatcherFor(proxy));
    try {
      const response = await requestAfresh(url, { dispatcher, signal, headers: { ...HEADERS, authorization } });
      const headers = new Map(Object.entries(response.headers).map(([name, value = []]) => [name, [value].flat()]));
      const head = { status: response.statusCode, headers };
      return { ...head, body: await bodyOf(head, response.body, options) };
    } catch (error) {
      if (timeout.aborted) throw new UserError(`no full answer within ${count(seconds, 'second')}`);
      throw proxy ? proxyFailure(error) : error;
    }
  }

  private dispatcherFor(proxy: URL | undefined): Dispatcher {
    const limits = { maxHeaderSize: 262_144, connectTimeout: 0 };
    if (proxy) return new ProxyAgent({ ...limits, uri: proxy.origin, token: credentialsOf(proxy), proxyTunnel: false });
    const lookup: LookupFunction = (name, { all }, done) => {
      this.addresses.addressesOf(new URL(`http://${name}`)).then(
        (found) => done(null, all ? found : (found[0]?.address ?? ''), found[0]?.family),
        (error) => done(error, []),
      );
    };
    return new Agent({ ...limits, connect: { lookup, timeout: 0 } });
  }
}
