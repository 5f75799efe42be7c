import { shorten } from '../../../base/words.ts';
import { parsePattern } from '../../../core/matching/pattern.ts';
import { decodedPath } from '../../../core/matching/url.ts';

/** Returns the pattern in a form that all its usual spellings share, with a first slash and no needless star. */
export function plainPattern(pattern: string): string {
  const rooted = pattern.startsWith('*') && !pattern.startsWith('*/') ? `/${pattern}` : pattern;
  return rooted.replace(/\*+/g, '*').replace(/(?<=.)\*\$?$/, '');
}

/** Describes the URLs of a pattern in words, such as "everything in /admin/". */
export function inWords(pattern: string): string {
  const { literals, anchored } = parsePattern(plainPattern(pattern));
  const [start = '', ...rest] = literals.map((literal) => shorten(decodedPath(literal), 60));
  if (rest.length === 0) {
    if (anchored) return start === '/' ? 'the home page' : `the page ${start}`;
    if (start === '/') return 'the whole site';
    return start.endsWith('/') ? `everything in ${start}` : `addresses that start with ${start}`;
  }
  if (rest.join('') === '?' && start.length <= 1 && !anchored) return 'addresses with any parameter';
  const inner = anchored ? rest.slice(0, -1) : rest;
  const parts = [
    ...(start.length > 1 ? [`start with ${start}`] : []),
    ...(inner.length > 0 ? [`contain ${inner.join(', then ')}`] : []),
    ...(anchored ? [`end in ${rest.at(-1)}`] : []),
  ];
  // A pattern with a star between its first two slashes does not match at the top, so the words must not either.
  const isDeeper = start === '/' && rest[0]?.startsWith('/');
  return `addresses that ${parts.join(' and ')}${isDeeper ? ' below a folder' : ''}`;
}

/**
 * If the pattern is for a parameter in first place, returns its words for any place, and the patterns that could cover
 * the other places.
 */
export function asParameter(pattern: string): { words: string; twins: string[] } | undefined {
  const [, start, name] = /^([^*?]*)\*\?([^*?&=]+)=$/.exec(pattern) ?? [];
  if (start === undefined) return undefined;
  const where = start.length > 1 ? ` that start with ${shorten(decodedPath(start), 60)},` : '';
  const words = `addresses${where} with the parameter ${shorten(decodedPath(name ?? ''), 60)}`;
  return { words, twins: [`${start}*&${name}=`, `${start}*?*&${name}=`] };
}
