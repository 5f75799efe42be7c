import { nuxt } from '../stacks.ts';

const config = (options) => `export default defineNuxtConfig({\n${options}\n});\n`;

function project(name, packages, options, files = {}, more = {}) {
  return {
    ...nuxt,
    name,
    packages: { ...nuxt.packages, ...packages },
    files: { 'nuxt.config.ts': config(options), ...files },
    source: 'nuxt.config.ts',
    ...more,
  };
}

const I18N = { '@nuxtjs/i18n': '9.5.6' };
const V6 = { '@nuxtjs/robots': '6.2.4', '@nuxtjs/sitemap': '8.6.2', ...I18N };
const V5 = { '@nuxtjs/robots': '5.5.6', '@nuxtjs/sitemap': '7.4.7', ...I18N };
const V4 = { '@nuxtjs/robots': '4.1.11' };
const SIMPLE = { 'nuxt-simple-robots': '3.1.9' };

const ROUTE_RULES = `routeRules: {
  '/secret/**': { robots: false }, '/users/:id/edit': { robots: 'noindex, follow' }, '/old': { index: false },
  '/art': { robots: 'noai' }, '/open': { robots: true }, '/fast': { swr: 60 },
},`;
const PLAIN = {
  'public/_robots.txt': [
    '# A comment',
    'Host: www.ferns.dev',
    'user agent: Bingbot # Microsoft',
    'Crawl-delay: 5',
    '',
    'User-agent: GPTBot',
    'Content-Signal: ai-train=no',
    'Clean-param: ref',
    'Dissallow: /drafts',
    'Allow:',
    'User-agent: Yandex',
    'Clean-param: utm',
    'Disallow: /tmp # for now',
    'Sitemap: /news.xml',
  ].join('\r\n'),
};
const LANGUAGES = {
  'public/_robots.txt': 'User-agent: *\nDisallow: /admin\nDisallow: /fr/cart\nDisallow: /french\nAllow: /\n',
};
const SIGNALS = `groups: [{ userAgent: 'Bingbot', allow: '/', contentSignal: ['ai-train=no'], contentUsage: ['train-ai=n'] }]`;

export const projects = [
  project(
    'Nuxt 4 with a layer and the SEO bundle',
    { nuxt: '4.1.3', '@nuxtjs/seo': '3.4.0' },
    `modules: ['@nuxtjs/seo'], site: { url: 'https://ferns.dev' }, ogImage: false,
robots: { disallow: ['/own'], blockAiBots: true }, $env: { production: { robots: { disallow: ['/production'] } } },`,
    { 'layers/shop/nuxt.config.ts': config(`robots: { disallow: ['/shop'], ${SIGNALS} },`) },
  ),
  project(
    'layers, overrides for production and the sitemap module',
    V6,
    `extends: ['./base'], modules: [['@nuxtjs/robots', { disallow: ['/inline'] }], '@nuxtjs/sitemap'],
site: { indexable: false, url: 'https://old.ferns.dev' }, sitemap: { sitemapName: 'pages.xml' },
robots: { disallow: ['/own'], sitemap: ['news.xml'], blockAiBots: true, blockNonSeoBots: true },
$production: { site: { indexable: true }, robots: { disallow: ['/production'] } },`,
    {
      'base/nuxt.config.ts': config(`robots: { disallow: ['/base'], ${SIGNALS} },`),
      'layers/shop/nuxt.config.ts': config(`robots: { disallow: ['/shop'] },`),
    },
    { env: { NUXT_SITE_URL: 'https://ferns.dev/' } },
  ),
  project(
    'a merged file and route rules',
    V6,
    `modules: ['@nuxtjs/robots'], robots: { disallowNonIndexableRoutes: true }, site: { url: 'https://ferns.dev' },\n${ROUTE_RULES}`,
    PLAIN,
  ),
  project('a signal that joins two groups', V6, `modules: ['@nuxtjs/robots'],`, {
    'public/_robots.txt': 'User-agent: *\nContent-Signal: ai-train=no\n\nUser-agent: GPTBot\nDisallow: /\n',
  }),
  project(
    'languages',
    V6,
    `modules: ['@nuxtjs/robots', '@nuxtjs/i18n', '@nuxtjs/sitemap'],
i18n: { locales: ['en', { code: 'fr' }, 'de'], defaultLocale: 'en', baseUrl: 'https://ferns.dev' },
robots: { disallow: ['/_internal', '*.pdf'], groups: [{ userAgent: 'GPTBot', disallow: '/', _skipI18n: true }] },`,
    LANGUAGES,
  ),
  project('a variable that closes the site', V6, `modules: ['@nuxtjs/robots'], site: { indexable: true },`, undefined, {
    env: { NUXT_SITE_INDEXABLE: 'false' },
  }),
  project(
    'a variable that names another stage',
    V6,
    `modules: ['@nuxtjs/robots'], site: { env: 'production' },`,
    undefined,
    {
      env: { NUXT_PUBLIC_SITE_ENV: 'staging' },
    },
  ),
  project(
    'version 5 with languages and the sitemap module',
    V5,
    `modules: ['@nuxtjs/robots', '@nuxtjs/i18n', '@nuxtjs/sitemap'], site: { url: 'ferns.dev' },
i18n: { locales: ['en', 'fr'], defaultLocale: 'en', strategy: 'prefix' },
robots: { blockAiBots: true, blockNonSeoBots: true, ${SIGNALS} },\n${ROUTE_RULES}`,
    LANGUAGES,
  ),
  project(
    'version 4 with route rules and newer options',
    V4,
    `modules: ['@nuxtjs/robots'], robots: { blockAiBots: true, blockNonSeoBots: true, ${SIGNALS} },\n${ROUTE_RULES}`,
    PLAIN,
  ),
  project(
    'version 4 with the options of version 3',
    V4,
    `modules: ['@nuxtjs/robots'],
robots: { rules: [{ UserAgent: '*' }, { Disallow: '/a' }, { Disallow: '/b', Sitemap: 'https://ferns.dev/s.xml' }] },`,
  ),
  project(
    'nuxt-simple-robots 3',
    SIMPLE,
    `modules: ['nuxt-simple-robots'], robots: { disallow: ['/a'], blockNonSeoBots: true, ${SIGNALS} },
routeRules: { '/users/:id/**': { index: false }, '/old': { robots: 'noindex' }, '/art': { robots: 'none' } },`,
    PLAIN,
  ),
];
