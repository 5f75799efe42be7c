// Reads URLs from lists, tables, access logs and sitemaps.

export { ROOT_TRAIL, trailTo } from './folder-trails.ts';
export { ColumnQuestion } from './layout.ts';
export { DOWNLOAD_BYTE_LIMIT } from './limits.ts';
export { Origins, originNotes } from './origins.ts';
export { type Advice, columnNotes, reportNotes } from './report.ts';
export { readSitemap, type SitemapProblem } from './sitemap.ts';
export { LimitError, type SitemapVisit, walkSitemaps } from './sitemap-walk.ts';
export { nameOfSource, readUrls } from './source.ts';
export { pagesOf, readUrlSet, type UrlSet } from './url-set.ts';
