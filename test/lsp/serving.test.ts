import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { pathOfUri, uriOfPath } from '../../server/src/io/files.ts';
import { getServing } from '../../server/src/protocol/serving.ts';
import { folderWith } from '../support/cli.ts';
import { startServer } from '../support/lsp.ts';
import { manifest } from '../support/sites.ts';

const RULES = 'User-agent: *\nDisallow: /admin/\n';
const SOURCE = "export default () => ({ rules: { userAgent: '*', disallow: '/code/' } });\n";
const NEXT = { 'package.json': manifest('next') };
const LOGIN =
  "import { NextResponse } from 'next/server';\nexport default (request) => NextResponse.redirect(new URL('/login', request.url));\n";
const angular = (assets) =>
  JSON.stringify({ projects: { a: { sourceRoot: 'src', architect: { build: { options: { assets } } } } } }, null, 2);

/** Opens the first file, and waits for its warning. */
async function warned(files) {
  const [folder, server] = [folderWith(files), await startServer()];
  const [path, text] = Object.entries(files)[0];
  const uri = await server.open(
    text,
    uriOfPath(join(folder, path)),
    path.endsWith('.txt') ? 'robots-txt' : 'typescript',
  );
  const [diagnostic] = await server.diagnostics(uri, (all) => all.some(({ severity }) => severity === 2));
  const actions = await server.ask('textDocument/codeAction', {
    textDocument: { uri },
    range: diagnostic.range,
    context: { diagnostics: [] },
  });
  return { server, uri, diagnostic, actions, read: (name) => readFileSync(join(folder, name), 'utf8') };
}

/** Does on disk what the client's command does, and gives the URI that the file then has. */
function apply(
  {
    command: {
      arguments: [first, target],
    },
  },
  uri,
) {
  if (!target) writeFileSync(pathOfUri(first.uri), first.newText);
  else {
    mkdirSync(dirname(pathOfUri(target)), { recursive: true });
    renameSync(pathOfUri(first), pathOfUri(target));
  }
  return target ?? uri;
}

it.each([
  ['public/robots.txt', RULES, { 'robots.txt': RULES, 'vite.config.js': 'export default {};', 'index.html': '' }],
  ['app/robots.ts', SOURCE, { 'app/robot.ts': SOURCE, ...NEXT }],
  ['app/robots.ts', SOURCE, { 'app/[locale]/robots.ts': SOURCE, ...NEXT }],
  [
    'app/robots.ts',
    `${SOURCE}\nexport const dynamic = 'force-static';\n`,
    { 'app/robots.ts': SOURCE, 'next.config.js': "module.exports = { output: 'export' };", ...NEXT },
  ],
  [
    'middleware.ts',
    `${LOGIN}export const config = { matcher: ['/((?!robots.txt|sitemap.xml|api).*)'] };`,
    {
      'public/robots.txt': RULES,
      'middleware.ts': `${LOGIN}export const config = { matcher: ['/((?!api).*)'] };`,
      ...NEXT,
    },
  ],
  [
    'middleware.ts',
    `${LOGIN}\nexport const config = { matcher: '/((?!robots.txt|sitemap.xml).*)' };\n`,
    { 'public/robots.txt': RULES, 'middleware.ts': LOGIN, ...NEXT },
  ],
  [
    'hugo.toml',
    'enableRobotsTXT = true\r\ntitle = "A"\r\n[params]\r\n',
    { 'layouts/robots.txt': RULES, 'hugo.toml': 'title = "A"\r\n[params]\r\n' },
  ],
  [
    'hugo.yaml',
    'title: A\nenableRobotsTXT: true\n',
    { 'layouts/robots.txt': RULES, 'hugo.yaml': 'title: A\nenableRobotsTXT: false\n' },
  ],
  [
    'conf.py',
    'html_theme = "a"\n\nhtml_extra_path = ["robots.txt"]\n',
    { 'robots.txt': RULES, 'conf.py': 'html_theme = "a"' },
  ],
  [
    'conf.py',
    'html_theme = "a"\nhtml_extra_path = ["robots.txt", "b.html"]\n',
    { 'robots.txt': RULES, 'conf.py': 'html_theme = "a"\nhtml_extra_path = ["b.html"]\n' },
  ],
  [
    'angular.json',
    angular(['src/assets', 'src/robots.txt']),
    { 'src/robots.txt': RULES, 'angular.json': angular(['src/assets']) },
  ],
  [
    '.eleventy.js',
    "module.exports = function (config) {\n\tconfig.addPassthroughCopy('src/robots.txt')\n\treturn { dir: { input: 'src' } }\n}\n",
    {
      'src/robots.txt': RULES,
      '.eleventy.js': "module.exports = function (config) {\n\treturn { dir: { input: 'src' } }\n}\n",
    },
  ],
])('has a fix that makes %s right, after which the file is served (%#)', async (path, text, files) => {
  const { server, uri, actions, read } = await warned(files);
  const now = apply(
    actions.find(({ isPreferred }) => isPreferred),
    uri,
  );
  expect(read(path)).toBe(text);
  await vi.waitFor(
    async () => expect(await server.ask(getServing, { uri: now })).toMatchObject({ served: 'yes', isWarning: false }),
    20_000,
  );
  await server.diagnostics(uri, (all) => all.every(({ severity }) => severity !== 2));
});

it('offers no fix that would make a second file compete with the one that is served', async () => {
  const { diagnostic, actions } = await warned({
    'layouts/robots.txt': RULES,
    'static/robots.txt': '',
    'hugo.toml': '',
  });
  expect(diagnostic.message).toContain('The site serves static/robots.txt.');
  expect(actions.filter(({ isPreferred }) => isPreferred)).toEqual([]);
});

it('records in the project file that a file is served, and heeds an ignore comment before it is saved', async () => {
  const files = {
    'docs/robots.txt': RULES,
    'mkdocs.yml': 'site_url: https://example.com/a/\n',
    'robotsmith.json': '{}\n',
  };
  const { server, uri, actions, read } = await warned(files);
  expect(await server.ask(getServing, { uri })).toMatchObject({
    headline: 'Not served',
    place: { name: 'mkdocs.yml:1' },
  });
  await server.change(uri, `# robotsmith-ignore below-base-path\n${RULES}`);
  await server.diagnostics(uri, ({ length }) => length === 0);
  apply(actions[0], uri);
  expect(JSON.parse(read('robotsmith.json'))).toEqual({ overrides: [{ files: ['/docs/robots.txt'], served: true }] });
  await vi.waitFor(async () => expect((await server.ask(getServing, { uri })).served).toBe('yes'), 20_000);
});
