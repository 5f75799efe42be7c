import type { KnownUrl, UrlKind } from './known-url.ts';
import { escapedPath } from './known-url.ts';

// Turns a framework's route into the URLs that it serves.

const PARAMETER = /(\[(?:\.\.\.)?[^[\]/]+\])/;
const OPTIONAL_SEGMENT = /^\[(\[[^[\]]+\])\]$/;
const LOCALE_PARAMETER = /^\[(?:locales?|langs?|language|lng|lc|i18n|country|countryCode|market)\]$/i;
/** Each optional segment doubles the forms of a route. */
const MOST_FORMS = 16;

export interface Route {
  /**
   * The route's path. Parameters are written as `[id]`, as `[...rest]` for several segments, or as `[[id]]` if
   * optional.
   */
  readonly template: string;
  readonly kind: UrlKind;
  readonly source: string;
  /** The language that the template starts with, if it is written literally. */
  readonly locale?: string;
  /** Set only if this route differs from the other routes. */
  readonly hasTrailingSlash?: boolean;
}

export interface Routing {
  readonly base: string;
  readonly hasTrailingSlash: boolean;
  /** The values of a language parameter. An empty string means URLs without that segment. */
  readonly locales?: readonly string[];
}

/** True if the route's first segment is a parameter for the language. */
export function isLocalized({ template }: Route): boolean {
  return LOCALE_PARAMETER.test(template.split('/').find(Boolean) ?? '');
}

function formsOf(segments: readonly string[]): string[][] {
  let forms: string[][] = [[]];
  for (const segment of segments) {
    const required = OPTIONAL_SEGMENT.exec(segment)?.[1];
    const longer = forms.map((form) => [...form, required ?? segment]);
    forms = required && forms.length < MOST_FORMS ? [...forms, ...longer] : longer;
  }
  return forms;
}

function pathOfLabel(label: string): string {
  if (!label.includes('[')) return escapedPath(label);
  // Each piece is escaped with a letter in front, so that the URL parser cannot read it as a dot segment.
  const piece = (text: string, at: number): string =>
    at % 2 === 0 ? escapedPath(`/x${text}`).slice(2) : text.startsWith('[...') ? '**' : '*';
  return label.split(PARAMETER).map(piece).join('');
}

export function urlsOf(route: Route, { base, locales, ...routing }: Routing): KnownUrl[] {
  const { template, kind, source, hasTrailingSlash = routing.hasTrailingSlash && kind === 'page' } = route;
  return formsOf(template.split('/').filter(Boolean)).flatMap((segments) => {
    const [first = '', ...rest] = segments;
    const hasLocale = LOCALE_PARAMETER.test(first);
    const starts = hasLocale && locales?.length ? locales : [first];
    return starts.map((start) => {
      const joined = `${base}/${[start, ...rest].filter(Boolean).join('/')}`.replace(/\/$/, '');
      const label = joined === '' || hasTrailingSlash ? `${joined}/` : joined;
      const locale = (!hasLocale ? route.locale : LOCALE_PARAMETER.test(start) ? '*' : start) || undefined;
      return { path: pathOfLabel(label), label, kind, source, locale };
    });
  });
}
