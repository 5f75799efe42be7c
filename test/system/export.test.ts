import { describe, expect, it } from 'vitest';
import { folderWith, robotsmith } from '../support/cli.ts';
import { halfBlocked, misjudged } from '../support/headers.ts';
import { startNginx } from './nginx.ts';
import { startApache, startCaddy, statusOf } from './servers.ts';

// Each site passes every request, even that for /robots.txt, on to one page, as a framework's front controller does.
const SERVERS = {
  nginx: (rules) =>
    startNginx({
      files: { 'app.html': 'ok' },
      server: `include ${folderWith({ 'rules.conf': rules })}/rules.conf; location / { try_files $uri /app.html; }`,
    }),
  apache: (rules) =>
    startApache({
      // Shared hosts allow no more than this.
      allowOverride: 'FileInfo',
      files: {
        'app.html': 'ok',
        '.htaccess': `${rules}\nRewriteEngine On\nRewriteCond %{REQUEST_FILENAME} !-f\nRewriteRule ^ app.html [L]\n`,
        'blog/.htaccess': 'RewriteEngine On\n',
        'blog/a.html': 'ok',
      },
    }),
  caddy: (rules) =>
    startCaddy({
      files: { 'rules.caddy': rules, 'app.html': 'ok' },
      site: 'import rules.caddy\ntry_files {path} /app.html\nhandle /blog/* {\nrespond ok\n}\nhandle {\nfile_server\n}',
    }),
};

describe.each(Object.entries(SERVERS))('rules for %s', (to, start) => {
  const exported = (text, ...args) => robotsmith(['export', '-', '--to', to, ...args], { input: text });

  it.each([0, 1])('turn away just the blocked half of the registry, and no browser (half %i)', async (half) => {
    const { tokens, text } = halfBlocked(half);
    const { stdout, stderr } = await exported(text);
    const { port } = await start(stdout);
    expect(await misjudged(tokens, stderr, async (header) => (await statusOf(port, '/page', header)) === 403)).toEqual(
      [],
    );
  });

  it('keep /robots.txt reachable, hold in every folder, and add a fetcher on request', async () => {
    const text = 'User-agent: GPTBot\nUser-agent: Applebot-Extended\nUser-agent: AcmeScraper\nDisallow: /\n';
    const { port } = await start((await exported(text, '--block', 'ChatGPT-User')).stdout);
    const statuses = (header) =>
      Promise.all(['/', '/blog/a.html', '/robots.txt', '/robots.txt.bak'].map((path) => statusOf(port, path, header)));
    for (const header of [
      'Mozilla/5.0 (compatible; gptbot/1.2)',
      'AcmeScraper',
      'Mozilla/5.0 (compatible); ChatGPT-User/1.0',
    ])
      expect(await statuses(header), header).toEqual([403, 403, 200, 403]);
    expect(await statuses('Mozilla/5.0 (Applebot/0.1; +http://www.apple.com/go/applebot)')).toEqual([
      200, 200, 200, 200,
    ]);
  });

  it('turn away every crawler that a name addresses, say what they leave out, and add no Vary header', async () => {
    const { stdout } = await exported('User-agent: Yandex\nUser-agent: Google-Extended\nDisallow: /\n');
    expect(stdout).toMatch(/^# Left out, .*Google-Extended/m);
    const { port } = await start(stdout);
    expect(await statusOf(port, '/', 'Mozilla/5.0 (compatible; YandexBot/3.0; +http://yandex.com/bots)')).toBe(403);
    const { status, headers } = await fetch(`http://127.0.0.1:${port}/app.html`);
    expect([status, headers.get('vary')]).toEqual([200, null]);
  });

  it('are valid, and turn nobody away, where only * is blocked', async () => {
    const { stdout, stderr } = await exported('User-agent: *\nDisallow: /\n');
    expect(stderr).toContain('The block on * is not exported');
    expect(await statusOf((await start(stdout)).port, '/', 'GPTBot/1.2')).toBe(200);
  });
});

it('rules for Apache also work in a virtual host', async () => {
  const { stdout } = await robotsmith(['export', '-', '--to', 'apache'], {
    input: 'User-agent: GPTBot\nDisallow: /\n',
  });
  const { port } = await startApache({
    files: { 'index.html': 'ok' },
    config: `<VirtualHost *>\n${stdout}</VirtualHost>`,
  });
  expect([await statusOf(port, '/', 'GPTBot/1.2'), await statusOf(port, '/', 'Mozilla/5.0')]).toEqual([403, 200]);
});
