// What each framework really serves is tested in test/builds. These tests are about how the answer is told and used.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { committed, folderWith, robotsmith } from '../support/cli.ts';
import { manifest, PAGE } from '../support/sites.ts';
import { serve } from '../support/web.ts';

const RULES = 'User-agent: *\nDisallow: /admin/\n';
const SOURCE = "export default () => ({ rules: { userAgent: '*', disallow: '/code/' } });\n";
const VITE = { 'vite.config.js': 'export default {};', 'index.html': '' };
const NEXT = { 'package.json': manifest('next'), 'app/page.tsx': PAGE };
const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
const run = (files, ...args) => robotsmith(args, { cwd: folderWith(files) });

async function checked(files) {
  const result = await run(files, 'check', '--format', 'json');
  const { sites, files: all } = result.json();
  const codes = all.flatMap(({ findings }) =>
    findings.filter(({ severity }) => severity === 'warning').map(({ code }) => code),
  );
  return { status: result.status, sites, ...sites[0], codes };
}

it('gives one line for each application of a monorepo, and none for a library', async () => {
  const files = {
    ...inFolder('apps/shop', { ...NEXT, 'app/robots.ts': SOURCE }),
    ...inFolder('apps/blog', NEXT),
    ...inFolder('apps/docs', {
      'mkdocs.yml': 'site_name: A\nsite_url: https://example.com/docs/\n',
      'docs/robots.txt': RULES,
    }),
    'packages/ui/vite.config.js': 'export default {};',
    'supabase/config.toml': 'project_id = "a"\n',
  };
  expect((await checked(files)).sites).toMatchObject([
    { root: 'apps/blog', framework: 'Next.js', served: 'no', source: null },
    {
      root: 'apps/docs',
      framework: 'MkDocs',
      served: 'no',
      source: 'apps/docs/docs/robots.txt',
      path: 'apps/docs/mkdocs.yml',
      line: 2,
    },
    { root: 'apps/shop', served: 'yes', source: 'apps/shop/app/robots.ts' },
  ]);
  const { stdout } = await run(files, 'check');
  expect(stdout.match(/^\S+ site in .*/gm)).toHaveLength(3);
  expect(stdout).toContain('Next.js site in apps/shop: /robots.txt is served from apps/shop/app/robots.ts.');
});

it('says nothing about serving for a file that belongs to no site', async () => {
  expect((await run({ 'robots.txt': RULES }, 'check')).stdout).toBe('No findings in 1 file.\n');
});

describe('a script or a server config', () => {
  it.each([
    ['Dockerfile', 'FROM nginx\nCOPY robots.txt /usr/share/nginx/html/\n'],
    ['package.json', '{ "scripts": { "build": "vite build && cp *.txt dist" } }'],
    ['scripts/after.mjs', "copyFileSync('robots.txt', 'dist/robots.txt');"],
    ['.github/workflows/deploy.yml', 'jobs:\n  a:\n    steps:\n      - run: cp robots.txt dist/\r\n'],
    ['deploy/site.conf', 'location = /robots.txt {\n  alias /app/robots.txt;\n}\n'],
    ['CNAME', 'example.com'],
  ])('in %s makes a stray file unknown, and CI passes', async (path, text) => {
    expect(await checked({ ...VITE, 'robots.txt': RULES, [path]: text })).toMatchObject({
      status: 0,
      served: 'unknown',
      codes: [],
    });
  });

  it.each([
    ['Dockerfile', '# COPY robots.txt dist/\n'],
    ['package.json', '{ "scripts": { "lint": "robotsmith check robots.txt" } }'],
    ['smoke.sh', 'curl -f "$SITE/robots.txt"\n'],
  ])('in %s, which does nothing with the file, leaves the warning', async (path, text) => {
    expect(await checked({ ...VITE, 'robots.txt': RULES, [path]: text })).toMatchObject({
      status: 1,
      served: 'no',
      codes: ['misplaced-file'],
    });
  });

  it.each([
    ['unknown', 'nginx.conf', 'location = /robots.txt {\n  return 200 "User-agent: *";\n}\n'],
    ['unknown', 'deploy.sh', 'cp robots.live.txt dist/robots.txt\n'],
    ['unknown', 'package.json', '{ "devDependencies": { "vite-plugin-sitemap": "^0.8.0" } }'],
    ['unknown', 'package.json', '{ "scripts": { "build": "vite build --base=/app/" } }'],
    ['yes', 'nginx.conf', 'location = /robots.txt { access_log off; log_not_found off; }\n'],
    ['yes', 'vite.config.js', "export default { plugins: [VitePWA({ includeAssets: ['robots.txt'] })] };"],
  ])('gives %s for a file in its place, with %s', async (served, path, text) => {
    expect(await checked({ ...VITE, 'public/robots.txt': RULES, [path]: text })).toMatchObject({ status: 0, served });
  });

  it('is named where nothing else is found', async () => {
    const { status, stdout } = await run(
      { 'site.conf': 'server {\n  location = /robots.txt { return 200 "x"; }\n}\n' },
      'check',
    );
    expect([status, stdout]).toEqual([
      0,
      expect.stringMatching(
        /cannot tell what .* run "robotsmith check https:.*\(site\.conf:2\)\nNo file was checked\./,
      ),
    ]);
  });
});

it('lets robotsmith.json settle the answer, in both ways', async () => {
  const stray = { ...VITE, 'robots.txt': RULES };
  const saying = (served) => ({
    'robotsmith.json': JSON.stringify({ overrides: [{ files: ['/robots.txt'], served }] }),
  });
  expect(await checked({ ...stray, ...saying(true) })).toMatchObject({
    status: 0,
    served: 'yes',
    source: 'robots.txt',
  });
  expect(await checked({ ...stray, ...saying(false) })).toMatchObject({ status: 0, served: 'no', codes: [] });
  expect(await checked({ ...stray, 'robots.txt': `# robotsmith-ignore misplaced-file\n${RULES}` })).toMatchObject({
    status: 0,
    served: 'no',
  });
});

it.each([
  ['a copy with the same rules', { ...VITE, 'public/robots.txt': RULES, 'robots.txt': RULES.replaceAll('\n', '\r\n') }],
  [
    'a committed build',
    { ...VITE, 'public/robots.txt': RULES, 'docs/index.html': '', 'docs/robots.txt': 'User-agent: *\nAllow: /\n' },
  ],
  [
    'a file that a route imports',
    {
      ...NEXT,
      'app/robots.txt/route.ts':
        "import text from '../../robots.txt?raw';\nexport const GET = () => new Response(text);",
      'robots.txt': RULES,
    },
  ],
  ['a Hugo theme', { 'theme.toml': '', 'hugo.toml': '', 'layouts/robots.txt': RULES }],
  ['a config with a syntax error', { ...NEXT, 'next.config.js': 'module.exports = {', 'public/robots.txt': RULES }],
  [
    'a base path from a variable',
    { ...NEXT, 'next.config.js': 'module.exports = { basePath: process.env.BASE };', 'public/robots.txt': RULES },
  ],
  [
    'a base path on a host that serves the root',
    { ...VITE, 'vite.config.js': "export default { base: '/app/' };", 'netlify.toml': '', 'public/robots.txt': RULES },
  ],
  [
    'middleware that depends on a database',
    {
      ...NEXT,
      'public/robots.txt': RULES,
      'middleware.ts': "import { guard } from 'some-auth';\nexport default guard();",
    },
  ],
])('gives no warning for %s', async (_, files) => {
  expect(await checked(files)).toMatchObject({ status: 0, codes: [] });
});

it('warns of middleware that takes only the sitemap', async () => {
  const middleware = `import { NextResponse } from 'next/server';
export default (request) => NextResponse.redirect(new URL('/login', request.url));
export const config = { matcher: '/((?!login|robots.txt).*)' };`;
  const files = {
    ...NEXT,
    'app/robots.ts': SOURCE,
    'app/sitemap.ts': 'export default () => [];',
    'middleware.ts': middleware,
  };
  expect(await checked(files)).toMatchObject({ served: 'yes', codes: ['request-intercepted'] });
  expect((await run(files, 'check')).stdout).toContain(
    'middleware.ts:3:25: warning: The middleware in middleware.ts redirects /sitemap.xml to /login.',
  );
});

it.each([
  ['WordPress', 'yes', 'robots.txt', { 'wp-config.php': '', 'robots.txt': RULES }],
  [
    'WordPress',
    'unknown',
    'wp-content/themes/a/functions.php',
    { 'wp-content/themes/a/functions.php': "<?php\nadd_filter('robots_txt', 'mine');" },
  ],
  [
    'Shopify',
    'yes',
    'templates/robots.txt.liquid',
    { 'layout/theme.liquid': '', 'sections/a': '', 'config/a': '', 'templates/robots.txt.liquid': RULES },
  ],
  [
    'ASP.NET Core',
    'yes',
    'wwwroot/robots.txt',
    {
      'a.csproj': '<Project Sdk="Microsoft.NET.Sdk.Web">',
      'Program.cs': 'app.MapStaticAssets();',
      'wwwroot/robots.txt': RULES,
    },
  ],
  [
    'ASP.NET Core',
    'unknown',
    'wwwroot/robots.txt',
    {
      'a.csproj': '<Project Sdk="Microsoft.NET.Sdk.Web">',
      'Program.cs': '// app.UseStaticFiles();',
      'wwwroot/robots.txt': RULES,
    },
  ],
  ...[
    ['yes', 'web/robots.txt', false],
    ['yes', 'assets/robots.txt', 'assets/robots.txt'],
    ['unknown', 'web/robots.txt', undefined],
  ].map(([served, source, mapping]) => {
    const scaffold = { locations: { 'web-root': 'web/' }, 'file-mapping': { '[web-root]/robots.txt': mapping } };
    const composer = JSON.stringify({
      require: { 'drupal/core-composer-scaffold': '^11' },
      extra: { 'drupal-scaffold': scaffold },
    });
    return [
      'Drupal',
      served,
      source,
      { 'composer.json': composer, 'web/robots.txt': RULES, [source]: `${RULES}Disallow: /mine/\n` },
    ];
  }),
])('says of a %s site %s, with %s', async (framework, served, source, files) => {
  expect(await checked(files)).toMatchObject({ framework, served, source, codes: [] });
});

describe('the other commands', () => {
  const rivals = { ...NEXT, 'public/robots.txt': RULES, 'app/robots.ts': SOURCE };

  it.each([['test', '/a'], ['summary'], ['policy', '--block', 'GPTBot'], ['render']])(
    '%s says that a file is not served',
    async (command, ...rest) => {
      for (const [files, path] of [
        [rivals, 'app/robots.ts'],
        [{ ...VITE, 'robots.txt': RULES }, 'robots.txt'],
      ]) {
        const { stdout, stderr } = await run(files, command, path, ...rest);
        expect(stdout + stderr).toContain('Crawlers do not get this file.');
      }
    },
  );

  it.each([
    ['test', '/admin/'],
    ['summary'],
    ['policy', '--block', 'GPTBot'],
    ['render'],
    ['tidy'],
    ['format'],
    ['export', '--to', 'nginx', '--block', 'GPTBot'],
  ])('%s takes a folder for the file that it serves', async (command, ...rest) => {
    const cwd = folderWith(inFolder('site', rivals));
    const named = await robotsmith([command, join('site', 'public', 'robots.txt'), ...rest], { cwd });
    expect(named.status).toBe(0);
    for (const folder of ['site', '.'])
      expect((await robotsmith([command, folder, ...rest], { cwd })).stdout).toBe(named.stdout);
  });

  it('writes into the file that a folder serves', async () => {
    const cwd = folderWith(rivals);
    expect((await robotsmith(['policy', '.', '--block', 'GPTBot', '--write'], { cwd })).stderr).toContain(
      'Wrote public/robots.txt',
    );
    expect(
      ['public/robots.txt', 'app/robots.ts'].map((path) => readFileSync(join(cwd, path), 'utf8').includes('GPTBot')),
    ).toEqual([true, false]);
  });

  it('compares what a folder served at a revision with what it serves now', async () => {
    const cwd = committed(rivals);
    rmSync(join(cwd, 'public/robots.txt'));
    const { status, stdout } = await robotsmith(['diff', '.', '--base', 'HEAD'], { cwd });
    expect([status, stdout]).toEqual([1, expect.stringMatching(/\/code\/[\s\S]*\/admin\/|\/admin\/[\s\S]*\/code\//)]);
  });

  it.each([
    ['serves no robots.txt', { ...VITE, 'robots.txt': RULES }],
    ['has several sites: a and b', { ...inFolder('a', rivals), ...inFolder('b', rivals) }],
    ['cannot read the rules', { artisan: '', 'routes/web.php': "<?php\nRoute::get('/robots.txt', Robots::class);" }],
    ['Found no robots.txt', NEXT],
  ])('refuses a folder that %s', async (cause, files) => {
    expect(await run(files, 'summary', '.')).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  });
});

describe('init', () => {
  it.each([
    ['src/public/robots.txt', { '.vitepress/config.ts': "export default { srcDir: 'src' };" }],
    ['app/robots.txt', { ...NEXT, '.gitignore': '/public/\n' }],
    ['layouts/robots.txt', { 'hugo.toml': 'enableRobotsTXT = true\n' }],
    [
      'public/robots.txt',
      { '.eleventy.js': "module.exports = (config) => { config.addPassthroughCopy({ public: '/' }); };" },
    ],
    [
      'assets/robots.txt',
      { 'app.py': "from flask import Flask\napp = Flask(__name__, static_url_path='', static_folder='assets')\n" },
    ],
  ])('writes %s, which is then served', async (source, files) => {
    const cwd = folderWith(files);
    expect((await robotsmith(['init'], { cwd })).stdout).toContain(`Created ${source}`);
    expect((await robotsmith(['check', '--format', 'json'], { cwd })).json().sites).toMatchObject([
      { served: 'yes', source },
    ]);
  });

  it.each([
    ['add a route', { 'app.py': 'from flask import Flask\napp = Flask(__name__)\n', 'static/a.css': '' }],
    ['add a route', { 'manage.py': 'import django', 'static/a.css': '' }],
    ['addPassthroughCopy', { '.eleventy.js': 'module.exports = () => {};' }],
    ['Git ignores public/robots.txt', { ...VITE, '.gitignore': 'public\n' }],
    ['lies below /docs', { ...NEXT, 'next.config.js': "module.exports = { basePath: '/docs' };" }],
    ['Move it to public/robots.txt', { ...VITE, 'robots.txt': RULES }],
    ['nginx.conf mentions', { ...VITE, 'nginx.conf': 'location = /robots.txt { return 200 "x"; }' }],
    [
      'vercel.json',
      { ...VITE, 'vercel.json': '{ "rewrites": [{ "source": "/robots.txt", "destination": "/api/seo" }] }' },
    ],
  ])('writes nothing, and says "%s"', async (cause, files) => {
    const cwd = committed({ ...files, 'README.md': '' });
    expect(await robotsmith(['init'], { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
    expect(execFileSync('git', ['status', '--short', '--ignored'], { cwd, encoding: 'utf8' })).toBe('');
  });

  it("keeps jekyll-sitemap's line, and asks for the site if it cannot", async () => {
    const cwd = folderWith({ '_config.yml': 'plugins:\n  - jekyll-sitemap\n' });
    expect([(await robotsmith(['init'], { cwd })).status, existsSync(join(cwd, 'robots.txt'))]).toEqual([2, false]);
    writeFileSync(join(cwd, '_config.yml'), 'url: https://ferns.dev\nplugins:\n  - jekyll-sitemap\n');
    await robotsmith(['init'], { cwd });
    expect(readFileSync(join(cwd, 'robots.txt'), 'utf8')).toContain('Sitemap: https://ferns.dev/sitemap.xml');
  });
});

it.each([
  ['no', { 'netlify.toml': '[[redirects]]\nfrom = "/*"\nto = "/en/:splat"\nforce = true\n' }],
  ['no', { 'wrangler.toml': '', 'public/_redirects': '/* /en/:splat 302\n' }],
  ['yes', { 'wrangler.toml': '', 'public/_redirects': '/* /index.html 200\n' }],
  ['unknown', { 'public/_redirects': '/* /en/:splat 302\n' }],
  ['unknown', { 'functions/robots.txt.js': '' }],
  ['unknown', { 'vercel.json': '{ "redirects": [' }],
  ['no', { 'vercel.json': '{ "routes": [{ "src": "/(.*)", "dest": "/index.html" }] }' }],
  ['yes', { 'vercel.json': '{ "routes": [{ "handle": "filesystem" }, { "src": "/(.*)", "dest": "/index.html" }] }' }],
])('says %s behind the host rules %j', async (served, files) => {
  expect((await checked({ ...VITE, 'public/robots.txt': RULES, ...files })).served).toBe(served);
});

describe('a live check', () => {
  it('warns when rules come with status 404, and not when a page does', async () => {
    const check = async (body) => robotsmith(['check', (await serve({ '/robots.txt': { status: 404, body } })).origin]);
    expect(await check(RULES)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/warning: .*status is 404.*\[not-served\]/),
    });
    expect((await check('<h1>Not found</h1>')).status).toBe(0);
  });

  it.each([RULES, { status: 404 }])('names a redirect that ends in %j', async (end) => {
    const { origin } = await serve({ '/robots.txt': { status: 307, headers: { location: '/login' } }, '/login': end });
    expect((await robotsmith(['check', origin])).stdout).toContain(` to ${origin}/login`);
  });
});

const SITEMAP = {
  'next-sitemap.config.js': "module.exports = { siteUrl: 'https://ferns.dev', generateRobotsTxt: true };",
};
const scripts = (all) => ({ 'package.json': JSON.stringify({ scripts: all, dependencies: { next: '*' } }) });
const GUARDED = `import { NextResponse } from 'next/server';
export default () => (process.env.AUTH_SECRET ? NextResponse.next() : new NextResponse('No secret', { status: 500 }));`;

it.each([
  [
    'yes',
    'next-sitemap.config.js',
    { ...SITEMAP, ...scripts({ build: 'next build && npm run map', map: 'next-sitemap' }) },
  ],
  ['yes', 'public/robots.txt', { ...SITEMAP, ...scripts({ build: 'next build', map: 'next-sitemap' }) }],
  ['unknown', 'next-sitemap.config.js', { ...SITEMAP, '.github/workflows/staging.yml': '- run: npx next-sitemap\n' }],
  ['unknown', 'public/robots.txt', { 'app/robots.ts': SOURCE, 'vercel.json': '{}' }],
  ['yes', 'public/robots.txt', { 'middleware.ts': GUARDED }],
])('says %s of %s in a Next.js site with a plain file (%#)', async (served, source, files) => {
  expect(await checked({ ...NEXT, 'public/robots.txt': RULES, ...files })).toMatchObject({ served, source });
});
