/** @module-tag sweep */
import { runInNewContext } from 'node:vm';
import { transformSync } from 'esbuild';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { finish } from '../../../server/src/base/work.ts';
import { environmentOf } from '../../../server/src/core/code/environment.ts';
import { renderSource } from '../../../server/src/core/generators/source.ts';
import { NO_PROJECT } from '../../../server/src/core/project/project.ts';
import { UNKNOWN_SITE } from '../../../server/src/core/routes/known-site.ts';
import { previewSourcePolicy } from '../../../server/src/services/sources/index.ts';
import { outcome } from '../../support/verdicts.ts';
import { afterEdits, sourceIn } from './projects.ts';

// Generated sources are edited, and then run in Node in each environment, before and after the edit.

const ENVIRONMENTS = [undefined, 'production', 'preview'].flatMap((VERCEL_ENV) =>
  [undefined, '1'].flatMap((NOINDEX) =>
    ['production', 'development'].map((NODE_ENV) => ({ VERCEL_ENV, NOINDEX, NODE_ENV })),
  ),
);
const PRODUCTION = ENVIRONMENTS.find((env) => env.VERCEL_ENV === 'production' && !env.NOINDEX);
const CRAWLERS = ['Googlebot', 'GPTBot', 'CCBot', 'YandexBot'];
const URLS = ['/', '/about', '/admin/', '/admin/help/a', '/account/', '/cart/', '/drafts/a', '/beta/', '/a?sort=1'];

const condition = fc.constantFrom(
  'process.env.NOINDEX',
  "process.env.VERCEL_ENV !== 'production'",
  "process.env.VERCEL_ENV === 'preview'",
  "(process.env.VERCEL_ENV ?? 'local') === 'local'",
  "process.env.NODE_ENV !== 'production'",
);
const constants = fc
  .tuple(
    fc.constantFrom('', 'export '),
    fc.constantFrom('', 'export '),
    fc.constantFrom(
      '',
      '',
      'export const needsLogin = (path) => PRIVATE.includes(path) || path === ADMIN;',
      'export const menu = { hidden: [...PRIVATE, ADMIN] };',
      'const copy = PRIVATE.map((path) => path);\nexport { copy };',
    ),
  )
  .map(([a, b, reader]) => `${a}const ADMIN = '/admin/';\n${b}const PRIVATE = ['/account/', '/cart/'];\n${reader}\n`);
const line = fc.oneof(
  fc.constantFrom(
    "'Disallow: /admin/'",
    `\`Disallow: \${ADMIN}\``,
    "'Disallow: ' + ADMIN",
    "...PRIVATE.map((path) => 'Disallow: ' + path)",
    "'Disallow: /cart/'",
    "'', 'User-agent: CCBot', 'Disallow: /beta/'",
  ),
  fc.tuple(condition, fc.constantFrom('/', '/', '/beta/')).map(([test, path]) => `${test} ? 'Disallow: ${path}' : ''`),
);
const lines = fc.array(line, { minLength: 1, maxLength: 4 });
const routeText = fc.oneof(
  lines.map((items) => `['User-agent: *', ${items.join(', ')}].join('\\n')`),
  condition.map((test) => `\`User-agent: *\nDisallow: \${ADMIN}\n\${${test} ? 'Disallow: /' : ''}\n\``),
  fc
    .tuple(condition, lines)
    .map(
      ([test, items]) => `${test} ? 'User-agent: *\\nDisallow: /' : ['User-agent: *', ${items.join(', ')}].join('\\n')`,
    ),
);
const paths = fc.constantFrom(
  'PRIVATE',
  "[ADMIN, '/cart/']",
  '[...PRIVATE, ADMIN]',
  "['/admin/', '/account/']",
  'ADMIN',
);
const rules = fc.oneof(
  paths.map((list) => `[{ userAgent: '*', disallow: ${list} }]`),
  fc.tuple(condition, paths).map(([test, list]) => `[{ userAgent: '*', disallow: ${test} ? '/' : ${list} }]`),
  fc
    .tuple(condition, paths)
    .map(([test, list]) => `${test} ? [{ userAgent: '*', disallow: '/' }] : [{ userAgent: '*', disallow: ${list} }]`),
);
const project = fc.oneof(
  fc
    .tuple(constants, routeText)
    .map(([above, text]) => ['app/robots.txt/route.ts', `${above}export const GET = () => new Response(${text});\n`]),
  fc
    .tuple(constants, rules)
    .map(([above, list]) => ['app/robots.ts', `${above}export default () => ({ rules: ${list} });\n`]),
);

/** Each request, with the verdict that it asks for a crawler and a URL, if it asks for one. */
const REQUESTS = [
  [{ block: ['GPTBot'] }, (token) => token === 'GPTBot' && 'blocked'],
  [{ open: ['GPTBot'] }, (token) => token === 'GPTBot' && 'allowed'],
  [{ blockPath: ['/drafts/'] }, (_, url) => url.startsWith('/drafts/') && 'blocked'],
  [
    { blockPath: ['/drafts/'], for: ['GPTBot'] },
    (token, url) => token === 'GPTBot' && url === '/drafts/a' && 'blocked',
  ],
  [{ blockParameter: ['sort'] }, (_, url) => url.includes('sort=') && 'blocked'],
  [{ allowPath: ['/admin/help/'] }, (_, url) => url.startsWith('/admin/help/') && 'allowed'],
  [
    { allowPath: ['/cart/'], blockPath: ['/drafts/'] },
    (_, url) => (url === '/cart/' && 'allowed') || (url === '/drafts/a' && 'blocked'),
  ],
];

/** Gives the robots.txt that Node gets from the code, and all that other code can learn from its exports. */
async function runInNode(code, env) {
  const module = { exports: {} };
  runInNewContext(transformSync(code, { format: 'cjs' }).code, { module, process: { env }, Response });
  const { GET, default: robots, ...others } = module.exports;
  const groupText = ({ userAgent, allow = [], disallow = [] }) =>
    Object.entries({ 'User-agent': userAgent, Allow: allow, Disallow: disallow })
      .flatMap(([key, values]) => [values].flat().map((value) => `${key}: ${value}\n`))
      .join('');
  const text = GET ? await GET().text() : robots().rules.map(groupText).join('\n');
  const values = Object.values(others).map((value) => (typeof value === 'function' ? URLS.map(value) : value));
  return { text, exported: JSON.stringify(values) };
}

it('changes no other verdict and no other exported value, in any environment', async () => {
  const stated = fc.constantFrom({}, { SITE_URL: 'https://example.com' }, { VERCEL_ENV: 'production', NOINDEX: '' });
  const cases = fc.sample(fc.tuple(project, fc.constantFrom(...REQUESTS), stated), { seed: 21, numRuns: 300 });
  let written = 0;
  for (const [[name, code], [request, asked], env] of cases) {
    const source = await renderSource({ ...(await sourceIn({ [name]: code })), environment: environmentOf(env) });
    const preview = await previewSourcePolicy(source, request, { project: NO_PROJECT, site: UNKNOWN_SITE }, finish);
    if (!preview.edits?.length) continue;
    written++;
    const edited = afterEdits(source, preview.edits);
    for (const each of ENVIRONMENTS) {
      const [before, after] = [await runInNode(code, each), await runInNode(edited, each)];
      const label = `${JSON.stringify([request, env, each])}\n${code}\n${edited}`;
      expect(after.exported, label).toBe(before.exported);
      for (const token of CRAWLERS) {
        const isClosed = outcome(before.text, token, '/about') === 'blocked';
        for (const url of URLS) {
          const [was, is] = [before, after].map(({ text }) => outcome(text, token, url));
          const wanted = !isClosed && asked(token, url);
          const right = each === PRODUCTION ? [wanted || was] : [was, wanted];
          expect(right, `${token} ${url} ${label}`).toContain(is);
        }
      }
    }
  }
  expect(written).toBeGreaterThan(120);
});
