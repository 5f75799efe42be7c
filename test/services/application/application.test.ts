import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { finish } from '../../../server/src/base/work.ts';
import { FRAMEWORKS } from '../../../server/src/core/frameworks/index.ts';
import { generatorFor, routeReaderFor, setupReaderFor } from '../../../server/src/core/frameworks/readers.ts';
import { diskFiles, uriOfPath } from '../../../server/src/io/files.ts';
import { Applications } from '../../../server/src/services/application/index.ts';
import { folderWith, robotsmith } from '../../support/cli.ts';
import { manifest, PAGE } from '../../support/sites.ts';

const applicationWith = (files) => new Applications(diskFiles).inFolder(uriOfPath(folderWith(files)));
const lineOf = ({ place }) => `${place.uri.split('/').at(-1)}:${place.range.start.line + 1}`;
const ROBOTS = "export default () => ({ rules: { disallow: '/a' } });\n";

it('lists every folder of a framework, and finds the readers that each descriptor promises', async () => {
  const folders = readdirSync('server/src/core/frameworks').filter((name) => !name.includes('.'));
  expect(FRAMEWORKS.map(({ id }) => id).sort()).toEqual(folders.sort());
  for (const framework of FRAMEWORKS) {
    expect(Boolean(await routeReaderFor(framework))).toBe(
      existsSync(`server/src/core/frameworks/${framework.id}/routes.ts`),
    );
    expect(await setupReaderFor(framework)).toBeTypeOf('function');
    for (const place of framework.sources ?? [])
      expect((await generatorFor(framework, place)).read).toBeTypeOf('function');
  }
});

it('gives the framework, its version and each candidate', async () => {
  const application = await applicationWith({
    'package.json': '{\n"dependencies": {\n"next": "^15.1.0"\n}\n}',
    'public/robots.txt': '',
    'app/(site)/robots.txt/route.ts': '',
    'next-sitemap.config.js': "module.exports = { siteUrl: 'https://ferns.dev' };",
    'app/routes/robots[.]txt.ts': '',
  });
  const { framework } = application;
  expect([framework.value.name, framework.value.version.value, lineOf(framework)]).toEqual([
    'Next.js',
    '^15.1.0',
    'package.json:3',
  ]);
  const paths = (await application.candidates()).map(({ uri }) =>
    decodeURIComponent(uri.slice(application.root.length)),
  );
  expect(paths).toEqual(['/app/(site)/robots.txt/route.ts']);
});

it('reads no file twice, and lists no folder twice, for all that a check needs', async () => {
  const folder = folderWith({
    'package.json': manifest('next'),
    'robotsmith.json': '{}',
    'next.config.js': "module.exports = { basePath: require('./base') };",
    'base.js': "module.exports = '/docs';",
    'app/robots.ts': ROBOTS,
    'public/robots.txt': '',
    'app/page.tsx': `export const metadata = { title: 'Home' };\n${PAGE}`,
  });
  const asked = [];
  const counted = (method) => (uri, limit) => asked.push(`${method} ${uri}`) && diskFiles[method](uri, limit);
  const applications = new Applications({ ...diskFiles, read: counted('read'), list: counted('list') });
  const robots = await applications.open(uriOfPath(join(folder, 'app/robots.ts')));
  await robots.findings(await robots.site(), finish);
  expect((await robots.application.serving()).files.map(({ obstacle }) => obstacle.code)).toEqual([
    'below-base-path',
    'below-base-path',
  ]);
  expect(asked).toEqual([...new Set(asked)]);
});

describe('a fact', () => {
  const basePathIn = async (code) =>
    (await applicationWith({ 'next.config.js': code })).option('next.config', 'basePath');

  it('is known with its line', async () => {
    const fact = await basePathIn(
      "const base = '/docs';\nmodule.exports = process.env.ANALYZE ? withReport({ basePath: base }) : { basePath: base };",
    );
    expect([fact.value, lineOf(fact)]).toEqual(['/docs', 'next.config.js:1']);
  });

  it('is absent, whatever else in the config is unknown', async () => {
    const options = Array.from({ length: 30 }, (_, at) => `option${at}: process.env.FLAG_${at} ? 1 : 2`);
    expect(await basePathIn(`module.exports = { ${options} };`)).toEqual({ state: 'absent' });
  });

  it.each([
    ['module.exports = {', 'next.config.js has a syntax error on line 1'],
    ["module.exports = { basePath: process.env.BASE || '' };", 'depends on BASE'],
    ["module.exports = { basePath: process.env.PAGES ? '/docs' : undefined };", 'depends on PAGES'],
    ["module.exports = { ...require('shared-config') };", 'depends on require()'],
    ["module.exports = require('enhancer')({ basePath: '/docs' });", 'depends on require()()'],
  ])('is unknown for %s', async (code, reason) => {
    expect(await basePathIn(code)).toMatchObject({ state: 'unknown', reason: expect.stringContaining(reason) });
  });

  it.each([
    [{ 'public/robots.txt': '', 'next.config.js': 'module.exports = {' }, 'next.config.js has a syntax error'],
    [{ 'static/robots.txt': '', 'hugo.toml': 'baseURL = "' }, 'hugo.toml has a syntax error'],
    [{ 'robots.txt': '', '_config.yml': 'baseurl: [' }, '_config.yml has a syntax error'],
    [{ 'public/robots.txt': '', 'package.json': '{ "dependencies": { ' }, 'package.json is not valid JSON'],
  ])('that is unknown is told to the user (%#)', async (files, reason) => {
    const { stdout, status } = await robotsmith(['check'], { cwd: folderWith(files) });
    expect([stdout.replace(/\s+/g, ' '), status]).toEqual([
      expect.stringContaining(`not compared with the project's pages, because ${reason}`),
      0,
    ]);
  });
});

describe('a page', () => {
  const pageWith = async (code, more = {}) => {
    const site = await (
      await applicationWith({ 'package.json': manifest('next'), 'app/page.tsx': `${code}\n${PAGE}`, ...more })
    ).site();
    return site.readPages[0];
  };
  const needsOf = ({ needs }) => needs.map((need) => `${need.kind} ${need.path} ${lineOf(need)}`);

  it('has the needs of its metadata, each where it is written', async () => {
    const page = await pageWith(
      "import { CARD } from '../seo';\n/* openGraph: { images: '/old.png' } */\nexport const metadata = { openGraph: { images: [{ url: CARD }] }, robots: { index: false } };",
      { 'seo.ts': "// The card.\nexport const CARD = '/og/card.png';" },
    );
    expect(needsOf(page)).toEqual(['og:image /og/card.png seo.ts:2']);
    expect([page.tags.value.map(({ text }) => text), lineOf(page.tags), page.headers.state]).toEqual([
      ['noindex'],
      'page.tsx:3',
      'unknown',
    ]);
  });

  it('has the needs of generated metadata, as far as they are known', async () => {
    const page = await pageWith(
      "export async function generateMetadata({ params }) {\nconst post = await load(params);\nreturn { twitter: { images: process.env.SITE + '/cards/' + post.id }, alternates: { canonical: '/' + post.id } }; }",
    );
    expect([needsOf(page), page.tags.state]).toEqual([['twitter:image /cards/* page.tsx:3'], 'unknown']);
  });

  it('has no need for a tag in a comment', async () => {
    const page = await pageWith(
      'const Head = () => <>{/* <link rel="icon" href="/old.png" /> */}\n<link rel="icon" href="/new.png" /></>;',
    );
    expect(new Set(needsOf(page))).toEqual(new Set(['icon /new.png page.tsx:2']));
  });
});

describe('a framework is recognised by the project', () => {
  const render = (files) => robotsmith(['render', Object.keys(files)[0]], { cwd: folderWith(files) });
  const PAGES_ROUTE =
    "export const getServerSideProps = async ({ res }) => {\nres.setHeader('Content-Type', 'text/plain');\nres.write('User-agent: *\\n');\nres.end('Disallow: /a\\n');\nreturn { props: {} };\n};\nexport default () => null;";

  it('reads a page of Next.js at the path of an Astro endpoint', async () => {
    expect((await render({ 'src/pages/robots.txt.ts': PAGES_ROUTE, 'package.json': manifest('next') })).stdout).toBe(
      'User-agent: *\nDisallow: /a\n',
    );
  });

  it("does not take another framework's module for a source of Next.js", async () => {
    const cwd = folderWith({
      'app/robots.ts': 'export default () => null;',
      'public/robots.txt': 'User-agent: *\nDisallow:\n',
      'package.json': manifest('@react-router/dev'),
    });
    expect(await robotsmith(['check'], { cwd })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('No findings'),
    });
  });
});

it.each([
  [2, { 'app/routes/robots[.]txt.ts': '', 'package.json': manifest('@remix-run/dev') }],
  [2, { 'nuxt.config.ts': "export default { modules: ['@nuxtjs/robots'] };" }],
  [0, { 'nuxt.config.ts': "export default { modules: ['@nuxtjs/robots'], robots: false };" }],
  [2, { 'gatsby-config.js': "module.exports = { plugins: ['gatsby-plugin-robots-txt'] };" }],
  [2, { 'next-sitemap.config.js': "module.exports = { siteUrl: 'https://ferns.dev', generateRobotsTxt: true };" }],
  [0, { 'next-sitemap.config.js': "module.exports = { siteUrl: 'https://ferns.dev', generateRobotsTxt: false };" }],
  [
    2,
    { 'app/robots.ts': "export const loader = () => 'User-agent: *';", 'package.json': manifest('@react-router/dev') },
  ],
  [2, { 'package.json': '{ "dependencies": {' }],
])('init ends with %i beside %j', async (status, files) => {
  expect((await robotsmith(['init'], { cwd: folderWith(files) })).status).toBe(status);
});

it('reads an option beside one that is too costly to follow', async () => {
  const config = `import { readdirSync } from 'node:fs';
const walk = (folder) => readdirSync(folder).flatMap((name) => (name.isFolder ? walk(name) : name));
export default { base: '/docs/', sidebar: walk('.') };`;
  const application = await applicationWith({ '.vitepress/config.js': config });
  const facts = [
    await application.option('.vitepress/config', 'base'),
    await application.option('.vitepress/config', 'sidebar'),
  ];
  expect(facts).toMatchObject([{ state: 'known', value: '/docs/' }, { state: 'unknown' }]);
});
