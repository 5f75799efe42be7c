import { next } from '../stacks.ts';

const PAGE = { 'pages/index.js': 'export default function Home() {\n  return <p>Hello</p>;\n}\n' };
const REACT_18 = { react: '18.3.1', 'react-dom': '18.3.1' };
const V14 = { ...next, packages: { next: '14.2.35', 'next-sitemap': '3.1.55', ...REACT_18 }, build: 'next build' };

const OTHER = {
  source: 'app/robots.js',
  files: {
    ...PAGE,
    'app/robots.js': `export default function robots() {
  return {
    rules: [{ userAgent: '*', allow: '/', disallow: ['/a', '/b'], crawlDelay: 2, other: { 'Content-Signal': 'ai-train=no' } }],
    sitemap: 'https://ferns.dev/sitemap.xml',
  };
}
`,
  },
};

function apiRoute(name, code) {
  const rewrite = "{ source: '/robots.txt', destination: '/api/robots' }";
  const files = {
    ...PAGE,
    'next.config.js': `module.exports = { rewrites: async () => [${rewrite}] };\n`,
    'pages/api/robots.js': code,
  };
  return { ...next, name, files, source: 'pages/api/robots.js' };
}

export const projects = [
  { ...next, ...OTHER, name: 'the option other' },
  { ...V14, ...OTHER, name: 'the option other in version 14' },
  apiRoute(
    'an API route that sends twice',
    String.raw`export default function handler(req, res) {
  if (req.method !== 'GET') return res.status(405).end();
  res.setHeader('Content-Type', 'text/plain').status(200).send('User-agent: *\nDisallow: /a\n');
  res.end('Disallow: /late\n');
}
`,
  ),
  apiRoute(
    'an API route that writes in parts',
    String.raw`export default async (_, res) => {
  res.writeHead(200, { 'Content-Type': 'text/plain' });
  res.write('User-agent: *\n');
  for (const path of ['/a', '/b']) res.write('Disallow: ' + path + '\n');
  res.end();
};
`,
  ),
  {
    ...V14,
    name: 'next-sitemap 3',
    build: 'next build && next-sitemap',
    source: 'next-sitemap.config.js',
    files: {
      ...PAGE,
      'next-sitemap.config.js': `module.exports = {
  siteUrl: 'https://ferns.dev',
  generateRobotsTxt: true,
  output: 'export',
  robotsTxtOptions: {
    policies: [{ userAgent: '*', allow: '/', disallow: ['/a'], crawlDelay: 2 }],
    additionalSitemaps: ['https://ferns.dev/news.xml'],
  },
};
`,
    },
  },
];
