import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { uriOfPath } from '../../server/src/io/files.ts';
import { listChanges } from '../../server/src/protocol/changes.ts';
import { getPolicyPreview } from '../../server/src/protocol/policy.ts';
import { chooseVariant, findSourceLine, viewSource } from '../../server/src/protocol/sources.ts';
import { nextRobots } from '../services/sources/projects.ts';
import { committed, folderWith } from '../support/cli.ts';
import { startServer, withCursor } from '../support/lsp.ts';

async function opened(files, folder = folderWith(files)) {
  const server = await startServer();
  const [[path, text]] = Object.entries(files);
  const uriOf = (name) => uriOfPath(join(folder, name));
  return {
    server,
    folder,
    text,
    uriOf,
    uri: await server.open(text, uriOf(path), path.endsWith('.txt') ? 'robots-txt' : 'typescript'),
  };
}

it('keeps the last good result while the code does not parse, and makes no edit from it', async () => {
  const { server, uri, text } = await opened(nextRobots("{ rules: { disallow: '/_next/' } }"));
  expect(await server.diagnostics(uri)).toMatchObject([{ code: 'blocks-rendering', range: { start: { line: 1 } } }]);
  await server.change(uri, `const = \n${text}`);
  expect(await server.diagnostics(uri)).toMatchObject([
    { code: 'blocks-rendering', range: { start: { line: 2 } } },
    { code: 'unreadable-source', severity: 3 },
  ]);
  expect(await server.ask(viewSource, { uri })).toMatchObject({
    text: expect.stringContaining('/_next/'),
    outdated: expect.stringContaining('line 1'),
  });
  await expect(server.ask(getPolicyPreview, { uri, request: { block: ['GPTBot'] } })).rejects.toThrow(
    'No edit is made',
  );
});

it('marks an imported file, leads to it, and notices when it changes', async () => {
  const files = {
    ...nextRobots('{ rules: { disallow } }', "import { disallow } from '../paths';\n"),
    'paths.ts': "\nexport const disallow = '/_next/';",
  };
  const { server, uri, uriOf, folder } = await opened(files);
  expect(await server.diagnostics(uriOf('paths.ts'))).toMatchObject([{ code: 'blocks-rendering' }]);
  expect(await server.ask(findSourceLine, { uri, line: 1 })).toEqual({ uri: uriOf('paths.ts'), line: 1 });
  writeFileSync(join(folder, 'paths.ts'), "export const disallow = '/cart/';");
  expect(await server.diagnostics(uriOf('paths.ts'), ({ length }) => length === 0)).toEqual([]);
});

it('shows another environment without an alarm', async () => {
  const { server, uri } = await opened(
    nextRobots("{ rules: { disallow: process.env.STAGE === 'preview' ? '/' : '/a' } }"),
  );
  await server.ask(chooseVariant, { uri, variant: 'STAGE=preview' });
  expect((await server.ask(viewSource, { uri })).text).toBe('User-Agent: *\nDisallow: /\n\n');
  expect(await server.diagnostics(uri)).toEqual([]);
});

it('knows crawler names inside userAgent, and offers none elsewhere', async () => {
  const { text, position } = withCursor(
    nextRobots("{ rules: { userAgent: ['CCBot', 'GPT‸Bot'], disallow: '/' } }")['app/robots.ts'],
  );
  const { server, uri } = await opened({ 'app/robots.ts': text });
  const at = { textDocument: { uri }, position };
  expect((await server.ask('textDocument/hover', at)).contents.value).toContain('OpenAI');
  expect((await server.ask('textDocument/completion', at)).items.map(({ label }) => label)).toContain('ClaudeBot');
  expect(await server.ask('textDocument/completion', { ...at, position: { line: 0, character: 3 } })).toBeNull();
});

it('says of a build output that edits are lost, and refuses them', async () => {
  const { server, uri } = await opened({
    'public/robots.txt': 'User-agent: *\nDisallow: /a\n',
    'next-sitemap.config.js': "module.exports = { siteUrl: 'https://example.com', generateRobotsTxt: true };",
  });
  expect(await server.diagnostics(uri, ({ length }) => length > 0)).toMatchObject([
    { code: 'competing-source', severity: 3 },
  ]);
  await expect(server.ask(getPolicyPreview, { uri, request: { block: ['GPTBot'] } })).rejects.toThrow(
    'next-sitemap.config.js',
  );
});

it('compares with git HEAD, imports included', async () => {
  const files = {
    ...nextRobots('{ rules: { disallow } }', "import { disallow } from '../paths';\n"),
    'paths.ts': "export const disallow = '/old/';",
  };
  const folder = committed(files);
  writeFileSync(join(folder, 'paths.ts'), "export const disallow = '/new/';");
  const { server, uri } = await opened(files, folder);
  const { kind, changes } = await server.ask(listChanges, { uri, base: { kind: 'auto' } });
  expect(kind).toBe('head');
  expect(JSON.stringify(changes.groups.items)).toMatch(/lose.*\/new\/.*gain.*\/old\//);
});
