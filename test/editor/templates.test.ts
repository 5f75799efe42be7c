import { beforeAll, expect, it } from 'vitest';
import { manifest } from '../support/sites.ts';
import { startEditor } from './support/editor.ts';

const TEMPLATE = `{{- if hugo.IsProduction }}
User-agent: *
Disallow: /about/

User-agent: Googlebot
Disallow: /print/
{{- else }}
User-agent: *
Disallow: /
{{- end }}

Sitemap: {{ "sitemap.xml" | absURL }}
`;
const files = {
  'layouts/robots.txt': TEMPLATE,
  'hugo.toml': 'baseURL = "https://ferns.dev/"\nenableRobotsTXT = true\n',
  'content/about.md': '---\ntitle: About\n---\n',
  'shop/package.json': manifest('next'),
  'shop/app/robots.ts': "import { HIDDEN } from '../paths';\nexport default () => ({ rules: { disallow: HIDDEN } });\n",
  'shop/paths.ts': "export const HIDDEN = ['/admin/', '/old/'];\n",
};
let editor;
let panel;

const shown = () => panel.locator('main').innerText();
const button = (name) => panel.getByRole('button', { name });
const findings = async () =>
  (await editor.problems()).filter(({ code }) => /^[a-z]/.test(code)).map(({ line, code }) => `${line} ${code}`);
const textOf = (ending) =>
  editor.evaluate(
    ({ workspace }, end) => workspace.textDocuments.find(({ uri }) => uri.toString().includes(end))?.getText(),
    ending,
  );

beforeAll(async () => {
  editor = await startEditor({ files, open: 'layouts/robots.txt', viewport: { width: 1400, height: 900 } });
});

it('finds a mistake inside a branch, and mends it there', async () => {
  await expect.poll(findings).toEqual(['5 shadowed-star-group']);
  await editor.select('Googlebot');
  await editor.showQuickFix('Repeat 1 rule');
  await editor.page.keyboard.press('Enter');
  await expect.poll(editor.text).toMatch(/Googlebot\n(?:Disallow: \/(?:about|print)\/\n){2}\{\{- else/);
  await expect.poll(findings).toEqual([]);
});

it('shows what each build renders, and leads from a verdict to the line in the template', async () => {
  await editor.runCommand('Show Generated robots.txt');
  await expect.poll(() => textOf('robotsmith-generated:')).toContain('Sitemap: https://ferns.dev/sitemap.xml');
  panel = await editor.openPanel();
  await expect.poll(shown).toContain('Made by Hugo');
  await editor.screenshot('templates-panel');
  await panel.getByLabel('Environment').selectOption('HUGO_ENVIRONMENT=preview');
  await button('Disallow: /').first().click();
  await expect.poll(editor.cursorLine).toBe(10);
  await panel.getByLabel('Environment').selectOption('Production');
});

it('keeps up while a tag is typed', async () => {
  await editor.select('/print/');
  await editor.type('{{ "pdf/" | relURL }}');
  await expect.poll(() => textOf('robotsmith-generated:')).toContain('Disallow: /pdf/\n');
  await expect.poll(findings).toEqual([]);
});

it('blocks AI training below the condition', async () => {
  await panel.getByRole('tab', { name: 'Crawlers' }).click();
  await button(/^Block AI training/)
    .first()
    .click();
  await expect.poll(shown).toContain('That is proved');
  await editor.screenshot('templates-preview');
  await button('Apply').click();
  await expect.poll(editor.text).toMatch(/\{\{- end \}\}\n\n# AI training[^{]*Disallow: \/\n\nSitemap/);
});

it('makes an edit in the file that a source imports', async () => {
  await editor.open('shop/app/robots.ts');
  await panel.getByRole('tab', { name: 'Test' }).click();
  await panel.getByLabel(/URL/).first().fill('/old/');
  await button(/^Unblock this URL/).click();
  await panel.getByLabel(/folder/).check();
  await expect.poll(shown).toContain('the edit is made there');
  await button('Apply').click();
  await expect.poll(() => textOf('shop/paths.ts')).toBe("export const HIDDEN = ['/admin/'];\n");
  await expect.poll(shown).toContain('Allowed for every crawler');
});
