// Robotsmith's reading of each host's rules, against the host's own libraries.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { folderWith, robotsmith } from '../support/cli.ts';

const PACKAGES = ['@vercel/routing-utils@6.6.1', 'netlify-redirector@0.5.0', 'superstatic@11.0.0'];
const FOLDER = join(import.meta.dirname, '../../.vscode-test/hosts');
const load = (name) => createRequire(join(FOLDER, 'index.js'))(name);
const SITE = {
  'vite.config.js': 'export default {};',
  'index.html': '',
  'public/index.html': '',
  'public/robots.txt': 'User-agent: *\nAllow: /\n',
};

beforeAll(() => {
  execFileSync('npm', [
    'install',
    '--prefix',
    FOLDER,
    '--ignore-scripts',
    '--omit=optional',
    '--no-audit',
    '--no-fund',
    ...PACKAGES,
  ]);
}, 300_000);

async function servedWith(files) {
  const { sites } = (
    await robotsmith(['check', '--format', 'json'], { cwd: folderWith({ ...SITE, ...files }) })
  ).json();
  return sites[0].served;
}

const PATTERNS = [
  '/(.*)',
  '/:path*',
  '/:slug',
  '/:a/:b',
  '/robots.txt',
  '/robots.txt/',
  '/ROBOTS.txt',
  '/:name.txt',
  '/((?!robots).*)',
  '/((?!en/).+)',
  '/blog/:path*',
];

it.for(['redirects', 'rewrites'].flatMap((kind) => PATTERNS.map((source) => [kind, source])))(
  'agrees with Vercel on %s from %s',
  async ([kind, source]) => {
    const config = { [kind]: [{ source, destination: '/en/index.html' }] };
    const { routes } = load('@vercel/routing-utils').getTransformedRoutes(config);
    const first = routes.find(({ src, handle }) => handle === 'filesystem' || new RegExp(src).test('/robots.txt'));
    expect(await servedWith({ 'vercel.json': JSON.stringify(config) })).toBe(first?.src ? 'no' : 'yes');
  },
);

const LINES = [
  '/* /index.html 200',
  '/* /index.html 200!',
  '/* /en/:splat 301',
  '/* /en/:splat 301!',
  '/:slug /blog/:slug 302!',
  '/:a/:b /x 301!',
  '/robots.txt/ /x 301!',
  '/robots.* /x 301!',
  '/blog/* /x 301!',
  '/* /fr/:splat 302! Language=fr',
  '/* id=:id /x/:id 301!',
  '# /* /x 301!',
  'https://old.example.com/* /x 301!',
];

it.for(LINES)('agrees with Netlify on %s', async (line) => {
  const matcher = await load('netlify-redirector').parsePlain(line, {});
  const request = {
    scheme: 'https',
    host: 'example.com',
    path: '/robots.txt',
    query: '',
    getHeader: () => '',
    getCookie: () => '',
  };
  const isTaken = matcher.match(request)?.force;
  expect(await servedWith({ 'netlify.toml': '', 'public/_redirects': `${line}\r\n` })).toBe(isTaken ? 'no' : 'yes');
});

const RULES = [
  ...[
    '**',
    '/*',
    '*.txt',
    '/:slug',
    '/:rest*',
    '/blog/**',
    '**/*.@(jpg|txt)',
    '!/robots.txt',
    '!/app/**',
    '/{robots,ads}.txt',
  ].map((source) => ({ source })),
  { regex: '^/(.*)$' },
  { regex: '/blog/(.*)' },
];

it.for(['redirects', 'rewrites'].flatMap((kind) => RULES.map((rule) => [kind, rule])))(
  'agrees with Firebase on %s with %j',
  async ([kind, rule]) => {
    const hosting = { public: 'public', [kind]: [{ ...rule, destination: '/index.html' }] };
    const options = { config: hosting, cwd: folderWith(SITE), port: 0, hostname: '127.0.0.1' };
    const server = load('superstatic').server(options).listen();
    onTestFinished(() => server.close());
    await once(server, 'listening');
    const response = await fetch(`http://127.0.0.1:${server.address().port}/robots.txt`, { redirect: 'manual' });
    const isServed = (await response.text()) === SITE['public/robots.txt'];
    expect(await servedWith({ 'firebase.json': JSON.stringify({ hosting }) })).toBe(isServed ? 'yes' : 'no');
  },
);
