import type { InlayHint } from 'vscode-languageserver';
import { firstIndex } from '../../base/collections.ts';
import { markdownCode, markdownText, printable } from '../../base/plain-text.ts';
import { count, formatNumber, listNames, shorten } from '../../base/words.ts';
import { shownGroupAt, shownReading } from '../../core/matching/followers.ts';
import type { Rule } from '../../core/matching/rule.ts';
import { ruleSetsWith } from '../../core/proofs/removal.ts';
import type { KnownSite } from '../../core/routes/known-site.ts';
import type { KnownUrl, UrlKind } from '../../core/routes/known-url.ts';
import { isDynamic } from '../../core/routes/known-url.ts';
import type { Reach } from '../../core/routes/reach.ts';
import { reachOf } from '../../core/routes/reach.ts';
import { rangeOf } from '../../core/syntax/edits.ts';
import type { Line, RobotsFile } from '../../core/syntax/file.ts';
import { hasHole } from '../../core/syntax/file.ts';

// What a rule does to the project's own pages, for its hint and its hover.

const URLS_LISTED = 10;
const NOUNS: Readonly<Record<UrlKind, string>> = { page: 'page', handler: 'endpoint', file: 'file' };

/**
 * Returns undefined if the line is not a rule that can be evaluated, or if no pages are known. Where only some are
 * known, the same goes for a rule that matches none of them.
 */
export function reachOfLine(file: RobotsFile, line: Line, site: KnownSite): (Reach & { rule: Rule }) | undefined {
  const group = site.pages.length > 0 && !hasHole(line) ? shownGroupAt(file, line) : undefined;
  if (!group) return undefined;
  const rule =
    group.rules[firstIndex(0, group.rules.length, (at) => (group.rules[at] as Rule).line.index >= line.index)];
  const [rules] = ruleSetsWith(group, shownReading(file));
  if (rule?.line !== line || !rules) return undefined;
  const reach = reachOf(site, rule, rules);
  return site.gap && isEmpty(reach) ? undefined : { ...reach, rule };
}

function isEmpty({ whole, partly, overruled }: Reach): boolean {
  return whole.length + partly.length + overruled.length === 0;
}

function amounts(urls: readonly KnownUrl[]): string[] {
  return Object.entries(NOUNS).flatMap(([kind, noun]) => {
    const amount = urls.reduce((sum, url) => sum + Number(url.kind === kind), 0);
    return amount > 0 ? count(amount, noun) : [];
  });
}

/** Returns text such as "blocks 14 pages and part of /[slug]". */
function reachText({ whole, partly, overruled, rule }: Reach & { rule: Rule }): string | undefined {
  const [route] = partly;
  const part = route && `part of ${partly.length === 1 ? shorten(route.label, 30) : count(partly.length, 'route')}`;
  const parts = [...amounts(whole), ...(part ? [part] : [])];
  if (parts.length > 0) return `${rule.allow ? 'allows' : 'blocks'} ${listNames(parts)}`;
  if (overruled.length > 0) return `overruled on ${listNames(amounts(overruled))}`;
  // Say nothing about a rule for parameters, because the project does not show which parameters its pages take.
  return /[?&=]/.test(rule.pattern) ? undefined : 'no known page';
}

/** Returns a hint for each rule in these lines, which says how many of the site's URLs the rule decides. */
export function reachHints(file: RobotsFile, site: KnownSite, lines: readonly Line[]): InlayHint[] {
  return lines.flatMap((line) => {
    const reach = reachOfLine(file, line, site);
    const label = reach && reachText(reach);
    const tooltip = 'Counted among the pages and files of your project. Point at the rule to list them.';
    return label
      ? { position: rangeOf(line, line.value).end, label: printable(label), tooltip, paddingLeft: true }
      : [];
  });
}

function item(url: KnownUrl, remark = ''): string {
  const text = markdownCode(shorten(url.label, 80));
  const target = url.source?.replace(/[()<>\s]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
  return `- ${target ? `[${text}](${target})` : text}${remark}`;
}

/** The list for a rule's hover, in Markdown. */
export function reachList(reach: Reach & { rule: Rule }): string[] {
  const { whole, partly, overruled, rule } = reach;
  if (isEmpty(reach)) {
    const none =
      'It matches no page or file of your project. That can be right, since your server may have other URLs.';
    return reachText(reach) ? [none] : [];
  }
  const ofKind = (isPage: boolean): KnownUrl[] => whole.filter(({ kind }) => (kind === 'page') === isPage);
  const entries = [
    ...ofKind(true).map((url) => ({ url, remark: isDynamic(url) ? ': every URL of this route' : '' })),
    ...partly.map((url) => ({ url, remark: ': some URLs of this route' })),
    ...ofKind(false).map((url) => ({ url, remark: '' })),
  ];
  const more = entries.length - URLS_LISTED;
  const list = [
    ...entries.slice(0, URLS_LISTED).map(({ url, remark }) => item(url, remark)),
    ...(more > 0 ? [`- and ${formatNumber(more)} more`] : []),
  ];
  const others = listNames(overruled.slice(0, 3).map(({ label }) => markdownCode(shorten(label, 80))));
  const rest = overruled.length > 3 ? ` and ${formatNumber(overruled.length - 3)} more` : '';
  return [
    ...(entries.length > 0 ? [`**In your project** it ${markdownText(reachText(reach) ?? '')}:`, list.join('\n')] : []),
    ...(others ? [`A stronger rule ${rule.allow ? 'blocks' : 'allows'} ${others}${rest}.`] : []),
  ];
}
