import { describe, expect, it } from 'vitest';
import { folderWith, robotsmith } from '../support/cli.ts';

const NAME = 'gatsby-plugin-robots-txt';
const CONFIG = `module.exports = { siteMetadata: { siteUrl: 'https://ferns.dev' }, plugins: ['${NAME}'] };\n`;
const SITEMAPS = { old: 'https://ferns.dev/sitemap.xml', new: 'https://ferns.dev/sitemap-index.xml' };

const pnpm = (version, slash) => `lockfileVersion: '${version}'

importers:

  .: {}

  apps/new:
    dependencies:
      ${NAME}:
        specifier: ^1.5.1
        version: 1.8.0(gatsby@5.16.1)

  apps/old:
    dependencies:
      '@babel/runtime':
        specifier: ^7.11.2
        version: 7.29.20
      ${NAME}:
        specifier: ^1.5.0
        version: 1.5.6

packages:

  ${slash}${NAME}@1.5.6:
    resolution: {integrity: sha512-AxHb}

  ${slash}${NAME}@1.8.0:
    resolution: {integrity: sha512-GMUI}
`;

// The layouts are those that each package manager wrote for such a monorepo. Both ranges allow both versions.
const LOCKS = {
  npm: [
    'package-lock.json',
    JSON.stringify(
      {
        lockfileVersion: 3,
        packages: {
          'apps/old': { version: '1.0.0', dependencies: { [NAME]: '^1.5.0' } },
          [`apps/old/node_modules/${NAME}`]: { version: '1.5.6' },
          [`node_modules/@types/${NAME}`]: { version: '1.6.0' },
          [`node_modules/${NAME}`]: { version: '1.8.0' },
        },
      },
      null,
      2,
    ),
  ],
  'pnpm 8': ['pnpm-lock.yaml', pnpm('6.0', '/')],
  'pnpm 9': ['pnpm-lock.yaml', pnpm('9.0', '')],
  'pnpm 9 on Windows': ['pnpm-lock.yaml', pnpm('9.0', '').replaceAll('\n', '\r\n')],
  'yarn 1': [
    'yarn.lock',
    `${NAME}@^1.5.0:\n  version "1.5.6"\n\n"${NAME}@>=1.4.0 <2", ${NAME}@^1.5.1:\n  version "1.8.0"\n`,
  ],
  'yarn 4': [
    'yarn.lock',
    `"${NAME}@npm:^1.5.0":\n  version: 1.5.6\n\n"${NAME}@npm:^1.5.1, ${NAME}@npm:^1.7.0":\n  version: 1.8.0\n`,
  ],
  bun: [
    'bun.lock',
    `{\n  "packages": {\n    "${NAME}": ["${NAME}@1.8.0", "", {}],\n\n    "old/${NAME}": ["${NAME}@1.5.6", "", {}],\n  }\n}\n`,
  ],
};

const manifest = (dependencies, name) => JSON.stringify({ name, dependencies });
const site = (range, files) => ({ 'package.json': manifest({ [NAME]: range }), 'gatsby-config.js': CONFIG, ...files });

async function findingsOf(files) {
  const result = await robotsmith(['check', '--format', 'json'], { cwd: folderWith(files) });
  return result.json().files.flatMap(({ findings }) => findings);
}

async function rendered(files) {
  return (await robotsmith(['render', 'gatsby-config.js'], { cwd: folderWith(files) })).stdout;
}

describe('the version of a package', () => {
  it.for(Object.keys(LOCKS))('is that of each application in a lock file of %s', async (manager) => {
    const [lock, text] = LOCKS[manager];
    const cwd = folderWith({
      '.git/HEAD': '',
      'package.json': '{ "workspaces": ["apps/*"] }',
      [lock]: text,
      'apps/old/package.json': manifest({ [NAME]: '^1.5.0' }, 'old'),
      'apps/old/gatsby-config.js': CONFIG,
      'apps/new/package.json': manifest({ [NAME]: '^1.5.1' }, 'new'),
      'apps/new/gatsby-config.js': CONFIG,
    });
    for (const [app, sitemap] of Object.entries(SITEMAPS))
      expect((await robotsmith(['render', `apps/${app}/gatsby-config.js`], { cwd })).stdout).toContain(sitemap);
    expect((await robotsmith(['check'], { cwd })).stdout).toContain('No findings in 2 files');
  });

  it('comes from the lock file if package.json names a catalog', async () => {
    const lock = `packages:\n\n  ${NAME}@1.5.6:\n    resolution: {}\n`;
    expect(await rendered(site('catalog:', { 'pnpm-lock.yaml': lock }))).toContain(SITEMAPS.old);
  });

  it('does not come from a lock file that is out of date', async () => {
    const lock = `${NAME}@^1.5.0:\n  version "1.5.6"\n`;
    expect(await rendered(site('^1.8.0', { 'yarn.lock': lock }))).toContain(SITEMAPS.new);
  });

  it('is the release that a prerelease leads to', async () => {
    expect(await rendered(site('1.5.6-beta.2'))).toContain(SITEMAPS.old);
  });

  it('is the newest of a range, which the user is told only if it matters', async () => {
    expect(await rendered(site('^1.5.0'))).toContain(SITEMAPS.new);
    expect(await findingsOf(site('^1.5.0'))).toMatchObject([
      { code: 'untested-version', severity: 'info', message: expect.stringContaining('^1.5.0') },
    ]);
    const options = "{ host: 'https://ferns.dev', sitemap: 'https://ferns.dev/s.xml' }";
    const config = `module.exports = { plugins: [{ resolve: '${NAME}', options: ${options} }] };`;
    expect(await findingsOf(site('^1.5.0', { 'gatsby-config.js': config }))).toEqual([]);
  });

  it('is named if it was not tested, and then no option gives a warning', async () => {
    const robots = (result) => ({
      'package.json': manifest({ next: '99.0.0' }),
      'app/robots.ts': `export default () => (${result});`,
    });
    const untested = { code: 'untested-version', severity: 'info', message: expect.stringContaining('next 99.0.0') };
    expect(await findingsOf(robots("{ rules: { disallow: '/a', signal: 'x' } }"))).toMatchObject([untested, untested]);
    const refused = await findingsOf(robots('{ groups: [] }'));
    expect(new Set(refused.map(({ severity }) => severity))).toEqual(new Set(['info']));
  });
});

describe('Next.js before 16.3', () => {
  const project = (version, rule) => ({
    'package.json': manifest({ next: version }),
    'app/robots.ts': `export default () => ({ rules: [{ userAgent: '*', disallow: '/a', ${rule} }] });\n`,
  });

  it('is said to ignore "other"', async () => {
    const other = "other: { 'Content-Signal': 'ai-train=no' }";
    expect(await findingsOf(project('^15.1.0', other))).toMatchObject([
      { code: 'ignored-option', message: expect.stringMatching(/15\.1\.0 ignores "other".*16\.3/) },
    ]);
    expect((await findingsOf(project('16.3.0', other))).map(({ code }) => code)).not.toContain('ignored-option');
  });

  it('gets no "other" from a policy with signals', async () => {
    const args = ['policy', 'app/robots.ts', '--block', 'ai-training', '--signals'];
    const { stdout, stderr } = await robotsmith(args, { cwd: folderWith(project('14.2.35', '')) });
    expect(stdout).toContain('GPTBot');
    expect(stdout + stderr).not.toMatch(/\bother:/);
  });
});
