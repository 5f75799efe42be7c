import type { DialectName } from '../syntax/dialects.ts';

/** The purposes, in the order that lists show them. */
export const PURPOSES = [
  'search',
  'ai-search',
  'ai-training',
  'ai-user',
  'ads',
  'seo',
  'preview',
  'archive',
  'other',
] as const;

export type Purpose = (typeof PURPOSES)[number];

export const PURPOSE_LABELS: Readonly<Record<Purpose, string>> = {
  search: 'Search',
  'ai-search': 'AI search',
  'ai-training': 'AI training',
  'ai-user': 'AI assistants',
  ads: 'Ads',
  seo: 'SEO tools',
  preview: 'Link previews',
  archive: 'Archives',
  other: 'Other',
};

export type Evidence = 'operator-doc' | 'secondary' | 'unconfirmed';

export interface BlockingEffect {
  /** What a site loses by blocking the crawler. */
  readonly costs: string;
  /** What blocking the crawler does not affect, if the source says so. */
  readonly unaffected: string | null;
  /** True if the site also loses something in search or in answers that the crawler's purpose does not suggest. */
  readonly goesBeyondPurpose?: boolean;
  readonly source: string;
}

/** `null` and `unknown` mean undocumented, which is not the same as "no". */
export interface Crawler {
  readonly token: string;
  readonly name: string;
  readonly operator: string | null;
  readonly purpose: Purpose;
  /** Well-known crawlers come first in every list. Undocumented ones are collapsed. */
  readonly prominence: 'well-known' | 'documented' | 'undocumented';
  /** The category that Google gives to its own crawlers. */
  readonly class: 'common' | 'special-case' | 'user-triggered' | null;
  readonly dialect: DialectName;
  readonly obeys: 'yes' | 'no' | 'disputed' | 'unknown';
  /** The tokens whose groups the crawler tries, in order, if the file does not name its own token. */
  readonly fallback: readonly string[];
  readonly ignoresStar: boolean | null;
  /** True if the operator says that the crawler obeys any name that contains its token. */
  readonly obeysLongerNames: boolean;
  /** True if the name is used only in robots.txt, and never appears in a request. */
  readonly tokenOnly: boolean;
  /** True if the name appears only in User-Agent headers, and the operator documents no robots.txt token. */
  readonly logOnly: boolean;
  readonly crawlDelay: 'honoured' | 'ignored' | 'unknown';
  /** True if the crawler uses the `*` group's Crawl-delay when its own group has none. */
  readonly inheritsCrawlDelay: boolean;
  /** True if the operator reads, or has said that it will read, `__usage_ai-training`. */
  readonly readsTrainingToken: boolean;
  /** The longest Crawl-delay, in seconds, that the crawler accepts. */
  readonly maxCrawlDelay: number | null;
  /** The less common directives that the crawler honours, in lower case, such as `request-rate`. */
  readonly extensions: readonly string[];
  readonly pageDirectives: PageDirectives | null;
  readonly userAgents: readonly string[];
  /**
   * The names that identify the crawler in a User-Agent header. Usually this is just the token. It is empty if
   * `tokenOnly` is true.
   */
  readonly headerNames: readonly string[];
  /**
   * True if the name is an everyday word, or a library that other bots mention. A header then matches only if it starts
   * with the name.
   */
  readonly genericName: boolean;
  /** True if the crawler has a smartphone form and a desktop form, which share the token. */
  readonly deviceForms: boolean;
  readonly verify: { readonly rdns: readonly string[]; readonly ranges: readonly string[] };
  readonly status: 'active' | 'retired' | null;
  readonly successor: string | null;
  readonly note: string | null;
  readonly blocking: BlockingEffect | null;
  readonly source: string | null;
  readonly evidence: Evidence;
  /** The fields whose evidence is weaker than that for the rest of the entry. */
  readonly weakerFields: Readonly<Record<string, Evidence>>;
}

/** How a crawler reads robots meta tags and X-Robots-Tag headers, where its operator documents that. */
export interface PageDirectives {
  /** The search engine's name, which is the key for looking up the values that it supports. */
  readonly engine: 'Google' | 'Bing' | 'Yandex' | 'Apple' | 'Amazon';
  /** The meta tag names and header prefixes that address this crawler, besides `robots`. */
  readonly names: readonly string[];
  /**
   * True for a major crawler. Hardly any site intends to block it from a page in the sitemap, or from a style sheet.
   */
  readonly isMain?: boolean;
  /** True if `index` overrides `noindex` in meta tags. For other crawlers, all restrictions apply together. */
  readonly permissionWins?: boolean;
  readonly source: string;
}
