import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { expect, it, onTestFinished } from 'vitest';
import { findProgram } from '../../scripts/editor/programs.ts';
import { CLI, folderWith } from '../support/cli.ts';
import { startServer } from '../support/lsp.ts';

const ROBOTS = 'User-agent: *\nDisallow: /a/\n';

/** The side panel in Chromium, with the real server behind it, and with the state that an editor would hand it. */
async function panelWith(stateFor) {
  const uri = pathToFileURL(join(folderWith({ 'robots.txt': ROBOTS }), 'robots.txt')).href;
  const server = await startServer();
  await server.open(ROBOTS, uri);
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM || findProgram('chromium') });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const editor = { 'editor/state': { robots: { uri, name: 'robots.txt' }, revision: 0, restriction: null } };
  await page.exposeFunction('answer', ({ method, params }) =>
    method.startsWith('editor/') ? editor[method] : server.ask(method, params),
  );
  await page.evaluate((state) => {
    window.acquireVsCodeApi = () => ({
      getState: () => state,
      setState: () => {},
      postMessage: async ({ kind, id, ...request }) =>
        kind === 'request' && window.postMessage({ kind: 'result', id, result: await window.answer(request) }, '*'),
    });
  }, stateFor(uri));
  await page.addScriptTag({ path: join(CLI, '../pages/side.js') });
  return page;
}

it.each([
  ['0.1.0', 'saved'],
  ['0.2.0', 'opened'],
])('opens the state that version %s stored', async (_, kind) => {
  const page = await panelWith((uri) => ({
    view: 'changes',
    'tester.url': '/a/b',
    'tester.filter': 'GPTBot',
    [`changes.base.${uri}`]: { kind },
  }));
  await expect.poll(() => page.getByLabel('Compare with').inputValue(), { timeout: 10_000 }).toBe(kind);
  await page.getByRole('tab', { name: 'Test' }).click();
  expect(await page.getByLabel('URL or path').inputValue()).toBe('/a/b');
  await page.getByText('Blocked for GPTBot.').waitFor();
});
