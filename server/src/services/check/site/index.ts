import type { SiteCheck } from './finding.ts';
import { invalidPageDirective } from './invalid-page-directive.ts';
import { leftoverTemplate } from './leftover-template.ts';
import { misplacedCopy } from './misplaced-copy.ts';
import { noindexUnseen } from './noindex-unseen.ts';
import { resourceBlocked } from './resource-blocked.ts';
import { robotsUnreachable } from './robots-unreachable.ts';
import { siteNoindex } from './site-noindex.ts';
import { sitemapUnreachable } from './sitemap-unreachable.ts';
import { sitemapUrlBlocked } from './sitemap-url-blocked.ts';
import { sitemapUrlNoindex } from './sitemap-url-noindex.ts';

/** Checks on a whole site, which `audit` runs. */
export const SITE_CHECKS: readonly SiteCheck[] = [
  robotsUnreachable,
  leftoverTemplate,
  siteNoindex,
  noindexUnseen,
  sitemapUnreachable,
  sitemapUrlNoindex,
  sitemapUrlBlocked,
  resourceBlocked,
  invalidPageDirective,
  misplacedCopy,
];
