import { existsSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { startEditor } from './support/editor.ts';

const THREE_MISTAKES = `User-agent: *
Disallow: /search/

User-agent: Googlebot
Crawl-delay: 10
Disallow: /drafts/

User-agent: ClaudBot
Disallow: /
`;
const MENU = 'User-agent: *\r\nDisallow: /café/ # crème brûlée\r\n';

describe('findings in the editor', () => {
  let editor;

  const problemsIn = (file) =>
    expect.poll(async () =>
      (await editor.problems()).filter((problem) => problem.file === file).map(({ line, code }) => `${line} ${code}`),
    );

  async function applyQuickFix(line, title) {
    await editor.goTo(line);
    const row = await editor.showQuickFix(title);
    await editor.screenshot(`checks-fix-${title.split(' ')[0].toLowerCase()}`);
    // The menu ignores the pointer until it has moved.
    await row.hover({ force: true });
    await editor.page.mouse.move(1, 1);
    await row.click();
  }

  beforeAll(async () => {
    editor = await startEditor({
      files: {
        'three/robots.txt': THREE_MISTAKES,
        'clutter/robots.txt': 'User-agent: *\nDisallow: /a*\nDisallow: /c/b # old\nDisallow: /c\nDisallow: /c\n',
        'wide/robots.txt': Buffer.from(`\ufeff${MENU}`, 'utf16le'),
        'latin/robots.txt': Buffer.from(MENU, 'latin1'),
        'cyrillic/robots.txt': Buffer.from('User-agent: *\nDisallow: /\xef\xee\xe8\xf1\xea/\n', 'latin1'),
        'marked/robots.txt': `\ufeff${MENU}`,
        'named/robot.txt': 'User-agent: AcmeMonitor\nDisallow: /\n',
        'shop/robots.txt': 'User-agent: *\nDisallow: /cart/\n',
        'shop/robotsmith.json':
          '{ "expect": [{ "crawlers": ["Googlebot"], "paths": ["/blog/"], "verdict": "allowed" }] }',
      },
    });
  });

  it('shows three mistakes, and fixes one', async () => {
    await editor.open('three/robots.txt');
    await problemsIn('three/robots.txt').toEqual(['4 shadowed-star-group', '5 crawl-delay-ignored', '8 unknown-token']);
    await applyQuickFix(4, 'Repeat 1 rule');
    await problemsIn('three/robots.txt').toEqual(['5 crawl-delay-ignored', '9 unknown-token']);
    expect(await editor.text()).toContain('Disallow: /drafts/\nDisallow: /search/\n');
  });

  // The web workbench that the tests serve has no Markdown preview.
  it("opens a finding's explanation from its link", { tags: 'node' }, async () => {
    const hover = await editor.hover('Crawl-delay');
    await editor.screenshot('checks-hover');
    await hover.getByText('crawl-delay-ignored').click();
    const page = await editor.tabWebview();
    await page.getByRole('heading', { name: 'crawl-delay-ignored' }).waitFor();
    await editor.page.locator('.editor-group-container').first().getByText('ClaudBot').waitFor();
    await editor.screenshot('checks-explanation');
    await page.getByRole('link', { name: 'All checks' }).click();
    await (await editor.tabWebview()).getByRole('heading', { name: 'Turning a check off' }).waitFor();
    await editor.evaluate(({ commands }) => commands.executeCommand('workbench.action.closeEditorsInGroup'));
  });

  it('fixes all that is safe', async () => {
    await editor.open('clutter/robots.txt');
    await problemsIn('clutter/robots.txt').toEqual(['2 needless-wildcard', '3 redundant-rule', '5 duplicate-rule']);
    await editor.screenshot('checks-faded');
    // VS Code drops the command without a word if any marker of the file is set again while it runs.
    const fixed = async () => {
      await editor.evaluate(({ commands }) => commands.executeCommand('editor.action.fixAll'));
      return editor.text();
    };
    // The rule with a comment stays, because its comment would be left over the next rule.
    await expect
      .poll(fixed, { interval: 1000 })
      .toBe('User-agent: *\nDisallow: /a\nDisallow: /c/b # old\nDisallow: /c\n');
  });

  it.each([
    ['wide', 1],
    ['latin', 2],
    ['marked', 1],
  ])('saves the %s file as UTF-8, with its unsaved edits, and keeps it so', async (folder, line) => {
    const file = `${folder}/robots.txt`;
    await editor.open(file);
    await editor.replace('User-agent', 'User-Agent');
    await problemsIn(file).toEqual([`${line} wrong-encoding`]);
    await applyQuickFix(line, 'Save as UTF-8');
    await problemsIn(file).toEqual([]);
    await expect.poll(() => editor.text()).toBe(MENU.replace('User-agent', 'User-Agent'));
    await editor.replace('User-Agent', 'User-agent');
    await editor.save();
    await expect.poll(() => readFileSync(editor.path(file))).toEqual(Buffer.from(MENU));
  });

  it('asks for the real encoding of text that is not Western, and then saves it as UTF-8', async () => {
    const file = 'cyrillic/robots.txt';
    // As a user opens it: a document that an extension has opened keeps its encoding after its editor closes.
    await editor.evaluate(
      ({ commands, Uri }, path) => commands.executeCommand('vscode.open', Uri.file(path)),
      editor.path(file),
    );
    await problemsIn(file).toEqual(['2 wrong-encoding']);
    await applyQuickFix(2, 'Save as UTF-8');
    await editor.notification('Cannot tell what line 2 says');
    await editor.runCommand('Change File Encoding');
    await editor.pick('Reopen with Encoding');
    await editor.pick('Cyrillic (Windows 1251)');
    await expect.poll(() => editor.text()).toContain('/поиск/');
    await applyQuickFix(2, 'Save as UTF-8');
    await expect.poll(() => readFileSync(editor.path(file), 'utf8')).toContain('/поиск/');
    await editor.page.locator('.statusbar').getByText('UTF-8', { exact: true }).waitFor();
    await editor.replace('/поиск/', '/поиск/ё');
    await editor.save();
    await expect.poll(() => readFileSync(editor.path(file), 'utf8')).toBe('User-agent: *\nDisallow: /поиск/ё\n');
    await problemsIn(file).toEqual([]);
  });

  it('renames a misnamed file, and adds a known token', async () => {
    await editor.open('named/robot.txt');
    await problemsIn('named/robot.txt').toEqual(['1 misplaced-file', '1 unknown-token']);
    await applyQuickFix(1, 'Add AcmeMonitor');
    await problemsIn('named/robot.txt').toEqual(['1 misplaced-file']);
    expect(JSON.parse(readFileSync(editor.path('robotsmith.json'), 'utf8'))).toEqual({
      knownTokens: ['AcmeMonitor'],
    });
    await applyQuickFix(1, 'Rename');
    await expect.poll(() => existsSync(editor.path('named/robots.txt'))).toBe(true);
    await problemsIn('named/robot.txt').toEqual([]);
  });

  it('marks the rule that breaks an expectation, before it is saved', async () => {
    await editor.open('shop/robots.txt');
    await editor.replace('/cart/', '/*page=');
    await problemsIn('shop/robots.txt').toEqual(['2 expectation-failed']);
    expect((await editor.problems()).find(({ code }) => code === 'expectation-failed').message).toContain('/blog/');
    await editor.evaluate(({ commands }) => commands.executeCommand('workbench.actions.view.problems'));
    await editor.page.locator('.markers-panel').getByText('expects /blog/').waitFor();
    await editor.screenshot('checks-problems');
  });
});

it("opens a finding's explanation in a web extension too", { tags: 'node' }, async () => {
  const files = { 'robots.txt': THREE_MISTAKES };
  const editor = await startEditor({ host: 'worker', theme: 'light', files, open: 'robots.txt' });
  await expect.poll(() => editor.problems()).toHaveLength(3);
  await (await editor.hover('ClaudBot')).getByText('unknown-token').click();
  await (await editor.tabWebview()).getByRole('heading', { name: 'unknown-token' }).waitFor();
  await editor.screenshot('checks-explanation-web');
});
