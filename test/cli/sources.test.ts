import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { nextRobots } from '../services/sources/projects.ts';
import { committed, folderWith, robotsmith } from '../support/cli.ts';

const STAGED = nextRobots(
  "{ rules: { disallow: process.env.STAGE === 'live' ? '/a' : '/' }, sitemap: process.env.MAP }",
);

it('renders production, or what --env and the project file give', async () => {
  const cwd = folderWith(STAGED);
  const render = async (...args) => (await robotsmith(['render', 'app/robots.ts', ...args], { cwd })).stdout;
  expect(await render()).toBe('User-Agent: *\nDisallow: /a\n\nSitemap: {{ MAP }}\n');
  expect(await render('--env', 'MAP=https://example.com/s.xml?a=1')).toBe(
    'User-Agent: *\nDisallow: /\n\nSitemap: https://example.com/s.xml?a=1\n',
  );
  writeFileSync(join(cwd, 'robotsmith.json'), '{ "env": { "STAGE": "live" } }');
  expect(await render()).toBe('User-Agent: *\nDisallow: /a\n\nSitemap: {{ MAP }}\n');
  expect(
    (await robotsmith(['test', 'app/robots.ts', '/b', '--crawler', 'Googlebot', '--env', 'STAGE=test'], { cwd }))
      .stdout,
  ).toMatch(/blocked/i);
});

it('finds sources in a monorepo, proves expectations, and reports in the file that holds the cause', async () => {
  const cwd = folderWith({
    'apps/web/app/robots.ts':
      "import { closed } from '../closed';\nexport default () => ({ rules: { disallow: closed } });\n",
    'apps/web/closed.ts': "export const closed = [\n  '/_next/',\n  '/blog/',\n];\n",
    'apps/docs/astro.config.mjs': 'export default {};',
    'robotsmith.json': '{ "expect": [{ "crawlers": ["Googlebot"], "paths": ["/blog/"], "verdict": "allowed" }] }',
  });
  const { status, json } = await robotsmith(['check', '--format', 'json'], { cwd });
  expect(status).toBe(1);
  expect(json().files).toMatchObject([
    { path: join('apps/web/app/robots.ts'), findings: [] },
    {
      path: join('apps/web/closed.ts'),
      findings: [
        { code: 'blocks-rendering', line: 2, column: 4 },
        { code: 'expectation-failed', line: 3 },
      ],
    },
  ]);
});

it('compares every source that changed, through its imports too', async () => {
  const cwd = committed({
    ...nextRobots('{ rules: { disallow } }', "import { disallow } from '../paths';\n"),
    'paths.ts': "export const disallow = '/a';",
    'same/robots.txt': 'User-agent: *\nDisallow: /a\n',
    'gone/robots.txt': 'User-agent: *\nDisallow: /a\n',
  });
  expect(await robotsmith(['diff', '--base', 'HEAD'], { cwd })).toMatchObject({
    status: 0,
    stdout: 'No robots.txt has changed since HEAD.\n',
  });
  writeFileSync(join(cwd, 'paths.ts'), "export const disallow = '/b';");
  rmSync(join(cwd, 'gone'), { recursive: true });
  const { status, json } = await robotsmith(['diff', '--base', 'HEAD', '--format', 'json'], { cwd });
  expect(status).toBe(1);
  expect(json().files).toMatchObject([{ equivalent: false }, { equivalent: false }]);
});

it('proves nothing where the code behind a hole has changed', async () => {
  const cwd = committed(nextRobots("{ rules: { disallow: load('a') } }"));
  writeFileSync(join(cwd, 'app/robots.ts'), nextRobots("{ rules: { disallow: load('b') } }")['app/robots.ts']);
  const { json } = await robotsmith(['diff', '--base', 'HEAD', 'app/robots.ts', '--format', 'json'], { cwd });
  expect(json().undecided).not.toEqual([]);
});

it('writes a policy into the code, and lets no other command rewrite it', async () => {
  const cwd = folderWith(STAGED);
  for (const command of ['tidy', 'format'])
    expect((await robotsmith([command, 'app/robots.ts', '--write'], { cwd })).status).toBe(2);
  await robotsmith(['check', '--fix'], { cwd });
  expect(readFileSync(join(cwd, 'app/robots.ts'), 'utf8')).toBe(STAGED['app/robots.ts']);
  expect((await robotsmith(['policy', 'app/robots.ts', '--block', 'ai-training', '--write'], { cwd })).status).toBe(0);
  expect((await robotsmith(['render', 'app/robots.ts'], { cwd })).stdout).toContain('User-Agent: GPTBot\n');
});

it('refuses to edit a file that the next build writes over', async () => {
  const text = 'User-agent: *\nAllow: /\n';
  const cwd = folderWith({
    'public/robots.txt': text,
    'next-sitemap.config.js': "module.exports = { siteUrl: 'https://example.com', generateRobotsTxt: true };",
  });
  const { status, stderr } = await robotsmith(['policy', 'public/robots.txt', '--block', 'GPTBot', '--write'], { cwd });
  expect([status, readFileSync(join(cwd, 'public/robots.txt'), 'utf8')]).toEqual([2, text]);
  expect(stderr).toContain('Make the change in next-sitemap.config.js');
});

it.each([
  ['a Django view', 'site/urls.py', "from django.urls import path\nurlpatterns = [path('robots.txt', robots)]\n"],
  [
    'a WordPress filter',
    'theme/functions.php',
    "<?php\nadd_filter('robots_txt', function ($text) { return $text; });\n",
  ],
])('names %s, which it cannot read', async (kind, path, text) => {
  const cwd = folderWith({ [path]: text });
  expect(await robotsmith(['check', path], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(`${kind}.*dev server`),
  });
  expect(await robotsmith(['check'], { cwd })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(`cannot tell.*${kind}.*\\nNo file was checked`),
  });
});

it('reads a quoted line of a Shopify theme as the line that it prints', async () => {
  const cwd = folderWith({ 'robots.txt.liquid': "User-agent: *\n{{ 'Disallow: /x' }}\n" });
  const { stdout } = await robotsmith(
    ['test', 'robots.txt.liquid', '/x', '--crawler', 'Googlebot', '--format', 'json'],
    { cwd },
  );
  expect(stdout).toContain('"blocked"');
  expect(stdout).not.toMatch(/"conditional": ?true/);
});

it('says beside a verdict that a plain file is served instead', async () => {
  const cwd = folderWith({ ...STAGED, 'public/robots.txt': 'User-agent: *\nDisallow:\n' });
  expect((await robotsmith(['test', 'app/robots.ts', '/a'], { cwd })).stdout).toContain('both provide /robots.txt');
});

it('stays in production when the project file gives one variable, and still says which others matter', async () => {
  const cwd = folderWith({
    'robotsmith.json': '{ "env": { "SITE_URL": "https://ferns.shop" } }',
    'app/robots.ts':
      "export default () => ({ rules: { disallow: process.env.VERCEL_ENV === 'production' ? '/a/' : '/' }, sitemap: process.env.SITE_URL + '/s.xml' });",
  });
  const { files } = (await robotsmith(['check', '--format', 'json'], { cwd })).json();
  expect(files[0].findings).toMatchObject([
    { severity: 'info', message: expect.stringMatching(/^If VERCEL_ENV is not/) },
  ]);
  expect((await robotsmith(['render', 'app/robots.ts', '--env', 'A=1'], { cwd })).stdout).toMatch(/: \/\n.*ferns/s);
});
