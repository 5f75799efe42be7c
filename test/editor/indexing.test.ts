import { beforeAll, expect, it } from 'vitest';
import { each, manifest, PAGE } from '../support/sites.ts';
import { startEditor } from './support/editor.ts';

const metadata = (isIndexed) => `export const metadata = {\n  robots: { index: ${isIndexed} },\n};\n${PAGE}`;
let editor;

const findings = async () =>
  (await editor.problems())
    .filter(({ code }) => /^[a-z]/.test(code))
    .map(({ file, line, code }) => `${file}:${line} ${code}`);

beforeAll(async () => {
  const files = {
    'package.json': manifest('next'),
    'public/robots.txt': 'User-agent: *\nDisallow: /old\n',
    'app/layout.tsx': metadata(true),
    'app/old/page.tsx': metadata(false),
    ...each('app/page.tsx'),
  };
  editor = await startEditor({ files, open: 'public/robots.txt' });
});

it('says that a blocked noindex is never seen, and lifts the block', async () => {
  await expect.poll(findings).toEqual(['public/robots.txt:2 noindex-unseen']);
  const panel = await editor.openPanel();
  const outlook = () => panel.locator('.outlook').innerText();
  await expect.poll(outlook).toContain('Can appear in search');
  await panel.getByLabel(/URL/).first().fill('/old');
  await expect.poll(outlook).toContain('Can appear as a bare link, because Google cannot see its noindex');
  await panel.locator('.outlook summary').click();
  await editor.screenshot('indexing-chain');
  expect(await editor.accessibilityViolations(panel)).toEqual([]);
  await editor.goTo(2);
  await editor.showQuickFix('so that the noindex is seen');
  await editor.page.keyboard.press('Enter');
  await expect.poll(outlook).toContain('Stays out of search');
  await panel.getByRole('button', { name: 'page.tsx:2' }).click();
  await expect.poll(editor.text).toBe(metadata(false));
});

it('marks a noindex in the root layout as it is typed, and takes the mark back', async () => {
  await editor.open('app/layout.tsx');
  await editor.replace('index: true', 'index: false');
  await expect.poll(findings).toContain('app/layout.tsx:2 site-noindex');
  await editor.replace('index: false', 'index: true');
  await expect.poll(findings).not.toContain('app/layout.tsx:2 site-noindex');
});
