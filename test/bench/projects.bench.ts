import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { CLI } from './measure.ts';

const ROBOTS = 'User-agent: *\nDisallow: /admin\nDisallow: /s1/\nAllow: /s1/a\nDisallow: /*/cart\n';
const NEXT = { 'package.json': '{ "dependencies": { "next": "16" } }', 'public/robots.txt': ROBOTS };
const times = (amount, make) => Array.from({ length: amount }, (_, at) => make(at));
const filesOf = (amount, make) => Object.fromEntries(times(amount, make));
const source = (above, paths) => ({
  'app/robots.ts': `${above}\nexport default () => ({ rules: { disallow: ${paths} } });`,
});
const modules = (amount) => filesOf(amount, (at) => [`lib/m${at}.ts`, `export const p${at} = '/${at}/';`]);

const withSitemap = (amount, route, url) => ({
  ...NEXT,
  ...filesOf(amount / 10, (at) => [`app/${route(at)}/page.tsx`, '']),
  'public/sitemap.xml': `<urlset>${times(amount, (at) => `<url><loc>https://example.com/${url(at)}</loc></url>`).join('')}</urlset>`,
});

/** Each project at its full size, and the function that makes it at any size. */
const PROJECTS = {
  ...Object.fromEntries(
    Object.entries({ 'blank lines': '\n', spaces: ' ' }).flatMap(([name, filler]) => {
      const page = (amount) =>
        `---\ntitle: a${filler.repeat(amount)}\n---\nredirect(${filler.repeat(amount)}<meta${filler.repeat(amount)}x`;
      const sites = {
        'Next.js': (text) => ({ ...NEXT, 'app/page.tsx': text, 'app/layout.tsx': text, 'public/_redirects': text }),
        Hugo: (text) => ({
          'hugo.toml': '',
          'static/robots.txt': ROBOTS,
          'content/a.md': text,
          'layouts/head.html': text,
        }),
        Jekyll: (text) => ({
          '_config.yml': '',
          'robots.txt': ROBOTS,
          'index.html': text,
          '_layouts/default.html': text,
        }),
        Nuxt: (text) => ({ 'nuxt.config.ts': '', 'public/robots.txt': ROBOTS, 'pages/a.vue': text }),
        Astro: (text) => ({ 'astro.config.mjs': '', 'public/robots.txt': ROBOTS, 'src/pages/a.astro': text }),
      };
      return Object.entries(sites).map(([site, make]) => [
        `${name} in a page, ${site}`,
        [150_000, (amount) => make(page(amount))],
      ]);
    }),
  ),
  'sitemap URLs, a tenth as many routes': [
    50_000,
    (n) =>
      withSitemap(
        n,
        (at) => `s${at}/[id]`,
        (at) => `s${at % (n / 10)}/${at}`,
      ),
  ],
  'the same, below a language': [
    50_000,
    (n) =>
      withSitemap(
        n,
        (at) => `[lang]/s${at}/[id]`,
        (at) => `de/s${at % (n / 10)}/${at}`,
      ),
  ],
  'export * in a barrel': [
    1000,
    (n) => ({
      ...modules(n),
      'lib/index.ts': times(n, (at) => `export * from './m${at}';`).join('\n'),
      ...source(`import { p${n - 1} as last } from '../lib';`, 'last'),
    }),
  ],
  'named imports': [
    1000,
    (n) => ({
      ...modules(n),
      ...source(
        times(n, (at) => `import { p${at} } from '../lib/m${at}';`).join('\n'),
        `[${times(n, (at) => `p${at}`)}]`,
      ),
    }),
  ],
  'a chain of imports': [
    1000,
    (n) => ({
      ...filesOf(n, (at) => [
        `lib/m${at}.ts`,
        at < n - 1 ? `export * from './m${at + 1}';` : "export const last = '/a';",
      ]),
      ...source("import { last } from '../lib/m0';", 'last'),
    }),
  ],
  'doublings of a list': [30, (n) => source(`let a = ['/a'];\nfor (let i = 0; i < ${n}; i++) a = [a, a];`, 'a.join()')],
  'joins of a huge list': [
    100_000,
    (n) =>
      source(
        `let a = ['/a'];\nfor (let i = 0; i < 16; i++) a = [a, a];\nfor (let i = 0; i < ${n}; i++) a.join();`,
        "'/a'",
      ),
  ],
};

function secondsToCheck(files) {
  const cwd = mkdtempSync(join(tmpdir(), 'robotsmith-'));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  const start = performance.now();
  const { status } = spawnSync(process.execPath, ['--max-old-space-size=512', CLI, 'check'], { cwd, timeout: 20_000 });
  const seconds = (performance.now() - start) / 1000;
  rmSync(cwd, { recursive: true });
  return status === 0 || status === 1 ? seconds : Infinity;
}

/** `check` on extreme projects, with 512 MB of heap. The peer is the same project at a tenth of the size. */
export function run() {
  const rows = {};
  for (const [name, [size, make]] of Object.entries(PROJECTS)) {
    const [small, large] = [size / 10, size].map((amount) => secondsToCheck(make(amount)));
    rows[name] = { size, seconds: Number(large.toFixed(2)), 'times a tenth': Number((large / small).toFixed(1)) };
  }
  console.table(rows);
}
