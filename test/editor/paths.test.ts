import { beforeAll, expect, it } from 'vitest';
import { shop } from '../support/sites.ts';
import { startEditor } from './support/editor.ts';

const RULES = 'Disallow: /api/\n\nUser-agent: GPTBot\nDisallow: /';
const START = `User-agent: *\n${RULES}\n`;

let editor;
let panel;
const shown = () => panel.locator('main').innerText();

beforeAll(async () => {
  editor = await startEditor({ files: shop(RULES), open: 'public/robots.txt' });
  panel = await editor.openPanel();
});

it('blocks a URL from the tester by its page, its folder or a parameter, and unblocks it', async () => {
  await panel.getByLabel('URL or path').fill('/pricing/teams?sort=up&page=2');
  await panel.getByRole('button', { name: 'Block this URL…', exact: true }).click();
  await panel.getByLabel('The folder /pricing/').check();
  await expect.poll(shown).toContain('Crawlers lose 1 page of your project: /pricing/teams.');
  await editor.screenshot('paths-preview');
  expect(await editor.accessibilityViolations(panel)).toEqual([]);
  await panel.getByLabel('the parameter sort').check();
  await expect.poll(shown).toContain('Disallow: /*?*&sort=');
  await panel.getByRole('button', { name: 'Apply' }).dblclick();
  await expect.poll(editor.text).toBe(START.replace('/api/\n', '/api/\nDisallow: /*?sort=\nDisallow: /*?*&sort=\n'));
  await expect.poll(shown).toMatch(/Blocked for \d+ crawlers/);
  await panel.getByRole('button', { name: 'Unblock this URL…' }).click();
  await panel.getByLabel('the parameter sort').check();
  await expect.poll(shown).toContain('Removes the rules');
  await panel.getByRole('button', { name: 'Apply' }).click();
  await expect.poll(editor.text).toBe(START);
});

it("unblocks a URL for one crawler, from that crawler's row", async () => {
  await panel.getByLabel('URL or path').fill('/pricing');
  await panel.locator('[data-token="GPTBot"] .verdict-head').click();
  await panel.getByRole('button', { name: 'Unblock this URL for GPTBot…' }).click();
  await expect.poll(shown).toContain('Allow: /pricing$');
  await panel.getByRole('button', { name: 'Cancel' }).click();
  expect(await editor.text()).toBe(START);
});

it('blocks only for the crawlers that pass the filter', async () => {
  await panel.getByLabel('Filter crawlers').pressSequentially('ClaudeBot');
  await panel.getByRole('button', { name: 'Block this URL for ClaudeBot…' }).first().click();
  await expect.poll(shown).toMatch(/for ClaudeBot\.[\s\S]*User-agent: ClaudeBot/);
  await panel.getByRole('button', { name: 'Cancel' }).click();
  await panel.getByLabel('Filter crawlers').fill('');
});

it('keeps an exception unless it is ticked, and does not say Applied while the URL stays blocked', async () => {
  await editor.setText('User-agent: *\nDisallow: /docs/\nDisallow: /*.pdf$\n');
  await panel.getByLabel('URL or path').fill('/docs/a.pdf');
  await panel.getByRole('button', { name: 'Unblock this URL…' }).click();
  await panel.getByLabel('The folder /docs/').check();
  await expect.poll(shown).toContain('/docs/a.pdf stays blocked for Googlebot');
  await editor.screenshot('paths-exception');
  await panel.getByLabel('Also override the exceptions').check();
  await expect.poll(shown).toContain('Allow: /docs/*.pdf$');
  await panel.getByLabel('Also override the exceptions').uncheck();
  await expect.poll(shown).toContain('stays as it was');
  await panel.getByRole('button', { name: 'Apply' }).click();
  await expect.poll(shown).toContain('The file is changed, but /docs/a.pdf stays blocked');
  expect(await shown()).not.toContain('Applied');
});

it('offers a way into a site that is closed', async () => {
  await editor.setText('User-agent: *\nDisallow: /\n');
  await panel.getByLabel('URL or path').fill('/pricing');
  await panel.getByRole('button', { name: 'Unblock this URL…' }).click();
  await expect.poll(shown).toContain('/pricing stays blocked');
  await editor.screenshot('paths-closed');
  expect(await shown()).not.toMatch(/Nothing to change|--\w/);
  await panel.getByLabel('Open these URLs to the crawlers that follow the * group').check();
  await expect.poll(shown).toContain('Allow: /pricing$');
  await panel.getByRole('button', { name: 'Apply' }).click();
  await expect.poll(shown).toMatch(/Applied[\s\S]*Allowed for every crawler/);
  await editor.setText(START);
});

it('copies a summary, and exports server rules, from the Crawlers view', async () => {
  await panel.getByRole('tab', { name: 'Crawlers' }).click();
  await expect.poll(shown).toMatch(/Crawler registry of \d{4}/);
  await panel.getByRole('button', { name: 'Copy summary' }).click();
  await editor.notification('Copied a summary');
  expect(await editor.evaluate(({ env }) => env.clipboard.readText())).toContain('Everything in /api/');
  await panel.getByRole('button', { name: 'Export server rules…' }).click();
  await editor.pick('nginx');
  await editor.pickMany(['ChatGPT-User']);
  await expect.poll(editor.text).toContain('(gptbot|chatgpt-user)');
  await editor.screenshot('paths-export');
  await editor.evaluate(({ commands }) => commands.executeCommand('workbench.action.revertAndCloseActiveEditor'));
  await editor.evaluate(({ commands }) => commands.executeCommand('notifications.clearAll'));
});

it('blocks the rows that are ticked in Test Many URLs', async () => {
  await editor.open('public/robots.txt');
  await editor.runCommand('Test Many URLs');
  const tab = await editor.tabWebview();
  for (const name of [/\/cart$/, /\/pricing$/]) await tab.getByRole('rowheader', { name }).click();
  await editor.screenshot('paths-ticked');
  expect(await editor.accessibilityViolations(tab)).toEqual([]);
  await tab.getByRole('button', { name: 'Block these 2 URLs…', exact: true }).click();
  await expect.poll(() => tab.locator('main').innerText()).toContain('lose 2 pages');
  await editor.screenshot('paths-table-preview');
  await tab.getByRole('button', { name: 'Apply' }).click();
  await expect.poll(() => tab.locator('main').innerText()).toMatch(/Applied[\s\S]*Blocked only\s*2/);
});
