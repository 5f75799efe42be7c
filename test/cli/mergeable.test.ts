// Edits as the owner of a project would want to see them in a review.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { check, format } from 'prettier';
import { describe, expect, it } from 'vitest';
import { flat, nextRobots, route } from '../services/sources/projects.ts';
import { folderWith, robotsmith } from '../support/cli.ts';
import { each, manifest } from '../support/sites.ts';

/** The first file is the source. */
function project(files) {
  const [cwd, [path]] = [folderWith(files), Object.keys(files)];
  return {
    run: (command, ...args) => robotsmith([command, path, ...args], { cwd }),
    text: (name = path) => readFileSync(join(cwd, name), 'utf8'),
  };
}

const astro = (options) => ({
  'astro.config.mjs': `import robots from 'astro-robots-txt';\nexport default { site: 'https://ferns.dev', integrations: [robots(${options})] };\n`,
});
const gatsby = (plugin) => ({
  'gatsby-config.js': `module.exports = { siteMetadata: { siteUrl: 'https://ferns.dev' }, plugins: [${plugin}] };\n`,
});
const PROD = "const isProd = process.env.VERCEL_ENV === 'production';\n";
const SOURCES = {
  'a named list': nextRobots(
    "{ rules: { userAgent: '*', disallow: HIDDEN } }",
    "const HIDDEN = ['/admin/', '/api/'];\n",
  ),
  'a shared list': nextRobots(
    "{ rules: [{ userAgent: '*', disallow: HIDDEN }, { userAgent: 'Googlebot', disallow: HIDDEN }] }",
    "const HIDDEN = ['/admin/'];\n",
  ),
  'a named list of groups': nextRobots('{ rules: RULES }', "const RULES = [{ userAgent: '*', allow: '/' }];\n"),
  'an imported list': {
    ...nextRobots("{ rules: { userAgent: '*', disallow: HIDDEN } }", "import { HIDDEN } from '../paths';\n"),
    'paths.ts': "export const HIDDEN = ['/admin/'];\n",
  },
  'a condition': nextRobots("{ rules: { userAgent: '*', disallow: isProd ? ['/admin/'] : '/' } }", PROD),
  'a condition with nothing in it': nextRobots("{ rules: { userAgent: '*', disallow: isProd ? [] : '/' } }", PROD),
  'a group without rules': nextRobots("{ rules: [{ userAgent: '*' }] }"),
  'groups from map': nextRobots(
    "{ rules: ['*', 'bingbot'].map((userAgent) => ({ userAgent, disallow: ['/admin/'] })) }",
  ),
  'astro-robots-txt': astro("{ policy: [{ userAgent: '*', allow: '/' }] }"),
  'astro-robots-txt without options': astro(''),
  'a Gatsby plugin by its name': gatsby("'gatsby-plugin-robots-txt'"),
  'a Gatsby plugin without options': gatsby("{ resolve: 'gatsby-plugin-robots-txt' }"),
  'Nuxt without options': { 'nuxt.config.ts': "export default defineNuxtConfig({ modules: ['@nuxtjs/robots'] });\n" },
  'text that ends in a list': route(
    `\`User-agent: *\\n\${HIDDEN.map((path) => \`Disallow: \${path}\`).join('\\n')}\``,
    "const HIDDEN = ['/admin/'];\n",
  ),
  'lines that end in a list': route(
    `['User-agent: *', ...HIDDEN.map((path) => 'Disallow: ' + path)].join('\\n')`,
    "const HIDDEN = ['/admin/'];\n",
  ),
};
const STYLES = [
  {},
  { singleQuote: true, semi: false, trailingComma: 'es5', printWidth: 100 },
  { useTabs: true, trailingComma: 'none', bracketSpacing: false },
];

it.each(Object.entries(SOURCES).map(([name, files], at) => [name, files, STYLES[at % STYLES.length]]))(
  'blocks and unblocks in %s, in code that Prettier still accepts',
  async (_, files, style) => {
    const [[path, code]] = Object.entries(files);
    const options = { ...style, filepath: path };
    const { run, text } = project({
      ...files,
      [path]: await format(code, options),
      '.prettierrc': JSON.stringify(style),
    });
    const verdict = async (url) =>
      (await run('test', url, '--crawler', 'GPTBot', '--format', 'json')).json().results[0].verdict;
    for (const [option, what, url, wanted] of [
      ['--block-path', '/drafts/', '/drafts/a', 'blocked'],
      ['--allow-path', '/drafts/', '/drafts/a', 'allowed'],
      ['--block', 'ai-training', '/a', 'blocked'],
      ['--allow', 'ai-training', '/a', 'allowed'],
    ]) {
      expect(await run('policy', option, what, '--write')).toMatchObject({ status: 0 });
      expect([await verdict(url), await check(text(), options)]).toEqual([wanted, true]);
      expect(text().includes('AI training: closed to these crawlers')).toBe(option === '--block');
    }
  },
);

describe('a list that the source imports', () => {
  const files = SOURCES['an imported list'];

  it('is edited in its own file if the source cannot do it', async () => {
    const { run, text } = project({ ...files, 'paths.ts': "export const HIDDEN = ['/admin/', '/old/'];\n" });
    expect(await run('policy', '--allow-path', '/old/')).toMatchObject({
      stdout: text(),
      stderr: expect.stringContaining("+ export const HIDDEN = ['/admin/'];"),
    });
    expect((await run('policy', '--allow-path', '/old/', '--write')).stderr).toContain('Wrote paths.ts');
    expect([text(), text('paths.ts')]).toEqual([files['app/robots.ts'], files['paths.ts']]);
  });

  it('is left alone if other code reads it too', async () => {
    const guard = {
      'middleware.ts': "import { HIDDEN } from './paths';\nexport const config = { guarded: HIDDEN };\n",
    };
    const { run, text } = project({ ...files, 'paths.ts': "export const HIDDEN = ['/admin/', '/old/'];\n", ...guard });
    expect(await run('policy', '--allow-path', '/old/', '--write')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('other code can read'),
    });
    expect(text('paths.ts')).toContain('/old/');
  });
});

it('writes into the robots.txt that Nuxt merges', async () => {
  const { run, text } = project({
    ...SOURCES['Nuxt without options'],
    'public/_robots.txt': 'User-agent: *\nDisallow: /a/\n',
  });
  await run('policy', '--block-path', '/b/', '--write');
  expect(text('public/_robots.txt')).toBe('User-agent: *\nDisallow: /a/\nDisallow: /b/\n');
});

describe('signals', () => {
  const rules = nextRobots("{ rules: [{ userAgent: '*', allow: '/' }] }");
  const next = (version) => ({ ...rules, 'package.json': JSON.stringify({ dependencies: { next: version } }) });

  it.each([
    [next('16.3.0'), "other: { 'Content-Signal': 'ai-train=no', 'Content-Usage'"],
    [SOURCES['Nuxt without options'], "contentSignal: 'ai-train=no'"],
  ])('are written as options (%#)', async (files, wanted) => {
    expect(flat((await project(files).run('policy', '--block', 'ai-training', '--signals')).stdout)).toContain(wanted);
  });

  it('are refused with the true reason where the framework has no such option', async () => {
    expect((await project(next('15.0.0')).run('policy', '--block', 'ai-training', '--signals')).stderr).toContain(
      'has no option for Content-Signal',
    );
  });

  it('that the edit contradicts are named, and changed on request', async () => {
    const input =
      'User-agent: *\nContent-Signal: search=yes, ai-train=yes\nAllow: /\n\nUser-agent: bingbot\nContent-Signal: ai-train=yes\nAllow: /\n';
    expect((await robotsmith(['policy', '-', '--block', 'ai-training'], { input })).stderr).toMatch(
      /ai-train=yes" now says the opposite[\s\S]*--signals/,
    );
    const { stdout, stderr } = await robotsmith(['policy', '-', '--block', 'ai-training', '--signals'], { input });
    expect(stdout + stderr).not.toMatch(/ai-train=yes|opposite/);
  });
});

describe('comments', () => {
  it.each([
    [
      {
        'robots.txt':
          'User-agent: *\nAllow: /\n\n# AI crawlers are welcome\nUser-agent: GPTBot\nAllow: /\n\nUser-agent: OAI-SearchBot\nAllow: /\n',
      },
      /welcome\s+User-agent: OAI-SearchBot\nAllow: \/\n\n# Closed to these crawlers\nUser-agent: GPTBot/,
    ],
    [
      nextRobots(
        "{ rules: [\n{ userAgent: '*', allow: '/' },\n// Allow AI crawlers\n{ userAgent: 'GPTBot', allow: '/' },\n{ userAgent: 'OAI-SearchBot', allow: '/' },\n] }",
      ),
      /AI crawlers\n\{ userAgent: 'OAI-SearchBot'.*\n.*\n.*Closed to these crawlers\n.*GPTBot/,
    ],
  ])('get no crawler below them that they say the opposite of (%#)', async (files, wanted) => {
    expect((await project(files).run('policy', '--block', 'GPTBot')).stdout).toMatch(wanted);
  });

  it.each([['tidy'], ['check', '--fix']])('are not left over another rule by %s', async (...command) => {
    const input =
      'User-agent: *\nDisallow: /a/\n# The old shop\nDisallow: /a/\nDisallow: /a/ # Again\nDisallow: /b/\nDisallow: /b/\n';
    const { stdout } = await robotsmith([...command, '-'], { input });
    expect(stdout).toContain('# The old shop\nDisallow: /a/\nDisallow: /a/ # Again\nDisallow: /b/\n');
    expect(stdout.match(/\/b\//g)).toHaveLength(1);
  });
});

describe('a path on a site with languages', () => {
  const site = {
    'public/robots.txt': 'User-agent: *\nDisallow: /api/\n',
    'package.json': manifest('next', 'next-intl'),
    'i18n/routing.ts':
      "import { defineRouting } from 'next-intl/routing'\nexport const routing = defineRouting({ locales: ['nl', 'sv'], defaultLocale: 'nl', localePrefix: 'as-needed' })\n",
    ...each('app/[locale]/cart/page.tsx app/[locale]/cartography/page.tsx app/[locale]/orders/page.tsx'),
  };

  it.each(['/cart', '/orders', '/orders/'])(
    '%s gets rules that check accepts, and that the opposite takes back',
    async (path) => {
      const { run, text } = project(site);
      await run('policy', '--block-path', path, '--write');
      const { results } = (await run('test', '--crawler', 'Googlebot', '--format', 'json')).json();
      const blocked = results.filter(({ verdict }) => verdict === 'blocked').map((result) => result.path);
      expect(blocked).toEqual([path, `/sv${path}`].map((each) => each.replace(/\/$/, '')));
      expect((await run('check')).stdout).toContain('No findings');
      await run('policy', '--allow-path', path, '--write');
      expect(text()).toBe(site['public/robots.txt']);
    },
  );
});

describe('the report', () => {
  const reportOf = async (input, ...args) => (await robotsmith(['policy', '-', ...args], { input })).stderr;

  it('lists only the costs that a purpose does not suggest', async () => {
    const report = await reportOf('', '--block', 'ai-training');
    expect(report).toContain('Google-Extended: The pages no longer train Gemini');
    expect(report).not.toMatch(/GPTBot:|__usage/);
    expect(await reportOf('', '--block', 'GPTBot')).toContain('GPTBot: OpenAI');
  });

  it('names the crawlers that ignore the * group only to a site with ads', async () => {
    expect(await reportOf('User-agent: *\nDisallow: /a\n', '--block-path', '/b/')).not.toContain('AdsBot');
    expect(await reportOf('User-agent: Mediapartners-Google\nDisallow: /a\n', '--block-path', '/b/')).toContain(
      'AdsBot',
    );
  });
});
