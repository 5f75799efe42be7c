import { each, ROBOTS, words } from '../page-files.ts';
import { next } from '../stacks.ts';

const PAGE = 'export default function Page() {\n  return null;\n}\n';
const LAYOUT = 'export default function Layout({ children }) {\n  return <html><body>{children}</body></html>;\n}\n';
const COMMON = { source: 'public/robots.txt', pages: 'all' };

function translated(name, options, paths) {
  return {
    ...next,
    ...COMMON,
    packages: { ...next.packages, 'next-intl': '4.17.3' },
    // Bound to an address, Next.js takes the middleware's rewrites to "localhost" for another host.
    serve: 'NODE_OPTIONS=--dns-result-order=ipv4first next start -H localhost -p $PORT',
    name,
    files: {
      'public/robots.txt': ROBOTS,
      'lib/languages.js': "export const NAMES = { en: 'English', de: 'Deutsch' };\nexport const MAIN = 'en';",
      'lib/routes.js': `import { defineRouting } from 'next-intl/routing';
        import { MAIN, NAMES } from './languages.js';
        export const routing = defineRouting({ locales: Object.keys(NAMES), defaultLocale: MAIN, ${options} });`,
      'proxy.js': `import createMiddleware from 'next-intl/middleware';
        import { routing } from './lib/routes.js';
        export default createMiddleware(routing);
        export const config = { matcher: '/((?!_next|.*\\\\..*).*)' };`,
      'app/[locale]/layout.js': LAYOUT,
      ...each('app/[locale]/page.js app/[locale]/about/page.js', PAGE),
    },
    paths: words(`/ /en /de /about /en/about /de/about ${paths ?? ''}`),
  };
}

export const projects = [
  {
    ...next,
    ...COMMON,
    name: 'both routers, Markdown and a sitemap',
    files: {
      'public/robots.txt': ROBOTS,
      'app/layout.js': LAYOUT,
      ...each('app/page.js app/(shop)/cart/page.js app/_parts/x/page.js app/blog/[slug]/page.js pages/old.js', PAGE),
      ...each('app/notes/page.md app/more/page.mdx pages/README.md', '# Title\n'),
      'app/sitemap.js': `const site = process.env.SITE ?? 'https://example.com';
        export default () => ['/cart', '/blog/hello', '/removed'].map((path) => ({ url: site + path }));`,
    },
    paths: words('/ /cart /_parts/x /blog/hello /old /notes /more /README /removed'),
  },
  translated('next-intl with a prefix for every language', ''),
  translated('next-intl with no prefix', "localePrefix: 'never'"),
  translated(
    'next-intl with a prefix as needed, its own prefixes and translated paths',
    "localePrefix: { mode: 'as-needed', prefixes: { de: '/deutsch' } }, pathnames: { '/': '/', '/about': { de: '/ueber-uns' } }",
    '/deutsch /deutsch/about /deutsch/ueber-uns /de/ueber-uns /ueber-uns',
  ),
];
