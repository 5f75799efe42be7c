import { projectsOn, response, rules } from '../parts.ts';
import { sveltekit } from '../stacks.ts';

const vite = (options = '') => ({
  'vite.config.js': `import { sveltekit } from '@sveltejs/kit/vite'\n${options && "import adapter from '@sveltejs/adapter-node'"}\nexport default { plugins: [sveltekit(${options})] }\n`,
});
const project = projectsOn(sveltekit, {
  ...vite(),
  'src/app.html': '<html><head>%sveltekit.head%</head><body><div>%sveltekit.body%</div></body></html>\n',
  'src/routes/+page.svelte': '<p>Home</p>\n',
});
const config = (adapter, options = '') => ({
  'svelte.config.js': `import adapter from '@sveltejs/adapter-${adapter}'\nexport default { kit: { adapter: adapter(${adapter === 'static' ? "{ fallback: '200.html' }" : ''}), ${options} } }\n`,
});
const ROUTE = 'src/routes/robots.txt/+server.js';
const route = (start = '') => ({ [ROUTE]: `${start}export const GET = () => ${response('route')}\n` });
const plain = { 'static/robots.txt': rules('plain') };
const PRERENDER = 'export const prerender = true\n';
const built = { serve: undefined, output: 'build' };

export const projects = [
  project('a route', 'yes', ROUTE, { ...config('node'), ...route() }),
  project('a route beside a plain file', 'yes', 'static/robots.txt', { ...config('node'), ...route(), ...plain }),
  project(
    'a prerendered route beside a plain file',
    'unknown',
    'static/robots.txt',
    { ...config('static'), ...route(PRERENDER), ...plain },
    built,
  ),
  project('a prerendered route', 'yes', ROUTE, { ...config('static'), ...route(PRERENDER) }, built),
  project(
    'a static build of a route that is not prerendered',
    'no',
    ROUTE,
    { ...config('static'), ...route(), 'src/routes/+layout.js': PRERENDER },
    built,
  ),
  project('a file in public', 'no', 'public/robots.txt', { ...config('node'), 'public/robots.txt': rules('public') }),
  project('another folder', 'yes', 'public/robots.txt', {
    ...config('node', "files: { assets: 'public' }"),
    'public/robots.txt': rules('public'),
  }),
  project('a base path in the Vite config', 'no', 'static/robots.txt', {
    ...vite("{ adapter: adapter(), paths: { base: '/docs' } }"),
    ...plain,
  }),
];
