// The routes of TanStack Start and of the pages router. test/builds has the real builds of the common forms.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { findingsIn, sourceIn, textOf } from '../../services/sources/projects.ts';
import { folderWith, robotsmith } from '../../support/cli.ts';

const TEXT = 'User-agent: *\nDisallow: /a\n';
const CODE = `\`${TEXT}\``;
const GET = `() => new Response(${CODE})`;

const withPackage = (path, name, version) => (code) => ({
  [path]: code,
  'package.json': JSON.stringify({ dependencies: { [name]: version } }),
});
const api = withPackage('pages/api/robots.ts', 'next', '15.1.0');
const page = withPackage('pages/robots.txt.ts', 'next', '15.1.0');
const start = (version) => withPackage('src/routes/robots[.]txt.ts', '@tanstack/react-start', version);
const handler = (body, above = '') => api(`${above}export default function handler(req, res) {\n  ${body}\n}\n`);
const fileRoute = (server, version = '1.170.1') =>
  start(version)(`import { createFileRoute } from '@tanstack/react-router';
export const Route = createFileRoute('/robots.txt')({ server: ${server} });\n`);

const READABLE = Object.entries({
  'res.send': handler(`res.send(${CODE});`),
  'res.status().send': handler(`const text = ${CODE};\n  return res.status(200).send(text);`),
  'res.write': handler(`res.setHeader('Content-Type', 'text/plain');\n  res.write(${CODE});\n  res.end();`),
  'the edge runtime': api(`export const config = { runtime: 'edge' };\nexport default ${GET};\n`),
  getServerSideProps: page(
    `export function getServerSideProps(context) {\n  context.res.write(${CODE});\n  context.res.end();\n  return { props: {} };\n}\n`,
  ),
  handlers: fileRoute(`{ handlers: { GET: ${GET} } }`),
  ANY: fileRoute(`{ handlers: { ANY: ${GET} } }`),
  createHandlers: fileRoute(`{ handlers: ({ createHandlers }) => createHandlers({ GET: { handler: ${GET} } }) }`),
  createServerFileRoute: start('1.125.0')(
    `export const ServerRoute = createServerFileRoute().methods({ GET: ${GET} });\n`,
  ),
  createAPIFileRoute: start('1.120.0')(`import { createAPIFileRoute } from '@tanstack/react-start/api';
export const APIRoute = createAPIFileRoute('/robots.txt')({ GET: ${GET} });\n`),
});

it.for(READABLE)('reads and edits a route with %s', async ([, files]) => {
  expect(textOf(await sourceIn(files))).toBe(TEXT);
  const [cwd, [path]] = [folderWith(files), Object.keys(files)];
  expect(await robotsmith(['policy', path, '--block-path', '/b', '--write'], { cwd })).toMatchObject({ status: 0 });
  expect(readFileSync(join(cwd, path), 'utf8')).toBe(files[path].replace('/a\n', '/a\nDisallow: /b\n'));
});

it('edits no text that the handler also sends elsewhere', async () => {
  const files = handler(`const text = ${CODE};\n  queue.send(text);\n  res.send(text);`);
  const args = ['policy', 'pages/api/robots.ts', '--block-path', '/b', '--write'];
  expect((await robotsmith(args, { cwd: folderWith(files) })).stderr).toContain('other code can read');
});

it.for(
  Object.entries({
    'a package that gets res': handler(`guard(res);\n  res.send(${CODE});`, "import { guard } from 'auth';\n"),
    'a wrapper': api(`import { wrap } from 'sentry';\nexport default wrap((req, res) => res.send(${CODE}));`),
    'a redirect': handler("res.redirect('https://ferns.dev/robots.txt');"),
    'an unknown status': handler(`res.status(Number(req.query.code)).send(${CODE});`),
    JSON: handler("res.json({ rules: ['/a'] });"),
    'an unknown handler': fileRoute('{ handlers: { GET: serveRobots } }'),
    middleware: fileRoute(`{ middleware: [requireLogin], handlers: { GET: ${GET} } }`),
  }),
)('says that the answer is unknown with %s', async ([, files]) => {
  const findings = await findingsIn(await sourceIn(files));
  // No rewrite leads to these API routes, which is another matter.
  expect(findings.filter(({ code }) => code !== 'not-served')).toMatchObject([{ code: 'unknown-output' }]);
});

it.for([
  ['status 500', handler(`res.status(500).send(${CODE});`)],
  ['status 404', handler('res.statusCode = 404;\n  res.end();')],
  ['default export', api(`export const GET = ${GET};`)],
  ['GET handler', fileRoute(`{ handlers: { POST: ${GET} } }`)],
  ['since version 1.132', fileRoute(`{ handlers: { GET: ${GET} } }`, '1.131.50')],
])('names the cause if there is no file: %s', async ([cause, files]) => {
  expect((await sourceIn(files)).absence).toContain(cause);
});
