import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { uriOfPath } from '../../server/src/io/files.ts';
import { chooseVariant, previewOf, viewSource } from '../../server/src/protocol/sources.ts';
import { folderWith } from '../support/cli.ts';
import { editsOf, startServer } from '../support/lsp.ts';
import { each, manifest } from '../support/sites.ts';

const SOURCE = `import { HIDDEN } from '../lib/paths';
export default () => ({ rules: { disallow: process.env.VERCEL_ENV === 'production' ? HIDDEN : '/' } });
`;
const PATHS = "export const HIDDEN = ['admin/', '/pricing'];\n";
const WHOLE = { start: { line: 0, character: 0 }, end: { line: 9, character: 0 } };
const hasMistake = (list) => list.some(({ message }) => message.includes('admin/'));

async function project(more = {}) {
  const folder = folderWith({
    'shop/package.json': manifest('next'),
    'shop/app/robots.ts': SOURCE,
    'shop/lib/paths.ts': PATHS,
    ...each('shop/app/page.tsx shop/app/pricing/page.tsx'),
    ...more,
  });
  const pathOf = (path) => join(folder, 'shop', path);
  const server = await startServer();
  const close = (uri) => server.connection.sendNotification('textDocument/didClose', { textDocument: { uri } });
  return {
    server,
    close,
    pathOf,
    source: uriOfPath(pathOf('app/robots.ts')),
    paths: uriOfPath(pathOf('lib/paths.ts')),
  };
}

describe('a file that a source imports', () => {
  const fixesIn = (server, uri) =>
    server.ask('textDocument/codeAction', { textDocument: { uri }, range: WHOLE, context: { diagnostics: [] } });

  it('has findings, fixes and hints as it is typed, with no tab for the source', async () => {
    const { server, close, source, paths } = await project();
    await server.open(SOURCE, source, 'typescript');
    await server.diagnostics(paths, hasMistake);
    await close(source);
    await server.open(PATHS, paths, 'typescript');
    const [fix] = await vi.waitFor(() => fixesIn(server, paths));
    expect(
      editsOf(fix)
        .map(({ newText }) => newText)
        .join(),
    ).toContain('/');
    await vi.waitFor(async () => {
      const hints = await server.ask('textDocument/inlayHint', { textDocument: { uri: paths }, range: WHOLE });
      expect(JSON.stringify(hints)).toContain('1 page');
    });
    await server.change(paths, PATHS.replace('admin/', '/admin/'));
    await server.diagnostics(paths, (list) => !hasMistake(list));
    await server.change(paths, PATHS);
    await server.diagnostics(paths, hasMistake);
    await close(paths);
    await server.diagnostics(paths, (list) => list.length === 0);
  });

  it('has its findings when it is opened alone, until the source is deleted', async () => {
    const { server, paths, pathOf } = await project();
    await server.open(PATHS, paths, 'typescript');
    await server.diagnostics(paths, hasMistake);
    rmSync(pathOf('app/robots.ts'));
    await server.diagnostics(paths, (list) => list.length === 0);
  });

  it.each([
    ['by its name', "import { HIDDEN } from '@/lib/paths';"],
    ['as a whole', "import * as paths from './lib/paths';"],
  ])('gets no fix of a list that other code imports %s', async (_, code) => {
    const { server, paths } = await project({ 'shop/middleware.ts': code });
    await server.open(PATHS, paths, 'typescript');
    await server.diagnostics(paths, hasMistake);
    const titles = (await vi.waitFor(() => fixesIn(server, paths))).map(({ title }) => title);
    expect(titles.filter((title) => !title.startsWith('Ignore'))).toEqual([]);
    expect(titles).not.toEqual([]);
  });
});

it('names the application and the environment of a preview, gives it hints, and keeps it up to date', async () => {
  const { server, source, pathOf } = await project();
  const textDocument = {
    uri: await server.open((await server.ask(viewSource, { uri: source })).text, previewOf(source)),
  };
  const title = async () => (await server.ask('textDocument/codeLens', { textDocument }))[0].command.title;
  expect(await title()).toBe('shop · Production · made by Next.js from app/robots.ts');
  await vi.waitFor(async () =>
    expect(JSON.stringify(await server.ask('textDocument/inlayHint', { textDocument, range: WHOLE }))).toContain(
      '1 page',
    ),
  );

  writeFileSync(pathOf('lib/paths.ts'), "export const HIDDEN = ['/new/'];\n");
  await vi.waitFor(async () => expect((await server.ask(viewSource, { uri: source })).text).toContain('/new/'), 10_000);
  await server.ask(chooseVariant, { uri: source, variant: 'VERCEL_ENV=preview' });
  expect(await title()).toContain('VERCEL_ENV=preview');
});

it('drops the warnings of a meta tag with its file, and says nothing of code that is no source', async () => {
  const html = '<meta name="robots" content="noidex">';
  const folder = folderWith({
    'a.html': html,
    'package.json': manifest('@react-router/dev'),
    'app/robots.ts': 'export {};',
  });
  const server = await startServer();
  const code = await server.open('export {};', uriOfPath(join(folder, 'app/robots.ts')), 'typescript');
  const page = await server.open(html, uriOfPath(join(folder, 'a.html')), 'html');
  await server.diagnostics(page, (list) => list.length === 1);
  expect(await server.diagnostics(code)).toEqual([]);
  rmSync(join(folder, 'a.html'));
  await server.diagnostics(page, (list) => list.length === 0);
});
