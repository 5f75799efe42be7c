// What a middleware gets from a crawler, and what it can answer.

import { Text } from '../../code/text.ts';
import { type Callable, Dict, List, plain, textOf, Unknown, unknownIn, type Value } from '../../code/values.ts';
import { optionAt } from '../../generators/options.ts';

/** Stands for the site's own address, which the project does not know. */
const HOST = 'unknown-host.invalid';
/** The headers that a crawler's request has, or that a host adds to it. */
const SENT_HEADER = /^(?:host|user-agent|accept(?:-encoding)?|from|x-(?:forwarded|real|vercel)-.*|cf-.*)$/i;

/** Unknown code that gets such an object is taken to read it only. */
export function fixed(name: string, values: Readonly<Record<string, Value>> = {}): Dict {
  const others = (key: string): Value => Object.assign(new Unknown(`${name}.${key}`), { spares: 'all' as const });
  return Object.assign(new Dict(values), { others, isFixed: true });
}

function nextUrl(pathname: Value): Dict {
  const none = Text.of('');
  const searchParams = fixed('searchParams', { get: () => null, has: () => false, toString: () => none, size: 0 });
  const url = fixed('nextUrl', {
    pathname,
    search: none,
    basePath: none,
    searchParams,
    origin: Text.of(`https://${HOST}`),
  });
  url.text = Text.join([`https://${HOST}`, textOf(pathname)]);
  url.set('href', url.text);
  url.set('clone', () => nextUrl(url.get('pathname')));
  return url;
}

export function crawlerRequest(path: string): Dict {
  const header: Callable = (name) =>
    unknownIn(name) || SENT_HEADER.test(textOf(name).value) ? new Unknown(`the header ${textOf(name).value}`) : null;
  return fixed('request', {
    method: Text.of('GET'),
    url: Text.of(`https://${HOST}${path}`),
    nextUrl: nextUrl(Text.of(path)),
    headers: fixed('headers', { get: header }),
    cookies: fixed('cookies', { get: () => undefined, has: () => false, getAll: () => new List([]), size: 0 }),
  });
}

export interface Reaction {
  readonly kind: 'pass' | 'redirect' | 'rewrite' | 'unknown';
  /** The path that the request is sent to, if it is known. */
  readonly to?: string;
}

export function responseThat(kind: Reaction['kind'], to?: Value): Dict {
  const path = to instanceof Dict ? to.get('pathname') : to;
  return fixed('response', {
    reaction: new Dict({ kind: Text.of(kind), path }),
    headers: fixed('headers'),
    cookies: fixed('cookies'),
  });
}

export function nextResponse(): Dict {
  return fixed('NextResponse', {
    next: () => responseThat('pass'),
    redirect: (to) => responseThat('redirect', to),
    rewrite: (to) => responseThat('rewrite', to),
  });
}

/** `path` is the one that was asked for. A redirect that keeps it only changes the host or the scheme. */
export function reactionOf(answer: Value, path: string): Reaction {
  if (answer === undefined || answer === null) return { kind: 'pass' };
  if (answer instanceof Unknown) return { kind: answer.name === 'Response.redirect()' ? 'redirect' : 'unknown' };
  const [kind, given] = [plain(optionAt(answer, 'reaction.kind')), optionAt(answer, 'reaction.path')];
  const to = given instanceof Text && given.isKnown ? given.value.replace(/^https?:\/\/[^/]*/, '') : undefined;
  if (kind === 'pass' || to === path) return { kind: 'pass' };
  const isKnown = (kind === 'redirect' || kind === 'rewrite') && !to?.includes(HOST);
  return isKnown ? { kind, to } : { kind: 'unknown' };
}
