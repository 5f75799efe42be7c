// What the user is told about a plugin's options. test/builds compares the texts with those of real builds.
import { readFileSync } from 'node:fs';
import validRange from 'semver/ranges/valid.js';
import { describe, expect, it } from 'vitest';
import { FRAMEWORKS } from '../../../server/src/core/frameworks/index.ts';
import { generatorFor } from '../../../server/src/core/frameworks/readers.ts';
import { findingsIn, sourceIn, textOf } from '../../services/sources/projects.ts';
import { folderWith, robotsmith } from '../../support/cli.ts';

const manifest = (dependencies) => ({ 'package.json': JSON.stringify({ dependencies }) });
const toldOf = async (files) => (await findingsIn(await sourceIn(files))).filter(({ level }) => level !== 'hint');
const told = (code, words) => ({ code, message: expect.stringContaining(words) });

describe('the Nuxt robots module', () => {
  const nuxt = (options, packages = {}, files = {}) => {
    const all = { '@nuxtjs/robots': '6.2.4', ...packages };
    const modules = JSON.stringify(Object.keys(all).filter((name) => all[name]));
    return {
      'nuxt.config.ts': `export default defineNuxtConfig({ modules: ${modules}, ${options} });`,
      ...manifest({ nuxt: '4.7.1', ...all }),
      ...files,
    };
  };
  const merging = (text) => nuxt('', {}, { 'public/_robots.txt': text });
  const version = (text) => ({ '@nuxtjs/robots': text });

  it.for([
    ['ignored-option', 'drops this Crawl-delay line', merging('User-agent: *\nDisallow: /a\nCrawl-delay: 5\n')],
    [
      'generator-trap',
      'does not end a group at Content-Signal',
      merging('User-agent: Bingbot\nContent-Signal: ai-train=no\nUser-agent: GPTBot\nDisallow: /a\n'),
    ],
    ['ignored-option', '4.1.11 ignores "blockAiBots"', nuxt('robots: { blockAiBots: true }', version('4.1.11'))],
    ['ignored-option', 'ignores "rules"', nuxt("robots: { rules: { Disallow: '/a' } }")],
    ['unknown-output', 'layer @nuxt/ui-pro', nuxt("extends: ['@nuxt/ui-pro']")],
    ['unknown-output', 'mergeWithRobotsTxtPath', nuxt('robots: { mergeWithRobotsTxtPath: process.env.FILE }')],
    ['unknown-output', 'Nuxt Content', nuxt('', { '@nuxt/content': '^2.13.0' })],
    ['unknown-output', 'require()', nuxt("routeRules: { ...require('routes') }", version('4.1.11'))],
    [
      'unknown-output',
      'i18n paths',
      nuxt("i18n: { locales: ['fr'], pages: { a: { fr: '/b' } } }, robots: { disallow: '/a' }", {
        '@nuxtjs/i18n': '*',
      }),
    ],
    [
      'unknown-output',
      'robots:config hook',
      nuxt(
        '',
        {},
        { 'layers/a/nuxt.config.ts': 'export default {};', 'layers/a/server/plugins/a.ts': "on('robots:config');" },
      ),
    ],
  ])('gives %s: %s', async ([code, words, files]) => {
    expect(await toldOf(files)).toMatchObject([told(code, words)]);
  });

  it('names a version before 4, and shows no rules for it', async () => {
    const files = nuxt("robots: { UserAgent: '*', Disallow: '/' }", version('^3.0.0'));
    expect(await toldOf(files)).toEqual(
      expect.arrayContaining([expect.objectContaining(told('untested-version', '@nuxtjs/robots ^3.0.0'))]),
    );
    expect(textOf(await sourceIn(files))).not.toContain('Disallow');
  });

  it("does not blame the user for the module's own list of crawlers", async () => {
    const files = nuxt('robots: { blockAiBots: true, blockNonSeoBots: true }', version('5.7.1'));
    expect(textOf(await sourceIn(files))).toContain('User-agent: OmigiliBot');
    expect(await toldOf(files)).toEqual([]);
  });

  it.for(["extends: ['./base']", 'robots: { blockAiBots: true }'])('takes a new group beside %s', async (options) => {
    const cwd = folderWith(
      nuxt(options, {}, { 'base/nuxt.config.ts': "export default { robots: { disallow: ['/a'] } };" }),
    );
    const args = ['policy', 'nuxt.config.ts', '--block', 'AhrefsBot', '--write'];
    expect(await robotsmith(args, { cwd })).toMatchObject({ status: 0 });
    expect(readFileSync(`${cwd}/nuxt.config.ts`, 'utf8')).toMatch(/userAgent: .AhrefsBot., disallow: .\/./);
  });

  it('takes the version that the SEO bundle brings', async () => {
    const bundle = (text) => nuxt('robots: { blockAiBots: true }', { ...version(undefined), '@nuxtjs/seo': text });
    expect(textOf(await sourceIn(bundle('^3.4.0')))).not.toContain('ClaudeBot');
    expect(textOf(await sourceIn(bundle('^5.3.0')))).toContain('ClaudeBot');
  });

  it('lets NUXT_SITE_INDEXABLE open a stage that NUXT_SITE_ENV closes', async () => {
    const staging = { NUXT_SITE_ENV: 'staging' };
    expect(textOf(await sourceIn(nuxt(''), staging))).toContain('Disallow: /\n');
    expect(textOf(await sourceIn(nuxt(''), { ...staging, NUXT_SITE_INDEXABLE: 'true' }))).toContain('Disallow: \n');
  });

  it('gives a route the runtime config of production', async () => {
    const files = {
      'server/routes/robots.txt.ts': "export default () => 'Disallow: ' + useRuntimeConfig().hidden;",
      'nuxt.config.ts':
        "export default { runtimeConfig: { hidden: '/a' }, $production: { runtimeConfig: { hidden: '/b' } } };",
    };
    expect(textOf(await sourceIn(files, { NODE_ENV: 'production' }))).toBe('Disallow: /b');
  });
});

describe('the Gatsby plugin', () => {
  const NAME = 'gatsby-plugin-robots-txt';
  const gatsby = (options, version = '1.8.0') => ({
    'gatsby-config.js': `module.exports = {
      siteMetadata: { siteUrl: 'https://ferns.dev' }, plugins: [{ resolve: '${NAME}', options: { ${options} } }] };`,
    ...manifest({ [NAME]: version }),
  });

  it('makes and overwrites no robots.txt if its output has another name', async () => {
    const files = gatsby("output: '/robots-staging.txt'");
    expect(await sourceIn(files)).toMatchObject({
      absence: expect.stringContaining('/robots-staging.txt'),
      overwrites: undefined,
    });
    expect(await toldOf(files)).toEqual([]);
    expect(await sourceIn(gatsby("output: 'robots.txt'"))).toMatchObject({ absence: undefined, overwrites: 'public' });
  });

  it.for([
    ['unknown-output', 'output', gatsby('output: process.env.FILE')],
    ['ignored-option', 'unless both', gatsby("sitemap: 'https://ferns.dev/s.xml'", '1.5.6')],
    ['generator-trap', 'full URL', gatsby("host: 'https://ferns.dev', sitemap: '/s.xml'", '1.5.6')],
    ['generator-trap', 'is null', gatsby('sitemap: null', '1.6.8')],
  ])('gives %s: %s', async ([code, words, files]) => {
    expect(await toldOf(files)).toMatchObject([told(code, words)]);
  });
});

it('does not guess the options that an old astro-robots-txt takes from a file of its own', async () => {
  const astro = (version) => ({
    'astro.config.mjs':
      "import robots from 'astro-robots-txt';\nexport default { site: 'https://ferns.dev', integrations: [robots()] };",
    'robots-txt.config.ts': "export default { policy: [{ userAgent: '*', disallow: '/' }] };",
    ...manifest({ 'astro-robots-txt': version }),
  });
  expect(await toldOf(astro('^0.4.1'))).toMatchObject([told('unknown-output', 'robots-txt.config')]);
  expect(await toldOf(astro('^1.0.0'))).toEqual([]);
});

it('states the tested versions of each generator as a range, which the docs repeat', async () => {
  const lines = readFileSync('docs/generators.md', 'utf8').split('\n');
  for (const framework of FRAMEWORKS)
    for (const place of framework.sources ?? [])
      for (const [name, range] of Object.entries((await generatorFor(framework, place)).tested)) {
        expect(validRange(range)).not.toBeNull();
        const about = lines.filter((line) => line.includes(`\`${name}\``));
        expect(about.join('\n')).toContain(` ${range.replace(' - ', ' to ')}`);
      }
});
