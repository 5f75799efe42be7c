import { describe, expect, it } from 'vitest';
import { findingsIn, nextRobots, route, sourceIn, textOf } from './projects.ts';

const LIST = nextRobots('{ rules: { disallow: paths } }', "import { paths } from 'SPECIFIER';\n")['app/robots.ts'];
const PATHS = "export const paths = ['/a'];";
const rulesOf = async (files) =>
  textOf(await sourceIn(files))
    .split('\n')
    .slice(1, -2);

describe('a heavy import', () => {
  const SPIN = (name) => `export const ${name} = (() => { for (;;) {} })();\n`;
  const flags = Array.from({ length: 12 }, (_, at) => `if (process.env.FLAG_${at}) seen.push(${at});`).join('\n');

  it.each([
    ['one endless statement', SPIN('big')],
    ['twenty of them', Array.from({ length: 20 }, (_, at) => SPIN(`big${at}`)).join('')],
    ['thousands of branches', `const seen = [];\n${flags}\n`],
    ['a statement that throws', "if (!process.env.DATABASE_URL) throw new Error('Set it');\nnull.x;\n"],
    ['an import that does not parse', "import './broken';\n"],
  ])('leaves the other values known: %s', async (_, code) => {
    const files = {
      'app/robots.ts': LIST.replace('SPECIFIER', './site'),
      'app/site.ts': code + PATHS,
      'app/broken.ts': '{',
    };
    expect(await rulesOf(files)).toEqual(['Disallow: /a']);
  });
});

it.each([
  [
    'package.json imports',
    '#lib/paths',
    { 'package.json': '{ "imports": { "#lib/*": { "default": "./lib/*.js" } } }', 'lib/paths.ts': PATHS },
  ],
  [
    'an npm workspace',
    '@ferns/seo',
    {
      'package.json': '{ "workspaces": ["packages/*"] }',
      'packages/seo/package.json': '{ "name": "@ferns/seo", "main": "src/index.ts" }',
      'packages/seo/src/index.ts': PATHS,
    },
  ],
  [
    'a pnpm workspace',
    'seo/paths',
    {
      'pnpm-workspace.yaml': "packages:\n  - 'libs/*'\n",
      'package.json': '{ "dependencies": { "seo": "workspace:*" } }',
      'libs/a/package.json': '{ "name": "seo", "exports": { "./*": "./src/*.ts" } }',
      'libs/a/src/paths.ts': PATHS,
    },
  ],
])('follows an import through %s', async (_, specifier, files) => {
  expect(await rulesOf({ 'app/robots.ts': LIST.replace('SPECIFIER', specifier), ...files })).toEqual(['Disallow: /a']);
});

it.each([
  ["enum Path { Admin = '/admin' }", 'Path.Admin', '/admin'],
  ["const paths = new Map([['a', '/a']]);", "paths.get('a')", '/a'],
  ["import { env } from './env';", 'env.HIDDEN', '{{ env.HIDDEN }}'],
  [
    "import { cms } from 'cms';\nconst hidden = await cms.pages.hidden({ limit: 5 });",
    'hidden',
    '{{ cms.pages.hidden() }}',
  ],
  ['const hidden = (() => { for (;;) {} })();', 'hidden', '{{ hidden }}'],
])('gives the value, or a hole that is named as the user wrote it: %s', async (above, paths, shown) => {
  const env = {
    'app/env.ts':
      "import { createEnv } from '@t3-oss/env-nextjs';\nexport const env = createEnv({ runtimeEnv: process.env });",
  };
  expect(await rulesOf({ ...nextRobots(`{ rules: { disallow: ${paths} } }`, `${above}\n`), ...env })).toEqual([
    `Disallow: ${shown}`,
  ]);
});

it.each([
  ['APP_ENV', false],
  ['NEXT_PUBLIC_STAGE', false],
  ['CONTEXT', false],
  ['STRIPE_MODE', true],
  ['INDEXING', true],
])('guesses a stage only from a name that says so: %s', async (name, isOpen) => {
  const source = await sourceIn(nextRobots(`{ rules: { disallow: process.env.${name} === 'live' ? '/a' : '/' } }`));
  expect(source.file.isTemplate).toBe(isOpen);
});

it('shows a branch that answers 404 as one that allows everything', async () => {
  const body = "isLive() ? 'User-agent: *\\nDisallow: /' : 'Not found', { status: isLive() ? 200 : 404 }";
  const source = await sourceIn(route(body, 'const live = load();\nconst isLive = () => live;\n'));
  expect(textOf(source)).toMatch(/Disallow: \/\n\{% else %\}\n# Here the route answers with status 404/);
});

it('marks a branch that fails', async () => {
  const source = await sourceIn(
    route(
      'make()',
      "function make() {\nif (!process.env.SITE) throw new Error('Set SITE');\nreturn 'User-agent: *\\nDisallow:'; }\n",
    ),
  );
  expect(await findingsIn(source)).toMatchObject([
    {
      code: 'failing-branch',
      level: 'info',
      range: { start: { line: 1 } },
      message: expect.stringContaining('If SITE is not set'),
    },
  ]);
});
