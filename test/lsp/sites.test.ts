import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { listChanges } from '../../server/src/protocol/changes.ts';
import { suggestPages } from '../../server/src/protocol/tester.ts';
import { urlsStatus, whyNoPages } from '../../server/src/protocol/urls.ts';
import { folderWith } from '../support/cli.ts';
import { startServer, withCursor } from '../support/lsp.ts';
import { each, manifest, PAGE, shop } from '../support/sites.ts';

const WHOLE = { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } };

async function opened(files, name = 'public/robots.txt', options = {}) {
  const folder = folderWith(files);
  const server = await startServer(options);
  const uri = await server.open(
    files[name],
    pathToFileURL(`${folder}/${name}`).href,
    name.endsWith('.ts') ? 'typescript' : undefined,
  );
  // This answer waits until the pages are found.
  await server.ask(suggestPages, { uri, typed: '' });
  const hints = () => server.ask('textDocument/inlayHint', { textDocument: { uri }, range: WHOLE });
  return { folder, server, uri, hints, labels: async () => (await hints()).map(({ label }) => label) };
}

it('says beside each rule what it does to the pages, until that is turned off', async () => {
  const rules = ['/pricing', '/api/', '/blog/', '/blog/draft-', '/cgi-bin/', '/*?sort=', '/cart$'].map(
    (path) => `Disallow: ${path}`,
  );
  const { server, labels } = await opened(shop([...rules, 'Allow: /cart$'].join('\n')));
  expect(await labels()).toEqual([
    'blocks 2 pages',
    'blocks 1 endpoint',
    'blocks 1 page',
    'blocks part of /blog/[slug]',
    'no known page',
    'overruled on 1 page',
    'allows 1 page',
  ]);
  await server.changeSettings({ pageHints: false });
  expect(await labels()).toEqual([]);
});

it('tells all, some and none of a dynamic route apart, as trying its URLs does', async () => {
  const { server, uri, labels } = await opened({ ...shop(''), 'app/ab/[x]/b/[...y]/page.tsx': PAGE });
  const words = [
    'a',
    'b',
    'z',
    'aa',
    'ab',
    'ba',
    'bb',
    'az',
    'bz',
    ...[...'ab'].flatMap((x) => ['aa', 'ab', 'ba', 'bb'].map((y) => x + y)),
  ];
  const urls = words.flatMap((x) =>
    [...words, ...words.flatMap((y) => words.map((z) => `${y}/${z}`))].map((y) => `/ab/${x}/b/${y}`),
  );
  const pieces = fc.array(fc.constantFrom('a', 'b', '/', '*', '/b/'), { maxLength: 3 });
  for (const [parts, end] of fc.sample(fc.tuple(pieces, fc.constantFrom('', '$')), { seed: 9309, numRuns: 80 })) {
    const pattern = `/ab/${parts.join('')}${end}`;
    if (pattern.includes('//') || pattern.includes('/*/a') || /\/.*\/.*\/.*\/.*\/.*\//.test(pattern)) continue;
    const matched = urls.filter((url) => new RegExp(`^${pattern.replaceAll('*', '.*')}`).test(url)).length;
    await server.change(uri, `User-agent: *\nDisallow: ${pattern}\n`);
    const expected =
      matched === 0 ? 'no known page' : matched === urls.length ? 'blocks 1 page' : 'blocks part of /ab/[x]/b/[...y]';
    expect(await labels(), pattern).toEqual([expected]);
  }
});

it('lists the pages in the hover, with links, and gives the surprise as its example', async () => {
  const { server, uri } = await opened(shop('Disallow: /cart'));
  const { contents } = await server.ask('textDocument/hover', {
    textDocument: { uri },
    position: { line: 1, character: 12 },
  });
  expect(contents.value).toContain('Also matches `/cartography`');
  expect(contents.value).toMatch(/- \[`\/cart`\]\(file:\S+\/app\/%28shop%29\/cart\/page\.tsx\)/);
  expect(contents.value).not.toContain('/Cart');
});

it('follows pages that come and go, in its findings and its hints', async () => {
  const { folder, server, uri, labels } = await opened(shop('Disallow: /cart'));
  const hasFinding = (all) => all.some(({ code }) => code === 'blocks-unrelated-page');
  await server.diagnostics(uri, hasFinding);
  rmSync(`${folder}/app/cartography`, { recursive: true });
  await server.diagnostics(uri, (all) => !hasFinding(all));
  expect(await labels()).toEqual(['blocks 1 page']);
  mkdirSync(`${folder}/app/cartoons`);
  writeFileSync(`${folder}/app/cartoons/page.tsx`, PAGE);
  await server.diagnostics(uri, hasFinding);
});

it('completes routes, not file names', async () => {
  const { server, uri } = await opened(
    shop('', each('public/legal/index.html public/price.pdf app/blog/[slug]/edit/page.tsx')),
  );
  const offered = async (marked) => {
    const { text, position } = withCursor(`User-agent: *\nDisallow: ${marked}`);
    await server.change(uri, text);
    return (await server.ask('textDocument/completion', { textDocument: { uri }, position })).items.map(
      ({ label }) => label,
    );
  };
  expect(await offered('/‸')).toEqual([
    '/_next/',
    '/api/',
    '/blog/',
    '/cart',
    '/cartography',
    '/legal/',
    '/pricing',
    '/pricing/',
    '/price.pdf',
  ]);
  expect(await offered('/legal/‸')).toEqual([]);
  expect(await offered('/blog/*/‸')).toEqual(['/blog/*/edit']);
});

it('takes the pages for the URLs of Changes, the table and the tester, with nothing loaded', async () => {
  const { server, uri } = await opened(shop('Disallow:'));
  await server.change(uri, 'User-agent: *\nDisallow: /pri\n');
  const { changes } = await server.ask(listChanges, { uri, base: { kind: 'saved' } });
  expect(changes.pages).toMatch(/^This closes \/pricing and 1 more page to Googlebot/);
  expect(await server.ask(urlsStatus, { uri })).toMatchObject({ kind: 'project', loaded: { count: 6 } });
  expect(await server.ask(suggestPages, { uri, typed: 'BLOG' })).toEqual([
    { label: '/blog/[slug]', path: '/blog/example' },
  ]);
});

it('says once that it knows only some pages, and nothing about a rule that matches none of them', async () => {
  const { server, uri, labels } = await opened({
    'package.json': manifest('vite'),
    'public/robots.txt': 'User-agent: *\nDisallow: /account\nDisallow: /legal\n',
    ...each('index.html public/legal.html', ''),
  });
  expect(await labels()).toEqual(['blocks 1 page']);
  const hover = await server.ask('textDocument/hover', { textDocument: { uri }, position: { line: 1, character: 13 } });
  expect(hover.contents.value).toContain('**Blocks**');
  expect(hover.contents.value).not.toContain('your project');
  expect((await server.ask(urlsStatus, { uri })).loaded.notes).toEqual([expect.stringContaining('single-page app')]);
});

it('says why it has no pages to offer', async () => {
  const { server, uri } = await opened({ 'angular.json': '{}', 'public/robots.txt': 'User-agent: *\nDisallow: /a\n' });
  expect(await server.ask(urlsStatus, { uri })).toBeNull();
  expect(await server.ask(whyNoPages, { uri })).toContain('does not read the routes of Angular');
});

it('puts the hints of code after its strings', async () => {
  const { 'public/robots.txt': _, ...files } = shop('');
  const code = "export default () => ({ rules: { userAgent: ['a', 'b'], disallow: ['/pricing', '/api/'] } });\n";
  const { hints } = await opened({ ...files, 'app/robots.ts': code }, 'app/robots.ts');
  expect((await hints()).map(({ position, label }) => [code.slice(0, position.character).slice(-6), label])).toEqual([
    ["icing'", 'blocks 2 pages'],
    ["/api/'", 'blocks 1 endpoint'],
  ]);
});

/** A server whose files lie in a virtual workspace, which only the editor can reach. */
async function virtual(listFolder) {
  const server = await startServer();
  server.connection.onRequest('robotsmith/listFolder', ({ uri }) => listFolder(new URL(uri).pathname) ?? null);
  return {
    server,
    uri: await server.open('User-agent: *\nDisallow: /cart\nDisalow: /x\n', 'memfs:/public/robots.txt'),
  };
}

const file = (name) => ({ name, kind: 'file', isLink: false });
const TOP = [{ name: 'public', kind: 'folder', isLink: false }];

it('works in a virtual workspace, and gives the other findings while the pages are being looked for', async () => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const { server, uri } = await virtual((path) => (path === '/' ? TOP : held.then(() => [file('cartography.html')])));
  const codes = (all) => all.map(({ code }) => code);
  expect(codes(await server.diagnostics(uri))).toEqual(['misspelled-directive']);
  release();
  await server.diagnostics(uri, (all) => codes(all).includes('blocks-unrelated-page'));
});

it('says so where a project is past the limit on files', async () => {
  const many = Array.from({ length: 100_001 }, (_, at) => file(`${at}.html`));
  const { server, uri } = await virtual((path) => (path === '/' ? TOP : many));
  await server.diagnostics(uri, (all) => all.some(({ message }) => message.includes('limit of 100,000 files')));
});
