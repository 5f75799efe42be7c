import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { folderWith } from '../support/cli.ts';
import { editsOf, startServer } from '../support/lsp.ts';

const SOUND = 'User-agent: *\nDisallow: /cart/\n';
const HIDDEN = `${SOUND}\nUser-agent: Googlebot\nCrawl-delay: 5\nDisallow: /drafts/\n`;
const PADDING = `# ${'.'.repeat(98)}\n`.repeat(300);

const uriIn = (folder, name) => URI.file(join(folder, name)).toString();
const summary = (diagnostics) => diagnostics.map(({ range, code }) => `${range.start.line + 1} ${code}`);
const applied = (text, uri, action) => TextDocument.applyEdits(TextDocument.create(uri, '', 0, text), editsOf(action));

function actionsAt(server, uri, line, only) {
  const range = { start: { line, character: 0 }, end: { line, character: 0 } };
  return server.ask('textDocument/codeAction', { textDocument: { uri }, range, context: { diagnostics: [], only } });
}

function recordPublications(server) {
  const all = [];
  server.connection.onNotification('textDocument/publishDiagnostics', (params) => all.push(params));
  return all;
}

describe('diagnostics', () => {
  it('link to their page, point at related lines and fade what can go', async () => {
    const server = await startServer();
    const uri = await server.open(`${SOUND}Disallow: /cart/\n`);
    expect(await server.diagnostics(uri)).toMatchObject([
      {
        code: 'duplicate-rule',
        severity: 4,
        tags: [1],
        codeDescription: { href: 'robotsmith-docs:/checks/duplicate-rule.md' },
        relatedInformation: [{ location: { uri, range: { start: { line: 1 } } } }],
      },
    ]);
  });

  it('link to a source in other editors, and go when the file closes', async () => {
    const server = await startServer({ client: null });
    const uri = await server.open(HIDDEN);
    const [first] = await server.diagnostics(uri, (all) => all.length === 2);
    expect(first.codeDescription.href).toMatch(/^https:/);
    await server.connection.sendNotification('textDocument/didClose', { textDocument: { uri } });
    expect(await server.diagnostics(uri, (all) => all.length === 0)).toEqual([]);
  });

  it("keep a large file's proofs, on their moved lines, while newer ones are under way", async () => {
    const server = await startServer();
    const uri = await server.open(PADDING + HIDDEN);
    await server.diagnostics(uri, (all) => all.length === 2);
    const publications = recordPublications(server);
    await server.change(uri, `# New\n${PADDING}${HIDDEN}`);
    // Fixes are offered only once the proofs are done.
    await actionsAt(server, uri, 0);
    await vi.waitFor(() => expect(publications).not.toEqual([]), 30_000);
    for (const { version, diagnostics } of publications) {
      expect([version, ...summary(diagnostics)]).toEqual([2, '305 shadowed-star-group', '306 crawl-delay-ignored']);
    }
  });

  it('end with those of the last of many quick edits', async () => {
    const server = await startServer();
    const publications = recordPublications(server);
    const uri = await server.open(PADDING + HIDDEN);
    await Promise.all([HIDDEN, PADDING + HIDDEN, SOUND].map((text) => server.change(uri, text)));
    await actionsAt(server, uri, 0);
    await vi.waitFor(() => expect(publications.at(-1)).toMatchObject({ version: 4, diagnostics: [] }), 30_000);
  });

  it('are a single clear one for a file past the limits', async () => {
    const server = await startServer();
    const uri = await server.open('\n'.repeat(500_001));
    expect(await server.diagnostics(uri)).toMatchObject([
      { severity: 1, message: expect.stringContaining('over the limit') },
    ]);
  });

  it('show a mistake in the project file in both files, until it is mended', async () => {
    const folder = folderWith({ 'robotsmith.json': '{\n  "checks": { "nope": "off" }\n}' });
    const project = uriIn(folder, 'robotsmith.json');
    const server = await startServer();
    const uri = await server.open(SOUND, uriIn(folder, 'robots.txt'));
    expect(await server.diagnostics(project)).toMatchObject([{ range: { start: { line: 1, character: 14 } } }]);
    expect((await server.diagnostics(uri))[0].message).toContain('"nope" is not a check');
    writeFileSync(join(folder, 'robotsmith.json'), '{}');
    await server.connection.sendNotification('workspace/didChangeWatchedFiles', {
      changes: [{ uri: project, type: 2 }],
    });
    for (const each of [project, uri]) expect(await server.diagnostics(each, (all) => all.length === 0)).toEqual([]);
  });
});

describe('a project file', () => {
  const expecting = (crawler) => `{ "expect": [{ "crawlers": ["${crawler}"], "paths": ["/"], "verdict": "allowed" }] }`;

  it('is checked as it is typed, with no robots.txt open', async () => {
    const server = await startServer();
    const uri = uriIn(folderWith({ 'robotsmith.json': expecting('Googlebot') }), 'robotsmith.json');
    await server.open(expecting('Googlebto'), uri, 'jsonc');
    expect(await server.diagnostics(uri)).toMatchObject([
      { message: expect.stringContaining('Did you mean Googlebot?') },
    ]);
    await server.change(uri, expecting('Googlebot'));
    expect(await server.diagnostics(uri)).toEqual([]);
  });

  it('is read again when it changes, though no watcher says so', async () => {
    const folder = folderWith();
    const server = await startServer({ client: null });
    const uri = await server.open(SOUND, uriIn(folder, 'robots.txt'));
    expect(await server.diagnostics(uri)).toEqual([]);
    writeFileSync(join(folder, 'robotsmith.json'), expecting('Googlebot'));
    expect(summary(await server.diagnostics(uri, (all) => all.length > 0))).toEqual(['2 expectation-failed']);
  });

  it.each([
    ['the workspace', {}, '.', 'public', '.'],
    ['a monorepo', { '.git/HEAD': '' }, '.', 'apps/shop/public', '.'],
    ['one of several repositories', { 'shop/.git/HEAD': '' }, '.', 'shop/static', 'shop'],
    ['a workspace inside a repository', { '.git/HEAD': '' }, 'shop', 'shop/public', 'shop'],
    ['a workspace that is itself the served folder', {}, 'shop/public', 'shop/public', 'shop'],
    ['a repository, with no workspace', { 'shop/.git/HEAD': '' }, undefined, 'shop/web/files', 'shop'],
  ])('is made at the top of %s', async (_, files, root, served, top) => {
    const folder = folderWith(files);
    const server = await startServer({ rootUri: root && uriIn(folder, root) });
    const uri = await server.open('User-agent: AcmeMonitor\nDisallow: /\n', uriIn(folder, `${served}/robots.txt`));
    const [{ command }] = await actionsAt(server, uri, 0);
    expect(command.arguments[0].uri).toBe(uriIn(folder, `${top}/robotsmith.json`));
  });
});

describe('code actions', () => {
  it('name the version that they were made for, in any editor', async () => {
    for (const client of [{}, null]) {
      const server = await startServer({ client });
      const uri = await server.open(SOUND);
      await server.change(uri, HIDDEN);
      const [{ edit, command }] = await actionsAt(server, uri, 3, ['quickfix']);
      expect(client ? command.arguments[1] : edit.documentChanges[0].textDocument.version).toBe(2);
    }
  });

  it('fix a finding, or ignore it with a comment', async () => {
    const server = await startServer();
    const uri = await server.open(HIDDEN);
    const [repeat, ignore] = await actionsAt(server, uri, 3, ['quickfix']);
    expect(applied(HIDDEN, uri, repeat)).toBe(`${HIDDEN}Disallow: /cart/\n`);
    await server.change(uri, applied(HIDDEN, uri, ignore));
    expect(summary(await server.diagnostics(uri, (all) => all.length === 1))).toEqual(['6 crawl-delay-ignored']);
  });

  it('fix all that is safe, over several rounds', async () => {
    const text = '# Shop\r\nUser-agent: *\r\nDisallow: /a*\r\nDisallow: /a*\r\nDisallow: /a/b\r\nDisallow: c';
    const server = await startServer();
    const uri = await server.open(text);
    const [action] = await actionsAt(server, uri, 0, ['source.fixAll']);
    expect(applied(text, uri, action)).toBe('# Shop\r\nUser-agent: *\r\nDisallow: /a\r\nDisallow: c');
  });

  it('rename a file and add a known token in other editors too', async () => {
    const folder = folderWith();
    const server = await startServer({ client: null });
    const uri = await server.open('User-agent: AcmeMonitor\nDisallow: /\n', uriIn(folder, 'robot.txt'));
    const changes = (await actionsAt(server, uri, 0)).slice(0, 2).flatMap(({ edit }) => edit.documentChanges);
    expect(changes).toMatchObject([
      { kind: 'rename', newUri: uriIn(folder, 'robots.txt') },
      { kind: 'create', uri: uriIn(folder, 'robotsmith.json') },
      { edits: [{ newText: expect.stringContaining('AcmeMonitor') }] },
    ]);
  });
});

describe('the text to save as UTF-8', () => {
  async function recover(saved, shown) {
    const folder = folderWith({ 'robots.txt': Buffer.from(`User-agent: *\nDisallow: ${saved}\n`, 'latin1') });
    const server = await startServer();
    const uri = await server.open(`User-agent: *\nDisallow: ${shown}\n`, uriIn(folder, 'robots.txt'));
    return (await server.ask('robotsmith/recoveredText', { uri })).text.split('\n')[1];
  }

  it('comes from the saved bytes where the editor shows a placeholder', async () => {
    expect(await recover('/caf\xe9', '/caf\ufffd')).toBe('Disallow: /café');
  });

  it('comes from the editor where it knows the encoding', async () => {
    expect(await recover('/\xef\xee\xe8\xf1\xea', '/поиск')).toBe('Disallow: /поиск');
  });

  it.each([
    ['is not Western', '/\xef\xee\xe8\xf1\xea', '/\ufffd\ufffd\ufffd\ufffd\ufffd'],
    ['was edited, so that its bytes cannot be found', '/caf\xe9', '/caf\ufffd/menu'],
  ])('is refused where a line %s', async (_, saved, shown) => {
    await expect(recover(saved, shown)).rejects.toThrow('Cannot tell what line 2 says');
  });
});

describe('a guard', () => {
  const expectation = { crawlers: ['Googlebot'], paths: ['/cart/help/'], verdict: 'allowed' };

  it('that is broken can be mended, and is turned off only by a fix that says so', async () => {
    const folder = folderWith({ 'robotsmith.json': JSON.stringify({ expect: [expectation] }) });
    const server = await startServer();
    const uri = await server.open(SOUND, uriIn(folder, 'robots.txt'));
    await server.diagnostics(uri, (all) => all.length > 0);
    const actions = await actionsAt(server, uri, 1, ['quickfix']);
    expect(actions.map(({ title }) => title)).toEqual([
      'Allow all of /cart/help/ for Googlebot, as expected',
      expect.stringMatching(/^Remove the rule, allowing all/),
      expect.stringMatching(/^Turn the guard off here: CI will pass/),
    ]);
    await server.change(uri, applied(SOUND, uri, actions[0]));
    expect(await server.diagnostics(uri)).toEqual([]);
  });

  it('for a file that does not exist is marked until that file is made', async () => {
    const text = JSON.stringify({ expect: [{ ...expectation, files: ['robots.staging.txt'] }] });
    const folder = folderWith({ 'robotsmith.json': text });
    const server = await startServer();
    const uri = await server.open(text, uriIn(folder, 'robotsmith.json'), 'jsonc');
    expect(summary(await server.diagnostics(uri, (all) => all.length > 0))).toEqual(['1 unmatched-files']);
    writeFileSync(join(folder, 'robots.staging.txt'), '');
    await server.diagnostics(uri, (all) => all.length === 0);
  });
});
