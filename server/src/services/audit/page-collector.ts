import { TextDocument } from 'vscode-languageserver-textdocument';
import { entry } from '../../base/collections.ts';
import { isWebUrl } from '../../base/uris.ts';
import { placeOf } from '../../core/code/places.ts';
import type { Directive } from '../../core/pages/directives.ts';
import type { Page } from '../../core/pages/page.ts';
import { tagsOf } from '../../core/pages/page.ts';
import type { Reference } from '../../core/pages/references.ts';
import { isNotRendered, NEED_OF_REFERENCE } from '../../core/pages/references.ts';
import { HEADERS_UNREAD } from '../../core/pages/site-page.ts';
import { ABSENT, knownFact, unknownFact } from '../../core/project/fact.ts';
import type { Need } from '../../core/routes/known-url.ts';
import type { Gaps } from '../../core/site/gaps.ts';
import { type SiteAddresses, webUrl } from '../../core/site/site-addresses.ts';
import type { PageFault, Resource, SurveyedPage } from '../../core/site/survey.ts';
import type { Range } from '../../core/syntax/edits.ts';
import { START_OF_FILE } from '../../core/syntax/edits.ts';
import type { Span } from '../../core/syntax/fields.ts';

const FAULT_LIMIT = 200;
/** This limit applies separately to one page's links and to the files that the page loads. */
const REFERENCE_LIMIT = 10_000;
const ADDRESS_LIMIT = 4096;
const PATHS_REMEMBERED = 50_000;
const UNASKED = unknownFact(HEADERS_UNREAD);
const IN_HEAD: readonly Reference['kind'][] = ['og:image', 'twitter:image', 'icon', 'canonical', 'redirect'];
const LEADING_ON: readonly Reference['kind'][] = ['link', 'nofollow link', 'canonical', 'redirect'];

/** A link from a page to another on the site. */
export interface Link {
  readonly path: string;
  readonly kind: Reference['kind'];
}

/** Keeps only what an audit needs from each page, so that the page's text can be freed. */
export class PageCollector {
  readonly pages: SurveyedPage[] = [];
  /** The paths that pages link to. */
  readonly linked = new Set<string>();
  readonly faults = new Map<string, PageFault>();
  private readonly addresses: SiteAddresses;
  private readonly gaps: Gaps;
  private readonly directiveLists = new Map<string, readonly Directive[]>();
  private readonly resources = new Map<string, Resource>();
  /** Caches resolved paths, because most addresses appear on every page. An empty string means an off-site address. */
  private readonly paths = new Map<string, string>();

  constructor(addresses: SiteAddresses, gaps: Gaps) {
    this.addresses = addresses;
    this.gaps = gaps;
  }

  add(read: Page, place: Pick<SurveyedPage, 'path' | 'source' | 'isErrorPage'>): { page: SurveyedPage; links: Link[] } {
    const { links, resources, needs } = this.follow(read, place);
    const tags = tagsOf(read, place.source, (list) => this.shared(list));
    const inHeaders = read.directives.filter(({ from }) => from === 'header');
    const noHeaders = isWebUrl(place.source) ? ABSENT : UNASKED;
    const headers =
      inHeaders.length > 0 ? knownFact(this.shared(inHeaders), { uri: place.source, range: START_OF_FILE }) : noHeaders;
    const page = { ...place, tags, headers, resources, needs };
    this.pages.push(page);
    for (const problem of read.problems) {
      // Conflicts on an error page are not reported, because frameworks add their own noindex to the site's usual tag.
      if (problem.level === 'hint' || (page.isErrorPage && problem.rival)) continue;
      const message = problem.from === 'header' ? `X-Robots-Tag: ${problem.message}` : problem.message;
      if (!this.faults.has(message) && this.faults.size === FAULT_LIMIT) continue;
      const { pages } = entry(this.faults, message, () => ({
        level: problem.level,
        message,
        ...(problem.from === 'tag' ? locate(read.html, problem) : { range: START_OF_FILE, lineText: undefined }),
        pages: [],
      }));
      if (pages.at(-1) !== page) pages.push(page);
    }
    return { page, links };
  }

  private shared(directives: readonly Directive[]): readonly Directive[] {
    const key = JSON.stringify(directives.map(({ from, addressee, text }) => [from, addressee, text]));
    // Copy the strings: a substring keeps the whole page in memory, and there may be gigabytes of pages.
    const copy = ({ value, ...rest }: Directive): Directive => ({ ...structuredClone(rest), value });
    return entry(this.directiveLists, key, () => directives.map(copy));
  }

  private follow(
    { references, html }: Page,
    { path: pagePath, source }: Pick<SurveyedPage, 'path' | 'source'>,
  ): Pick<SurveyedPage, 'resources' | 'needs'> & { links: Link[] } {
    const pageUrl = this.addresses.baseFor(pagePath);
    const base = webUrl(references.find(({ kind }) => kind === 'base')?.href ?? '', pageUrl) ?? new URL(pageUrl);
    const { href: whole, origin, pathname } = base;
    const folder = origin + pathname.slice(0, pathname.lastIndexOf('/'));
    const links: Link[] = [];
    const resources = new Set<Resource>();
    const needs: Omit<Need, 'from'>[] = [];
    // Lines are counted only as far as the last need, which is in the head of most pages.
    const last = pagePath === '/' ? undefined : references.findLast(({ kind }) => IN_HEAD.includes(kind));
    const file = { uri: source, text: html.slice(0, last?.start) };
    const counts = { link: 0, file: 0 };
    for (const { kind, href, start } of references) {
      if (kind === 'base' || /^(?:#|data:)/.test(href)) continue;
      const isResource = kind === 'style sheet' || kind === 'script' || kind === 'image';
      const sort = isResource ? 'file' : 'link';
      const context = /^(?:\/|https?:\/\/)/.test(href) ? origin : href[0] === '?' ? whole : folder;
      if (++counts[sort] > REFERENCE_LIMIT || context.length + href.length > ADDRESS_LIMIT) {
        this.gaps.add('reference-limit', this.addresses.urlOf(pagePath));
        continue;
      }
      const path = entry(this.paths, `${sort} ${context} ${href}`, () => this.resolve(href, whole, !isResource));
      if (path === '') continue;
      if (isResource && !isNotRendered(path)) resources.add(entry(this.resources, path, () => ({ path, kind })));
      if (LEADING_ON.includes(kind)) links.push({ path, kind });
      const need = isResource ? undefined : NEED_OF_REFERENCE[kind];
      // Ordinary links are needs only on the home page, because they may be its only way to the rest of the site.
      if (need && path !== pagePath && (need !== 'link' || pagePath === '/'))
        needs.push({ kind: need, path, place: placeOf({ file, start, end: start }) });
    }
    for (const { path } of links) if (this.linked.size < PATHS_REMEMBERED) this.linked.add(path);
    if (this.paths.size > PATHS_REMEMBERED) this.paths.clear();
    return { links, needs, resources: [...resources] };
  }

  private resolve(href: string, base: string, isLink: boolean): string {
    const url = webUrl(href, base);
    const path = url && this.addresses.pathOf(url);
    if (url && !path && !isLink) this.gaps.add('other-origin-resource', url.origin + url.pathname);
    return path ?? '';
  }
}

function locate(html: string, { start, end }: Span): { range: Range; lineText: string } {
  const document = TextDocument.create('', '', 0, html.slice(0, end + 200));
  const range = { start: document.positionAt(start), end: document.positionAt(end) };
  const line = document.getText().slice(start - range.start.character);
  return { range, lineText: line.split(/[\r\n]/, 1)[0] ?? '' };
}
