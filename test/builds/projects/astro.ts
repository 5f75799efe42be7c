import { projectsOn, response, rules } from '../parts.ts';
import { astro } from '../stacks.ts';

const project = projectsOn(astro, { 'src/pages/index.astro': '<p>Home</p>\n' });
const plain = { 'public/robots.txt': rules('plain') };
const route = { 'src/pages/robots.txt.js': `export const GET = () => ${response('route')}\n` };
const config = (options, imports = '') => ({ 'astro.config.mjs': `${imports}\nexport default ${options}\n` });
const plugin = config(
  "{ site: 'https://example.com', integrations: [robots()] }",
  "import robots from 'astro-robots-txt'",
);
const more = { packages: { ...astro.packages, 'astro-robots-txt': '1.0.0', '@astrojs/node': '9.5.5' } };
const onDemand = config(
  "{ output: 'server', adapter: node({ mode: 'standalone' }) }",
  "import node from '@astrojs/node'",
);

export const projects = [
  project('a route beside a plain file', 'yes', 'src/pages/robots.txt.js', { ...plain, ...route }),
  project(
    'the same, on demand',
    'yes',
    'public/robots.txt',
    { ...plain, ...route, ...onDemand },
    { ...more, serve: 'node dist/server/entry.mjs' },
  ),
  project('a plain file among the pages', 'no', 'src/pages/robots.txt', { 'src/pages/robots.txt': rules('pages') }),
  project('another public folder', 'yes', 'static/robots.txt', {
    'static/robots.txt': rules('static'),
    ...config("{ publicDir: './static' }"),
  }),
  project('the folder that was replaced', 'no', 'public/robots.txt', {
    ...plain,
    ...config("{ publicDir: './static' }"),
  }),
  project('a base path', 'no', 'public/robots.txt', { ...plain, ...config("{ base: '/docs' }") }, { base: '/docs' }),
  project('the integration beside both', 'yes', 'astro.config.mjs', { ...plain, ...route, ...plugin }, more),
];
