// The audit's checks on noindex and sitemaps, for the pages that a project's sources show.

import { nameOfUri, parentUri } from '../../../base/uris.ts';
import { indexingFor } from '../../../core/indexing/statements.ts';
import type { Place } from '../../../core/project/fact.ts';
import type { KnownUrl } from '../../../core/routes/known-url.ts';
import { isPrivateArea } from '../../../core/routes/words.ts';
import { statementRange } from '../../../core/syntax/edits.ts';
import type { Check, CheckContext } from '../check.ts';
import { some } from '../groups/shared/reporting.ts';
import { Blockings, blockingRule, namesOf, type Reader, readersOf } from '../site/blocking.ts';
import { noindexUnseen, unseenReport } from '../site/noindex-unseen.ts';
import { blockedListingReport, sitemapUrlBlocked } from '../site/sitemap-url-blocked.ts';
import { sitemapUrlNoindex } from '../site/sitemap-url-noindex.ts';

/** The main engines. There are none if tags decide the rules, or if the whole site is closed, which has its own finding. */
function readersIn({ file, site }: CheckContext): Reader[] {
  const readers = site.pages.length > 0 && !file.isTemplate ? readersOf(file) : [];
  return readers.filter((reader) => reader.engine.isMain && !blockingRule(reader, '/'));
}

/** Many files share a name such as `page.tsx`, so the folder is named too. */
function lastTwoNamesOf(uri: string): string {
  return `${nameOfUri(parentUri(uri))}/${nameOfUri(uri)}`;
}

function seeLine(place: Place | undefined): string {
  return place ? ` See ${lastTwoNamesOf(place.uri)}:${place.range.start.line + 1}.` : '';
}

const unseenInSources: Check = {
  ...noindexUnseen,
  supersededBy: [],
  manual: true,
  needsProofs: true,
  *find(context) {
    const [blockings, places] = [new Blockings<KnownUrl>(), new Map<KnownUrl, Place | undefined>()];
    const readers = context.site.noindexPages.length > 0 ? readersIn(context) : [];
    for (const { url, statements } of context.site.noindexPages) {
      for (const reader of readers) {
        const [rule, { verdict, place }] = [blockingRule(reader, url.path), indexingFor(reader.engine, statements)];
        if (!rule || verdict !== 'noindex') continue;
        blockings.add(rule, reader, url);
        places.set(url, place);
      }
      yield;
    }
    for (const blocking of blockings.list()) {
      const [report, pages] = [unseenReport(blocking), [...blocking.items]];
      // Few sites link to their private pages, so those seldom get into search results.
      const level = pages.every(({ path }) => isPrivateArea(path)) ? 'info' : undefined;
      yield { ...report, level, message: report.message + seeLine(pages[0] && places.get(pages[0])) };
    }
  },
};

const blockedInSources: Check = {
  ...sitemapUrlBlocked,
  supersededBy: [],
  manual: true,
  needsProofs: true,
  *find(context) {
    const [blockings, listed] = [new Blockings<string>(), context.site.pages.filter(({ isListed }) => isListed)];
    const readers = listed.length > 0 ? readersIn(context) : [];
    for (const { path } of listed) {
      for (const reader of readers) {
        const rule = blockingRule(reader, path);
        if (rule) blockings.add(rule, reader, path);
      }
      yield;
    }
    yield* blockings.list().map(blockedListingReport);
  },
};

const noindexInSources: Check = {
  ...sitemapUrlNoindex,
  supersededBy: [],
  manual: true,
  needsProofs: true,
  find(context) {
    const { file, site } = context;
    const line = file.lines.find(({ directive }) => directive === 'sitemap');
    const listed = site.noindexPages.filter(({ url }) => url.isListed);
    // If the home page is among them, the cause is one for the whole site, and is reported where it is written.
    const readers =
      line && listed.length > 0 && !site.noindexPages.some(({ url }) => site.isHome(url.path))
        ? readersIn(context)
        : [];
    const found = listed.flatMap(({ url, statements }) => {
      const told = readers.filter(
        (reader) => !blockingRule(reader, url.path) && indexingFor(reader.engine, statements).verdict === 'noindex',
      );
      return told[0] ? { url, told, place: indexingFor(told[0].engine, statements).place } : [];
    });
    const [first] = found;
    if (!line || !first) return [];
    const pages = some(
      found.map(({ url }) => url.label),
      'page',
    );
    const message = `The sitemap lists ${pages}, which ${found.length === 1 ? 'says' : 'say'} noindex to ${namesOf(first.told.map(({ engine }) => engine))}. Remove the noindex, or take such pages out of the sitemap.${seeLine(first.place)}`;
    return [{ range: statementRange(line), message }];
  },
};

export const INDEXING_CHECKS: readonly Check[] = [unseenInSources, blockedInSources, noindexInSources];
