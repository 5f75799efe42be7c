import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, it } from 'vitest';
import { manifest, PAGE } from '../support/sites.ts';
import { startEditor } from './support/editor.ts';

const RULES = 'User-agent: *\nDisallow: /admin/\n';
const MIDDLEWARE = `import { NextResponse } from 'next/server';

export function middleware(request) {
  if (!request.cookies.has('session')) return NextResponse.redirect(new URL('/login', request.url));
}

export const config = { matcher: ['/((?!login|_next).*)'] };
`;
let editor;

// TypeScript's own findings have numbers for codes.
const codes = async () => (await editor.problems()).map(({ code }) => code).filter((code) => !/^\d+$/.test(code));
const header = async (panel) => panel.locator('.panel-header').innerText();

async function applyQuickFix(title) {
  await editor.goTo(1);
  await editor.showQuickFix(title);
  await editor.page.keyboard.press('Enter');
}

beforeAll(async () => {
  const files = {
    'app/vite.config.js': 'export default {};\n',
    'app/index.html': '<p>Home</p>\n',
    'app/robots.txt': RULES,
    'shop/package.json': manifest('next'),
    'shop/app/page.tsx': PAGE,
    'shop/public/robots.txt': RULES,
    'shop/middleware.ts': MIDDLEWARE,
    'api/app.py': 'from flask import Flask\n\napp = Flask(__name__)\n',
    'api/static/robots.txt': RULES,
  };
  editor = await startEditor({ files, open: 'app/robots.txt' });
});

it('says that a file is not served, and moves it to where it is', async () => {
  await expect.poll(codes).toEqual(['misplaced-file']);
  const panel = await editor.openPanel();
  await expect.poll(() => header(panel)).toMatch(/Not served\. Vite does not serve the files in the top folder/);
  await editor.page.locator('#status\\.languageStatus').hover();
  await expect
    .poll(() => editor.page.locator('.hover-language-status').allInnerTexts())
    .toContainEqual(expect.stringContaining('Not served'));
  await editor.screenshot('serving-stray');
  expect(await editor.accessibilityViolations(panel)).toEqual([]);
  await applyQuickFix('Move the file to public/');
  await expect.poll(() => header(panel)).toMatch(/public\/robots\.txt\s+Served at \/robots\.txt/);
  await expect.poll(codes).toEqual([]);
  expect(await editor.text()).toBe(RULES);
  await editor.screenshot('serving-moved');
});

it('leads to the middleware that takes the request, and mends its matcher', async () => {
  await editor.open('shop/public/robots.txt');
  const panel = await editor.openPanel();
  await expect.poll(codes).toEqual(['request-intercepted']);
  await editor.screenshot('serving-middleware');
  await panel.getByRole('button', { name: 'middleware.ts:7' }).click();
  await expect.poll(editor.text).toBe(MIDDLEWARE);
  await editor.open('shop/public/robots.txt');
  await applyQuickFix('Leave robots.txt and sitemap.xml out of the matcher');
  await expect.poll(() => header(panel)).toContain('Served at /robots.txt');
  await editor.open('shop/middleware.ts');
  expect(await editor.text()).toBe(MIDDLEWARE.replace('(?!', '(?!robots.txt|sitemap.xml|'));
});

it('notices a change that another program makes', { tags: 'node' }, async () => {
  await editor.open('shop/public/robots.txt');
  writeFileSync(editor.path('shop/next.config.js'), "module.exports = { basePath: '/shop' };\n");
  await expect.poll(codes).toEqual(['below-base-path']);
  writeFileSync(editor.path('shop/next.config.js'), 'module.exports = {};\n');
  await expect.poll(codes).toEqual([]);
});

it('lets the user settle what it cannot tell', { tags: 'node' }, async () => {
  await editor.open('api/static/robots.txt');
  const panel = await editor.openPanel();
  await panel.getByText('May not be served').click();
  await editor.screenshot('serving-unknown');
  await panel.getByRole('button', { name: 'Record that it is served' }).click();
  await expect.poll(() => header(panel)).toContain('Served at /robots.txt');
  expect(existsSync(editor.path('api/static/robotsmith.json'))).toBe(false);
  expect(JSON.parse(readFileSync(editor.path('robotsmith.json'), 'utf8'))).toEqual({
    overrides: [{ files: ['/api/static/robots.txt'], served: true }],
  });
});
