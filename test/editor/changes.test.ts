import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { startEditor } from './support/editor.ts';

const ROBOTS = 'User-agent: *\nDisallow: /cart/\nDisallow: /search/\n\nUser-agent: GPTBot\nDisallow: /\n';
const UNTIDY = 'User-agent: *\nDisallow: /a\nDisallow: /a/b\nDisallow: /c\nDisallow: /a\n';

let editor;
let panel;

const shown = () => panel.locator('main').innerText();
const git = (...args) =>
  execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd: editor.path() });

async function showChanges() {
  await panel.getByRole('tab', { name: 'Changes' }).click();
}

beforeAll(async () => {
  const files = {
    'robots.txt': ROBOTS,
    'urls.txt': ['/', '/cart/', '/blog/ferns', '/shop/guide.pdf']
      .map((path) => `https://example.com${path}\n`)
      .join(''),
    'robots.staging.txt': 'User-agent: *\nDisallow: /\n',
    'robots.untidy.txt': UNTIDY,
    'robots.messy.txt': 'user-agent:*\r\n  DISALLOW :/a  \r\n# Bots\r\nuser-agent:  GPTBot\r\ndisallow: /',
  };
  editor = await startEditor({ files, open: 'robots.txt' });
  panel = await editor.openPanel();
  await editor.setSideBarWidth(300);
});

describe('the Changes view', () => {
  it('compares with the saved file where there is no git, and says that nothing changes', async () => {
    await showChanges();
    await expect.poll(shown).toContain('No verdict changes. That is proved');
    expect(await panel.getByLabel('Compare with').inputValue()).toBe('saved');
    expect(await editor.accessibilityViolations(panel)).toEqual([]);
    await editor.screenshot('changes-proved', editor.sideBar);
  });

  it('shows an edit with its witness, and a click reveals the rule and tests the witness', async () => {
    await editor.replace('/search/', '/shop/*.pdf$');
    await expect.poll(shown).toMatch(/Googlebot, bingbot and \d+ more lose\s+\/shop\/x\.pdf/);
    await editor.goTo(1);
    await panel.getByRole('button', { name: '/shop/x.pdf' }).click();
    await expect.poll(() => panel.getByLabel('URL or path').inputValue()).toBe('/shop/x.pdf');
    await expect.poll(editor.cursorLine).toBe(3);
  });

  it('notices a commit', { tags: 'node' }, async () => {
    git('init', '-q');
    git('add', '.');
    git('commit', '-qm', 'First');
    await showChanges();
    await expect.poll(() => panel.getByLabel('Compare with').inputValue()).toBe('head');
    await editor.open('robots.txt');
    await editor.save();
    await expect.poll(shown).toContain('/shop/x.pdf');
    git('commit', '-qam', 'Second');
    await expect.poll(shown).toContain('No verdict changes');
  });

  it('is accessible in every theme', async () => {
    await showChanges();
    const rules = Array.from({ length: 9 }, (_, index) => `Disallow: /catalogue/section-${index}/*?sort=\n`).join('');
    await editor.setText(
      `User-agent: *\nDisallow: /cart/\nDisallow: /my files/\n${rules}\nUser-agent: bingbot\nCrawl-delay: 5\nDisallow: /\n\nUser-agent: GPTBot\nAllow: /blog/\nDisallow: /\n`,
    );
    await expect.poll(shown).toContain('The whole site is now closed to it.');
    for (const theme of ['light', 'high-contrast', 'dark']) {
      await editor.setTheme(theme);
      expect(await editor.accessibilityViolations(panel)).toEqual([]);
      await editor.screenshot(`changes-${theme}`);
    }
    expect(await panel.locator('html').evaluate((page) => page.scrollWidth - page.clientWidth)).toBe(0);
  });

  it('compares with another file', async () => {
    await panel.getByLabel('Compare with').selectOption('file');
    await panel.getByRole('button', { name: 'Choose a file' }).click();
    await editor.answerFileDialog(editor.path('robots.staging.txt'));
    await expect.poll(shown).toMatch(/robots\.staging\.txt[\s\S]*more gain/);
    await editor.screenshot('changes-file', editor.sideBar);
  });

  it('fetches the live file when asked, and not while typing', { tags: 'node' }, async () => {
    let requests = 0;
    const site = createServer((_, response) => {
      requests++;
      response.end(ROBOTS);
    }).listen(0, '127.0.0.1');
    onTestFinished(() => void site.close());
    await once(site, 'listening');
    await panel.getByLabel('Compare with').selectOption('live');
    await panel.getByLabel('Site address').fill(`http://127.0.0.1:${site.address().port}`);
    expect(requests).toBe(0);
    await panel.getByRole('button', { name: 'Compare with live' }).click();
    await expect.poll(shown).toContain('bingbot loses');
    await editor.screenshot('changes-live', editor.sideBar);
    expect(await editor.accessibilityViolations(panel)).toEqual([]);
    await editor.setText(ROBOTS);
    await expect.poll(shown).toContain('No verdict changes');
    expect(requests).toBe(1);
  });

  it('counts the real URLs that flip, once some are loaded', { tags: 'node' }, async () => {
    await editor.setText(`${ROBOTS.replace('/cart/', '/blog/')}\nSitemap: https://example.com/sitemap.xml\n`);
    await panel.getByRole('button', { name: 'Load a sitemap or a list' }).click();
    await (await editor.tabWebview()).getByRole('button', { name: 'Load a file' }).click();
    await editor.answerFileDialog(editor.path('urls.txt'));
    await expect.poll(shown).toContain('2 of 4 URLs change');
    await panel.getByLabel('Compare with').selectOption('head');
    await expect.poll(shown).toContain('3 of 4 URLs change');
    expect(await editor.accessibilityViolations(panel)).toEqual([]);
    await editor.screenshot('changes-urls', editor.sideBar);
    await editor.evaluate(({ commands }) => commands.executeCommand('workbench.action.closeActiveEditor'));
  });
});

describe('rewrites', () => {
  const tabs = () => editor.evaluate(({ window }) => window.tabGroups.activeTabGroup.tabs.map(({ label }) => label));

  it('tidies after a preview, in one undo step', async () => {
    await editor.open('robots.untidy.txt');
    await editor.runCommand('Robotsmith: Tidy robots.txt');
    await editor.notification('Remove 2 rules?');
    const tidied = 'User-agent: *\nDisallow: /a\nDisallow: /c\n';
    await expect.poll(editor.text).toBe(tidied);
    expect(await tabs()).toContain('robots.untidy.txt ↔ tidied');
    await editor.screenshot('tidy-preview');
    await editor.clickButton('Apply');
    await expect.poll(tabs).not.toContain('robots.untidy.txt ↔ tidied');
    await expect.poll(editor.text).toBe(tidied);
    await editor.press('ControlOrMeta+Z');
    await expect.poll(editor.text).toBe(UNTIDY);
  });

  it('offers the tidy as a source action, and changes nothing if the preview is cancelled', async () => {
    const titles = await editor.evaluate(async ({ commands, window, Range }) => {
      const { uri } = window.activeTextEditor.document;
      const actions = await commands.executeCommand(
        'vscode.executeCodeActionProvider',
        uri,
        new Range(0, 0, 0, 0),
        'source.tidy',
      );
      await commands.executeCommand(actions[0].command.command, ...actions[0].command.arguments);
      return actions.map(({ title }) => title);
    });
    expect(titles).toEqual(['Tidy: remove rules that do nothing']);
    await editor.clickButton('Cancel');
    await expect.poll(tabs).not.toContain('robots.untidy.txt ↔ tidied');
    await expect.poll(editor.text).toBe(UNTIDY);
  });

  it('previews again if the file was edited meanwhile', async () => {
    await editor.runCommand('Robotsmith: Tidy robots.txt');
    await editor.notification('Remove 2 rules?');
    await editor.open('robots.untidy.txt');
    await editor.setText('User-agent: *\nDisallow: /c\nDisallow: /a/b\nDisallow: /c\n');
    const apply = editor.page.locator('.statusbar-item', { hasText: 'Apply Tidy' });
    await apply.click();
    await editor.notification('Remove 1 rule?');
    await apply.click();
    await expect.poll(tabs).not.toContain('robots.untidy.txt ↔ tidied');
    await expect.poll(editor.text).toBe('User-agent: *\nDisallow: /c\nDisallow: /a/b\n');
  });

  it('formats, and keeps the line endings', async () => {
    await editor.open('robots.messy.txt');
    await editor.runCommand('Format Document');
    await expect
      .poll(editor.text)
      .toBe('User-agent: *\r\nDisallow: /a\r\n\r\n# Bots\r\nUser-agent: GPTBot\r\nDisallow: /\r\n');
  });
});
