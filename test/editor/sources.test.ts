import { mkdirSync, writeFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { startEditor } from './support/editor.ts';
import { exampleFiles } from './support/examples.ts';

const FOLDER = 'next-site/';
const files = Object.fromEntries(
  Object.entries(exampleFiles).flatMap(([name, text]) =>
    name.startsWith(FOLDER) ? [[name.slice(FOLDER.length), text]] : [],
  ),
);
const viewport = { width: 1400, height: 900 };

// TypeScript's own findings have numbers for codes.
const findingsIn = async (editor) =>
  (await editor.problems())
    .filter(({ code }) => /^[a-z]/.test(code))
    .map(({ file, line, code }) => `${file}:${line} ${code}`)
    .sort();

const generatedIn = (editor) =>
  editor.evaluate(({ workspace }) =>
    workspace.textDocuments.find(({ uri }) => uri.scheme === 'robotsmith-generated')?.getText(),
  );

describe('a Next.js project', () => {
  let editor;
  let panel;
  const shown = () => panel.locator('main').innerText();
  const button = (name) => panel.getByRole('button', { name, exact: typeof name === 'string' });
  const generated = () => generatedIn(editor);

  beforeAll(async () => {
    editor = await startEditor({ files, open: 'app/robots.ts', viewport });
  });

  it('has its findings on the strings that cause them, with a fix in its own syntax', async () => {
    await expect
      .poll(() => findingsIn(editor))
      .toEqual(['app/robots.ts:13 blocks-rendering', 'lib/site.ts:1 unset-variable']);
    await editor.select('/_next/');
    await editor.showQuickFix('Allow /_next/');
    await editor.screenshot('sources-fix');
    await editor.page.keyboard.press('Enter');
    await expect.poll(editor.text).toContain("'/_next/'],\n        allow: ['/_next/*.css', '/_next/*.js'],\n");
    await expect.poll(() => findingsIn(editor)).toEqual(['lib/site.ts:1 unset-variable']);
  });

  it('shows the generated file beside the code, also while that is typed', async () => {
    await editor.runCommand('Show Generated robots.txt');
    await editor.runCommand('Show Generated robots.txt');
    await expect.poll(generated).toContain('Disallow: /cart/\n');
    expect(await editor.page.locator('.editor-group-container').count()).toBe(2);
    await editor.replace("['/cart/'", "['/cart/' '/x'");
    await expect.poll(generated).toMatch(/Disallow: \/cart\/[\s\S]*syntax error/);
    await editor.select(" '/x'");
    await editor.press('Delete');
    await editor.type(", '/drafts/'");
    await expect.poll(generated).toMatch(/Disallow: \/drafts\/\n[^#]*$/);
  });

  it('is tested in the panel, in each environment, and a click reveals the code', async () => {
    panel = await editor.openPanel();
    await expect.poll(shown).toContain('Made by Next.js');
    await panel.getByLabel(/URL/).first().fill('/cart/a');
    await editor.goTo(1);
    await button('Disallow: /cart/').first().click();
    await expect.poll(editor.cursorLine).toBe(13);
    expect(await editor.accessibilityViolations(panel)).toEqual([]);
    await editor.screenshot('sources-panel');
    await panel.getByLabel('Environment').selectOption('VERCEL_ENV=preview');
    await expect.poll(generated).toBe('User-Agent: *\nDisallow: /\n\n');
    expect(await findingsIn(editor)).toEqual(['lib/site.ts:1 unset-variable']);
    await panel.getByLabel('Environment').selectOption('Production');
    await editor.runCommand('Show What Changed');
    await expect.poll(shown).toContain('/drafts/');
  });

  it('blocks AI training in the code, and then knows the names', async () => {
    await editor.runCommand('Block or Allow Crawlers');
    await button('Block AI training').click();
    await expect.poll(shown).toContain('What it costs');
    await editor.screenshot('sources-policy');
    await button('Apply').click();
    await expect.poll(editor.text).toContain("          'GPTBot',\n");
    await expect.poll(generated).toContain('User-Agent: GPTBot\n');
    expect(await (await editor.hover('GPTBot')).innerText()).toContain('OpenAI');
  });

  it('tests many URLs against the code', async () => {
    await editor.runCommand('Test Many URLs');
    const tab = await editor.tabWebview();
    await tab.getByRole('textbox').fill('/drafts/a\n/plants/\n');
    await tab.getByRole('button', { name: /^Test/ }).click();
    await expect.poll(() => tab.locator('main').innerText()).toMatch(/Made by Next.js[\s\S]*\/drafts\/a\s+Blocked/);
    await editor.screenshot('sources-bulk');
  });
});

it('reads the code and its imports in a browser', async () => {
  const editor = await startEditor({ files, open: 'app/robots.ts', host: 'worker' });
  await expect
    .poll(() => findingsIn(editor))
    .toEqual(['app/robots.ts:13 blocks-rendering', 'lib/site.ts:1 unset-variable']);
});

it('notices a Nuxt plugin with a hook that is added while the config is open', async () => {
  const config =
    "export default defineNuxtConfig({ modules: ['@nuxtjs/robots'], robots: { disallow: ['/admin/'], useragent: '*' } });\n";
  const editor = await startEditor({ files: { 'nuxt.config.ts': config }, open: 'nuxt.config.ts', viewport });
  await expect.poll(() => findingsIn(editor)).toEqual(['nuxt.config.ts:1 ignored-option']);
  mkdirSync(editor.path('server/plugins'), { recursive: true });
  writeFileSync(editor.path('server/plugins/seo.ts'), "hooks.hook('robots:config', close);\n");
  await expect
    .poll(() => findingsIn(editor))
    .toEqual(['nuxt.config.ts:1 ignored-option', 'server/plugins/seo.ts:1 unknown-output']);
  await editor.runCommand('Show Generated robots.txt');
  await editor.screenshot('sources-hook');
});

it('ends with the right generated file after each burst of key presses', async () => {
  const code = "export default () => ({ rules: { disallow: ['/drafts/'] } });\n";
  const editor = await startEditor({ files: { 'app/robots.ts': code }, open: 'app/robots.ts' });
  const generated = () => generatedIn(editor);
  await editor.runCommand('Show Generated robots.txt');
  await expect.poll(generated).toContain('/drafts/');
  for (let round = 0; round < 30; round++) {
    await editor.select('/drafts/');
    await editor.press('ArrowRight');
    // Keys that are pressed without waiting make the preview's updates overlap.
    await Promise.all([...'abcdefghijk'].map((key) => editor.page.keyboard.press(key)));
    await editor.page.keyboard.type('lmnopqrstuv');
    await expect.poll(editor.text).toMatch(/\/drafts\/\w{22}'/);
    const [path] = /\/drafts\/\w+/.exec(await editor.text());
    await expect.poll(generated).toBe(`User-Agent: *\nDisallow: ${path}\n\n`);
    await editor.replace(path, '/drafts/');
  }
});

it('keeps a mistake in an imported file when its tab replaces the source, and fixes it there', async () => {
  const editor = await startEditor({
    files: {
      'shop/package.json': '{ "dependencies": { "next": "16" } }',
      'shop/app/robots.ts':
        "import { HIDDEN } from '../paths';\n\nexport default () => ({ rules: { disallow: HIDDEN } });\n",
      'shop/paths.ts': "export const HIDDEN = ['/pricing/', 'admin/'];\n",
      'shop/app/page.js': '',
      'shop/app/pricing/teams/page.js': '',
    },
    open: 'shop/app/robots.ts',
    viewport,
  });
  const mistakes = async () => (await findingsIn(editor)).map((finding) => finding.split(' ')[0]);
  await expect.poll(mistakes).toEqual(['shop/paths.ts:1']);
  await editor.runCommand('Show Generated robots.txt');
  await editor.runCommand('View: Close Editor');
  await editor.open('shop/paths.ts');
  await editor.select('admin/');
  await editor.showQuickFix('/admin/');
  await editor.screenshot('sources-imported-fix');
  await editor.page.keyboard.press('Enter');
  await expect.poll(editor.text).toContain("'/admin/'");
  await expect.poll(mistakes).toEqual([]);
  await expect.poll(() => generatedIn(editor)).toContain('Disallow: /admin/');
  const shown = () => editor.page.locator('.editor-group-container.active').innerText();
  await expect.poll(shown).toMatch(/blocks\s1\spage/);
  await editor.page.locator('.tab', { hasText: 'robots.txt' }).click();
  await expect.poll(shown).toMatch(/Disallow:\s\/pricing\/\s*blocks\s1\spage/);
  await expect.poll(shown).toMatch(/shop\s·\sProduction/);
  await editor.screenshot('sources-imported');
});
