import { describe, expect, it } from 'vitest';
import { findingsIn, nextRobots, route, sourceIn, textOf, variantsIn } from './projects.ts';

const codesIn = async (files) => (await findingsIn(await sourceIn(files))).map(({ code }) => code);
const astro = (options, site = "site: 'https://example.com',") => ({
  'astro.config.mjs': `import robots from 'astro-robots-txt';\nexport default { ${site} integrations: [robots(${options})] };`,
});
const nuxt = (rest) => ({
  'nuxt.config.ts': `export default defineNuxtConfig({ modules: ['@nuxtjs/robots'], ${rest} });`,
});

describe('what cannot be known', () => {
  it.each([
    ['a package', "import { paths } from 'cms';\n", 'paths'],
    ['an endless loop', 'function spin() { for (;;) {} }\n', 'spin()'],
    ['endless recursion', 'const again = () => again();\n', 'again()'],
    ['a string that doubles', "function grow() { let s = '/a'; for (;;) s += s; }\n", 'grow()'],
    ['a pattern that takes for ever', '', `'/${'a'.repeat(60)}!'.replace(/(a+)+$/, '')`],
    ['a list that a package may change', "import { fill } from 'cms';\nconst paths = ['/a'];\nfill(paths);\n", 'paths'],
    [
      'an object that a package may change',
      "import { fill } from 'cms';\nconst site = { paths: '/a' };\nfill(site);\n",
      'site.paths',
    ],
    ['a file outside the project', "import paths from '../../outside.json';\n", 'paths'],
  ])('leaves the rules open for %s', async (_, above, paths) => {
    const source = await sourceIn(nextRobots(`{ rules: { disallow: ${paths} } }`, above));
    expect(source.file.isTemplate).toBe(true);
    expect((await findingsIn(source)).map(({ code }) => code)).toEqual(['unknown-output']);
  });

  const PATHS = "import { each } from 'cms';\nlet paths = ['/a'];\nconst site = { paths, other: '/b' };\n";

  it.each([
    ["a package's callback", 'each((path) => paths.push(path));'],
    ['a callback that assigns', "each(() => { paths = ['/']; });"],
    ['a callback whose result is kept', 'const done = await each((path) => paths.push(path));'],
    ['a callback among options', 'const done = each({ onItem(path) { site.paths.push(path); } });'],
    ['a named callback', 'function add(path) { paths.push(path); }\neach(add);'],
    [
      'a function that a callback calls',
      'const add = (list, path) => list.push(path);\neach((path) => add(paths, path));',
    ],
    ['another name for the list', 'each((path) => { const { paths: list } = site; list.push(path); });'],
    ['a handler of errors', "await each().catch(() => { paths = ['/']; });"],
    ['a constructor', "class Closer { constructor() { paths.push('/'); } }\nnew Closer();"],
    ['a static method', "class Closer { static close() { paths.push('/'); } }\nCloser.close();"],
    [
      'an instance that keeps the list',
      "class Rules { constructor(list) { this.list = list; } add(path) { this.list.push(path); } }\nconst rules = new Rules(paths);\nrules.add('/');",
    ],
    ['a generator function', "function* close() { paths.push('/'); }\nconst all = [...close()];"],
  ])('takes no list as certain that is changed by %s', async (_, code) => {
    const source = await sourceIn(nextRobots('{ rules: { disallow: paths } }', `${PATHS}${code}\n`));
    expect(source.file.isTemplate).toBe(true);
    expect((await findingsIn(source)).map(({ code }) => code)).toEqual(['unknown-output']);
  });

  it.each([
    ['only reads it', 'each((path) => paths.includes(path));'],
    ['changes its own list of that name', 'each(() => { const paths = []; paths.push(1); });'],
    ['changes its parameter of that name', 'each((paths) => paths.push(1));'],
    ['changes something beside it', "each(() => { site.other = '/c'; });"],
    ['calls itself', 'function again() { each(again); again(); }\neach(again);'],
  ])('keeps a list certain when a callback %s', async (_, code) => {
    const source = await sourceIn(nextRobots('{ rules: { disallow: paths } }', `${PATHS}${code}\n`));
    expect(textOf(source)).toBe('User-Agent: *\nDisallow: /a\n\n');
  });

  it.each([
    ['the config', nuxt("hooks: { 'robots:config': (config) => config.disallow.push('/') }")],
    ['a server plugin', { ...nuxt(''), 'server/plugins/seo.ts': "hook('robots:robots-txt', close);" }],
    ['a listed plugin', { ...nuxt("nitro: { plugins: ['~/extra/seo'] }"), 'extra/seo.ts': 'hook("robots:config");' }],
    ['a local module', { ...nuxt(''), 'modules/seo/index.ts': "nuxt.hook('robots:config', close);" }],
  ])('leaves the rules of Nuxt open for a hook in %s', async (_, files) => {
    expect(await codesIn(files)).toEqual(['unknown-output']);
    expect(await codesIn({ ...nuxt(''), 'server/plugins/seo.ts': "hook('request', log);" })).toEqual([]);
  });

  it('reads neither .env nor its own environment, and a hole in the sitemap leaves the rules certain', async () => {
    const source = await sourceIn({
      ...nextRobots("{ rules: { disallow: '/a' }, sitemap: process.env.PATH + '/s.xml' }"),
      '.env': 'PATH=https://example.com',
    });
    expect(textOf(source)).toBe('User-Agent: *\nDisallow: /a\n\nSitemap: {{ PATH }}/s.xml\n');
    expect(source.file.isTemplate).toBe(false);
  });

  it('shows both ways of a condition on the request', async () => {
    const source = await sourceIn(route("'User-agent: *\\nDisallow: ' + (isLive() ? '/a' : '/')"));
    expect(textOf(source)).toBe('User-agent: *\n{% if isLive() %}\nDisallow: /a\n{% else %}\nDisallow: /\n{% endif %}');
  });
});

it('takes production by default, and offers the other environments', async () => {
  const source = await sourceIn(
    nextRobots("{ rules: { disallow: process.env.VERCEL_ENV === 'production' ? '/a' : '/' } }"),
  );
  const variants = [...(await variantsIn(source))].map(([name, variant]) => [name, variant.file.lines[1].text]);
  expect(variants).toEqual([
    ['Production', 'Disallow: /a'],
    ['VERCEL_ENV=preview', 'Disallow: /'],
    ['Production, with no variable set', 'Disallow: /'],
  ]);
  expect((await findingsIn(source)).map(({ code, level }) => [code, level])).toEqual([['unset-variable', 'info']]);
});

it.each([
  ['ignored-option', nextRobots("{ rules: { useragent: 'GPTBot', disallow: '/a' } }")],
  ['unreadable-source', nextRobots('{ rules: [')],
  ['placeholder-address', nextRobots("{ rules: { disallow: '/a' }, sitemap: 'http://localhost:3000/s.xml' }")],
  ['unset-variable', nextRobots("{ rules: { disallow: '/a' }, sitemap: process.env.SITE + '/s.xml' }")],
  ['generator-trap', astro("{ policy: [{ userAgent: '*', disallow: '/a%20b' }] }")],
  ['generator-trap', astro('', '')],
  ['generator-trap', astro("{ host: 'https://example.com' }")],
  [
    'generator-trap',
    { 'next-sitemap.config.js': "module.exports = { siteUrl: 'https://example.com', robotsTxtOptions: {} };" },
  ],
  ['generator-trap', nuxt("robots: { allow: '/blog', disallow: '/' }")],
  ['ignored-option', nuxt("robots: { UserAgent: '*', Disallow: '/a' }")],
  ['unknown-output', nuxt("extends: ['@nuxt/ui-pro']")],
])('finds %s (%#)', async (code, files) => {
  expect(await codesIn(files)).toContain(code);
});

it('heeds a comment in the code', async () => {
  expect(
    await codesIn(nextRobots("{\n// robotsmith-ignore blocks-rendering\nrules: { disallow: '/_next/' } }")),
  ).toEqual([]);
});

it('names the lines of the code in a message', async () => {
  const source = await sourceIn(
    nextRobots("{ rules: [\n\n\n{ disallow: '/a' },\n{ userAgent: 'bingbot', allow: '/' }] }"),
  );
  expect((await findingsIn(source))[0]).toMatchObject({
    range: { start: { line: 5 } },
    message: expect.stringContaining('line 5 blocks'),
  });
});

it.each([
  ['a declaration', "const close = () => paths.push('/b');\nconst count = close();", {}],
  [
    'an import',
    "import './more';\nimport './style.css';",
    { 'app/more.ts': "import { paths } from './paths';\npaths.push('/b');" },
  ],
])('follows the side effect of %s that nothing uses', async (_, code, files) => {
  const source = await sourceIn({
    ...nextRobots('{ rules: { disallow: paths } }', `import { paths } from './paths';\n${code}\n`),
    'app/paths.ts': "export const paths = ['/a'];",
    ...files,
  });
  expect(textOf(source)).toBe('User-Agent: *\nDisallow: /a\nDisallow: /b\n\n');
});

it('gives a constant the value that it had where it is declared', async () => {
  const source = await sourceIn(
    nextRobots('{ rules: { disallow: early } }', "const all = ['/a'];\nconst early = [...all];\nall.push('/b');\n"),
  );
  expect(textOf(source)).toBe('User-Agent: *\nDisallow: /a\n\n');
});

it.each([
  ['const o = { a: 1, b: 2, 1: 3 }; delete o.a; return Object.keys(o).join();', '1,b'],
  ["var x = 'a'; if (x) { var x = 'b'; } { var x; } return x;", 'b'],
  ['const f = []; for (let i = 0; i < 2; i++) f.push(() => i); return f.map((g) => g()).join();', '0,1'],
  ["let r = 'a'; try { try { throw new Error('x'); } finally { r = 'b'; } } catch {} return r;", 'b'],
  ["let n = '1'; const o = { get a() { return n; } }; o.a; n = '2'; return o.a;", '2'],
  ["try { ping(); return 'a'; } catch { return 'b'; }", '{% if ping() succeeds %}\na\n{% else %}\nb\n{% endif %}'],
  ["const u = new URL('https://example.com'); u.searchParams.set('a', 'b'); return u.href;", '{{ make() }}'],
  ["const o = { l: [], add(x) { this.l.push(x); } }; o.add('a'); return o.l.join();", 'a'],
])('follows JavaScript, or shows a hole: %s', async (body, text) => {
  expect(textOf(await sourceIn(route('make()', `function make() { ${body} }\n`)))).toBe(text);
});
