import type { NeedKind } from '../routes/known-url.ts';
import type { StartTag } from './start-tags.ts';

export type ResourceKind = 'style sheet' | 'script' | 'image';

/** An address in a page, as it is written. */
export interface Reference {
  /** Where the tag starts in the page's text. */
  readonly start: number;
  readonly kind: ResourceKind | Exclude<NeedKind, 'asset'> | 'nofollow link' | 'base';
  readonly href: string;
}

export const REFERRING_TAGS = ['a', 'area', 'base', 'img', 'link', 'meta', 'script', 'source', 'video'];

type Address = Omit<Reference, 'start'>;

const SRCSET_LIMIT = 50;
const SCRIPT_TYPE = /^(?:|module|(?:text|application)\/(?:java|ecma)script)$/;
const LINK_KINDS = new Map<string, Reference['kind']>([
  ['stylesheet', 'style sheet'],
  ['modulepreload', 'script'],
  ['canonical', 'canonical'],
  ['icon', 'icon'],
  ['apple-touch-icon', 'icon'],
]);
const PRELOADS = new Map<string, Reference['kind']>([
  ['style', 'style sheet'],
  ['script', 'script'],
]);

/** An address in a srcset may contain commas, but never ends with one. */
function addressesInSrcset(srcset: string): string[] {
  const addresses: string[] = [];
  const candidate = /[^\s,]\S*/g;
  for (let found = candidate.exec(srcset); found; found = candidate.exec(srcset)) {
    const [text] = found;
    addresses.push(text.endsWith(',') ? text.slice(0, -1) : text);
    const next = text.endsWith(',') ? candidate.lastIndex : srcset.indexOf(',', candidate.lastIndex);
    if (next < 0) break;
    candidate.lastIndex = next;
  }
  return addresses;
}

function raw({ attributes }: StartTag, key: string): string {
  return attributes.get(key)?.value.trim() ?? '';
}

function word(tag: StartTag, key: string): string {
  return raw(tag, key).toLowerCase();
}

function reference(kind: Reference['kind'] | undefined, href: string): Address[] {
  return kind && href !== '' ? [{ kind, href }] : [];
}

function linkKind(tag: StartTag): Reference['kind'] | undefined {
  // A print style sheet with `onload` is a common trick to load a normal style sheet late.
  if (word(tag, 'media') === 'print' && !tag.attributes.has('onload')) return undefined;
  const types = word(tag, 'rel').split(/\s+/);
  // A browser does not need an alternate style sheet to show the page.
  if (types.includes('alternate')) return undefined;
  const kind = types.map((type) => LINK_KINDS.get(type)).find((each) => each !== undefined);
  return kind ?? (types.includes('preload') ? PRELOADS.get(word(tag, 'as')) : undefined);
}

function isInvisible(tag: StartTag): boolean {
  const isPixel = ['width', 'height'].some((side) => /^[01](?:px)?$/.test(word(tag, side)));
  return (
    isPixel ||
    tag.attributes.has('hidden') ||
    /display:\s*none|(?:^|[;\s])(?:width|height):\s*[01]px/.test(word(tag, 'style'))
  );
}

function metaReferences(tag: StartTag): Address[] {
  const content = raw(tag, 'content');
  // Only a delay under ten seconds counts as a redirect. With a longer one, a visitor has time to read the page itself.
  if (word(tag, 'http-equiv') === 'refresh')
    return reference('redirect', /^\d(?:\.\d*)?\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]*)/i.exec(content)?.[1] ?? '');
  const image = /^(og:image|twitter:image)(?::(?:url|secure_url|src))?$/.exec(
    word(tag, 'property') || word(tag, 'name'),
  );
  return reference(image?.[1] as Reference['kind'] | undefined, content);
}

/** Leaves out what crawlers do not need: tracking pixels, print styles, and fallbacks for browsers without scripts. */
export function referencesIn(tag: StartTag): Address[] {
  const { name } = tag;
  if (name === 'a' || name === 'area')
    return reference(word(tag, 'rel').includes('nofollow') ? 'nofollow link' : 'link', raw(tag, 'href'));
  if (name === 'base') return reference('base', raw(tag, 'href'));
  if (tag.isInNoscript) return [];
  if (name === 'meta') return metaReferences(tag);
  if (name === 'link') return reference(linkKind(tag), raw(tag, 'href'));
  if (name === 'script') {
    return SCRIPT_TYPE.test(word(tag, 'type')) && !tag.attributes.has('nomodule')
      ? reference('script', raw(tag, 'src'))
      : [];
  }
  if (isInvisible(tag)) return [];
  const addresses = [
    raw(tag, name === 'img' ? 'src' : 'poster'),
    ...addressesInSrcset(raw(tag, 'srcset')).slice(0, SRCSET_LIMIT),
  ];
  return addresses.flatMap((href) => reference('image', href));
}

/** The kinds of reference that a crawler must be able to fetch to make full use of the page, with the need for each. */
export const NEED_OF_REFERENCE: Readonly<Partial<Record<Reference['kind'], NeedKind>>> = {
  'style sheet': 'asset',
  script: 'asset',
  'og:image': 'og:image',
  'twitter:image': 'twitter:image',
  icon: 'icon',
  canonical: 'canonical',
  redirect: 'redirect',
  link: 'link',
};

/** Analytics scripts and tracking pixels. Sites block them on purpose, and they do not affect how a page looks. */
const NOT_RENDERED =
  /^\/(?:cdn-cgi|_vercel)\/(?!image)|\/(?:matomo|piwik|gtm|gtag|analytics|plausible|umami|pixel|beacon|track(?:ing|er)?|counter|spacer|1x1)(?:\.min)?(?:\.(?:js|php|gif|png))?(?:\?|$)/i;

export function isNotRendered(path: string): boolean {
  return NOT_RENDERED.test(path);
}
