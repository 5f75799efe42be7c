import { rules } from '../parts.ts';
import { next } from '../stacks.ts';

const page = (above = '') => `${above}\nexport default function Page() {\n  return <p>Hello</p>;\n}\n`;
const layout = (above) => `${above}\nexport default function Layout({ children }) {\n  return children;\n}\n`;
const robots = (value) => `export const metadata = { robots: ${value} };`;

const PAGES = {
  '/': [page(), 'indexable'],
  '/own': [page(robots('{ index: false }')), 'noindex'],
  '/text': [page(robots("'noindex, follow'")), 'noindex'],
  '/google': [page(robots('{ index: true, googleBot: { index: false } }')), 'noindex'],
  '/helper': [
    page("import { hidden } from '../../seo';\nexport const generateMetadata = async () => hidden('A');"),
    'noindex',
  ],
  '/stage': [page(robots("{ index: process.env.SITE_ENV === 'production' }")), 'indexable'],
  '/markup': ['export default function Page() {\n  return <meta name="robots" content="noindex" />;\n}\n', 'unknown'],
  '/closed/inherits': [page("export const metadata = { title: 'A' };"), 'noindex'],
  '/closed/replaces': [page(robots('{ follow: true }')), 'indexable'],
  '/closed/resets': [page(robots('null')), 'indexable'],
  '/closed/undefined': [page(robots('undefined')), 'indexable'],
  '/sent/a': [page(), 'noindex'],
  '/sent/open': [page(), 'indexable'],
};

export const projects = [
  {
    ...next,
    name: 'metadata and headers',
    source: 'public/robots.txt',
    env: { SITE_ENV: 'production' },
    files: {
      ...Object.fromEntries(
        Object.entries(PAGES).map(([path, [code]]) => [`app${path}/page.js`.replace('//', '/'), code]),
      ),
      'app/layout.js':
        'export default function Layout({ children }) {\n  return <html lang="en"><body>{children}</body></html>;\n}\n',
      'app/closed/layout.js': layout(robots('{ index: false }')),
      'seo.js': 'export const hidden = (title) => ({ title, robots: { index: false } });\n',
      'next.config.js': `const tag = (source, value, more) => ({ source, headers: [{ key: 'X-Robots-Tag', value }], ...more });
module.exports = {
  headers: async () => [
    tag('/sent/:path*', 'noindex'),
    tag('/sent/open', 'all'),
    tag('/:path*', 'noindex', { has: [{ type: 'host', value: 'ferns.vercel.app' }] }),
  ],
};
`,
      'public/robots.txt': rules('plain'),
    },
    indexing: Object.fromEntries(Object.entries(PAGES).map(([path, [, verdict]]) => [path, verdict])),
  },
];
