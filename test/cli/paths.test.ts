import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { folderWith, robotsmith } from '../support/cli.ts';
import { halfBlocked, misjudged } from '../support/headers.ts';
import { shop } from '../support/sites.ts';
import { outcome } from '../support/verdicts.ts';

const text = (lines) => `${lines.replaceAll('|', '\n')}\n`;
const policy = (lines, args) => robotsmith(['policy', '-', ...args.split(' ')], { input: text(lines) });
const MANAGED =
  '# BEGIN Cloudflare Managed content|User-agent: *|Content-Signal: ai-train=no|Allow: /||User-agent: GPTBot|Disallow: /||# END Cloudflare Managed Content|';

describe('policy for paths and parameters', () => {
  it.each([
    [
      'edits each group, since none inherits',
      'User-agent: *|Disallow: /a/||User-agent: Googlebot|Disallow:||User-agent: GPTBot|Disallow: /',
      '--block-path /drafts/',
      'User-agent: *|Disallow: /a/|Disallow: /drafts/||User-agent: Googlebot|Disallow: /drafts/||User-agent: GPTBot|Disallow: /',
    ],
    [
      'adds one line, and leaves longer Allow rules to win',
      'User-agent: *|Allow: /d/old|Allow: /*.css$',
      '--block-path /d/',
      'User-agent: *|Allow: /d/old|Allow: /*.css$|Disallow: /d/',
    ],
    [
      'keeps the blocks on something deeper',
      'User-agent: *|Disallow: /docs/|Disallow: /docs/internal/|Disallow: /*.pdf$',
      '--allow-path /docs/',
      'User-agent: *|Disallow: /docs/internal/|Disallow: /*.pdf$',
    ],
    [
      'repeats the blocks that a new Allow would beat, and their own exceptions',
      'User-agent: *|Disallow: /shop/|Disallow: /*?sort=|Allow: /*?sort=new',
      '--allow-path /shop/ferns/',
      'User-agent: *|Allow: /shop/ferns/|Allow: /shop/ferns/*?sort=new|Disallow: /shop/|Disallow: /*?sort=|Allow: /*?sort=new|Disallow: /shop/ferns/*?sort=',
    ],
    [
      'lifts them too on request',
      'User-agent: *|Disallow: /docs/|Disallow: /docs/internal/|Disallow: /*.pdf$',
      '--allow-path /docs/ --override',
      'User-agent: *|Allow: /docs/*.pdf$|Disallow: /*.pdf$',
    ],
    [
      'does not let a crawler past its own list of allowed pages',
      'User-agent: *|Disallow: /d/||User-agent: GPTBot|Allow: /about|Disallow: /',
      '--allow-path /d/',
      'User-agent: *|Disallow:||User-agent: GPTBot|Allow: /about|Disallow: /',
    ],
    [
      'beats longer rules on request, and removes those that lie inside',
      'User-agent: *|Disallow: /a/|Allow: /d/old # why|Allow: /*.css$',
      '--block-path /d/ --override',
      'User-agent: *|Disallow: /a/|# why|Allow: /*.css$|Disallow: /d/|Disallow: /d/*.css$',
    ],
    [
      'blocks a parameter in any place',
      'User-agent: *|Allow: /products/',
      '--block-parameter sort',
      'User-agent: *|Allow: /products/|Disallow: /*?sort=|Disallow: /*?*&sort=|Disallow: /products/*?sort=|Disallow: /products/*?*&sort=',
    ],
    [
      'leaves a crawler out that is shut out of the site',
      'User-agent: *|Disallow: /d/||User-agent: GPTBot|Disallow: /',
      '--allow-path https://example.com/d/public/',
      'User-agent: *|Allow: /d/public/|Disallow: /d/||User-agent: GPTBot|Disallow: /',
    ],
    [
      'lets it in when it is named',
      'User-agent: GPTBot|Disallow: /',
      '--allow-path /blog/ --for GPTBot',
      'User-agent: GPTBot|Allow: /blog/|Disallow: /',
    ],
    [
      'gives a named crawler a copy of its rules',
      'User-agent: *|Disallow: /a/',
      '--block-path /b/ --for GPTBot',
      'User-agent: *|Disallow: /a/||User-agent: GPTBot|Disallow: /a/|Disallow: /b/',
    ],
    [
      'adds a * group',
      'User-agent: GPTBot|Disallow: /',
      '--block-path /é/',
      'User-agent: GPTBot|Disallow: /||User-agent: *|Disallow: /%C3%A9/',
    ],
    [
      'lifts a parameter without opening other areas',
      'User-agent: *|Disallow: /admin/|Disallow: /*?sort=|Disallow: /*&sort=',
      '--allow-parameter sort',
      'User-agent: *|Disallow: /admin/',
    ],
    ["writes below Cloudflare's block", MANAGED, '--block-path /d/', `${MANAGED}|User-agent: *|Disallow: /d/|`],
  ])('%s', async (_, before, args, after) => {
    const { stdout, stderr } = await policy(before, args);
    expect([stdout, stderr]).toEqual([text(after), expect.stringContaining('proved')]);
    expect((await policy(after, args)).stderr).toContain('Nothing to change');
  });

  it.each([
    ['User-agent: *|Disallow:', '--block-path /a --allow-path /a', 'both block and allow'],
    ['User-agent: *|Disallow:', '--block-path /a\nAllow:/', 'line break'],
    ['User-agent: *|Disallow:', '--block-parameter sort=up', 'name alone'],
    ['User-agent: *|Disallow:', '--block GPTBot --for search', '--for says which crawlers'],
    ['User-agent: *|Disallow:', '--block-path /a --for ChatGPT-User', 'Only your server'],
    ['User-agent: *|Disallow: /|Allow: /shop', '--block-path /shop$', 'Yandex.*because of "Allow: /shop"'],
    [MANAGED, '--allow GPTBot', "Cloudflare's dashboard"],
    [MANAGED.replace(/Managed content/gi, 'Bot Preference Sync'), '--allow GPTBot', "Cloudflare's dashboard"],
  ])('refuses %j with %j', async (before, args, cause) => {
    expect(await policy(before, args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(cause) });
  });

  it('names what stays as it was, and the way to change it', async () => {
    const { stderr } = await policy('User-agent: *|Disallow: /d/|Disallow: /d/x/|Disallow: /e/', '--allow-path /d/');
    expect(stderr).toMatch(/with exceptions[\s\S]*\n"Disallow: \/d\/x\/" stays as it was[\s\S]*--override/);
  });

  it.each([
    'User-agent: *|Disallow:',
    'User-agent: *|Disallow: /blog/old/|Allow: /*.css$||User-agent: GPTBot|Disallow: /',
    'User-agent: *|Allow: /blog/ # With all its parameters|Disallow: /*?',
    'User-agent: *|Disallow: /|Allow: /blog/|Disallow: /*?',
  ])('gives the bytes of %j back after a block and an unblock', async (before) => {
    const { stdout: input } = await policy(before, '--block-path /blog/');
    expect(outcome(input, 'Googlebot', '/blog/a')).toBe('blocked');
    expect((await robotsmith(['policy', '-', '--allow-path', '/blog/'], { input })).stdout).toBe(text(before));
  });

  it("says which of the project's pages are lost, also for code", async () => {
    const { 'public/robots.txt': _, ...files } = shop('');
    const cwd = folderWith({
      ...files,
      'app/robots.ts': "export default () => ({ rules: [{ userAgent: '*', disallow: ['/api/'] }] });\n",
    });
    const { stderr } = await robotsmith(['policy', 'app/robots.ts', '--block-path', '/pricing', '--write'], { cwd });
    expect(stderr).toContain('Crawlers lose 2 pages of your project: /pricing and /pricing/teams.');
    expect(readFileSync(`${cwd}/app/robots.ts`, 'utf8')).toContain("disallow: ['/api/', '/pricing']");
  });

  it('gives the lines to add to a template', async () => {
    const { status, stdout } = await policy(
      'User-agent: *|Disallow: {{ path }}||User-agent: bingbot|Disallow: /a',
      '--block-path /d/',
    );
    expect([status, stdout.trim().split('\n').sort()]).toEqual([
      2,
      ['Disallow: /d/', 'User-agent: *', 'User-agent: bingbot'],
    ]);
  });
});

describe('summary', () => {
  const FILE =
    'User-agent: *|Disallow: /admin/|Allow: /admin/help|Disallow: /*?sort=|Disallow: /[b](c)@x||User-agent: GPTBot|User-agent: Twitterbot|Disallow: /||Sitemap: https://example.com/s.xml';
  const summary = (lines, ...args) => robotsmith(['summary', '-', ...args], { input: text(lines) });

  it('says what the file does without its syntax', async () => {
    const { stdout } = await summary(FILE);
    expect(stdout).toContain('Search engines: Allowed, except in closed areas.');
    expect(stdout).toContain('AI training: Blocked: GPTBot. Allowed: ClaudeBot');
    expect(stdout).toContain('Everything in /admin/, except addresses that start with /admin/help');
    expect(stdout).toMatch(/Twitterbot: Links posted on X[\s\S]*https:\/\/example.com\/s.xml/);
    expect(stdout).not.toMatch(/Disallow|User-agent/);
  });

  it('gives JSON, and Markdown in which the paths stay text', async () => {
    const { topics, closedAreas, sitemaps } = (await summary(FILE, '--format', 'json')).json();
    expect(topics.map(({ state }) => state)).toEqual(['allowed', 'allowed', 'mixed', 'mixed', 'allowed']);
    expect([closedAreas[0].line, sitemaps]).toEqual([2, ['https://example.com/s.xml']]);
    expect((await summary(FILE, '--format', 'markdown')).stdout).toContain('`/[b](c)@x`');
  });

  it('fits one screen however long the file is, and does not guess at a template', async () => {
    const rules = Array.from({ length: 500 }, (_, at) => `Disallow: /${at}/|Sitemap: https://example.com/${at}.xml`);
    expect((await summary(`User-agent: *|${rules.join('|')}`)).stdout.split('\n').length).toBeLessThan(35);
    expect((await summary('User-agent: *|{% if a %}|Disallow: /|{% endif %}')).stdout).toContain(
      'Search engines: It depends',
    );
  });
});

describe('export to Cloudflare', () => {
  /** Evaluates the few operators that the expressions use. */
  const matches = (expression, header, path) =>
    new Function(
      'header',
      'path',
      `return ${expression
        .replace(/starts_with\(lower\(http\.user_agent\), ("[^"]*")\)/g, 'header.startsWith($1)')
        .replace(/lower\(http\.user_agent\) contains ("[^"]*")/g, 'header.includes($1)')
        .replace(
          /"[^"]*"| (?:and not|and|or|ne) |http\.request\.uri\.path/g,
          (word) => OPERATORS[word.trim()] ?? word,
        )}`,
    )(header.toLowerCase(), path);
  const OPERATORS = { 'and not': '&& !', and: '&&', or: '||', ne: '!==', 'http.request.uri.path': 'path' };

  it.each([0, 1])('turns away just the blocked half of the registry, within the length (half %i)', async (half) => {
    const { tokens, text: input } = halfBlocked(half);
    const { stdout, stderr } = await robotsmith(['export', '-', '--to', 'cloudflare'], { input });
    const expressions = stdout.split('\n').filter(Boolean);
    expect(Math.max(...expressions.map(({ length }) => length))).toBeLessThanOrEqual(4096);
    expect(stderr).toContain(`there are ${expressions.length}`);
    expect(await misjudged(tokens, stderr, (header) => expressions.some((each) => matches(each, header, '/')))).toEqual(
      [],
    );
    expect(expressions.some((each) => matches(each, 'GPTBot ClaudeBot', '/robots.txt'))).toBe(false);
  });

  it('reports a name that no request carries, and says that a liar gets through', async () => {
    const input = text('User-agent: Google-Extended|User-agent: GPTBot|Disallow: /');
    const { stdout, stderr } = await robotsmith(['export', '-', '--to', 'cloudflare'], { input });
    expect(stdout).toBe('(lower(http.user_agent) contains "gptbot") and http.request.uri.path ne "/robots.txt"\n');
    expect(stderr).toMatch(/lies about its name[\s\S]*never appears in a request: Google-Extended/);
  });
});

describe("Cloudflare's managed block", () => {
  it('is named as the source of a change', async () => {
    const own = 'User-agent: *|Disallow: /a';
    const cwd = folderWith({
      'old.txt': text(own),
      'live.txt': text(`${MANAGED}|${own}`),
      'new.txt': text(`${MANAGED}|${own}|Disallow: /b`),
    });
    expect((await robotsmith(['diff', 'old.txt', 'live.txt'], { cwd })).stdout).toContain(
      "This comes from Cloudflare's dashboard",
    );
    expect((await robotsmith(['diff', 'live.txt', 'new.txt'], { cwd })).stdout).not.toContain('Cloudflare');
  });

  it('is named as the source of a finding, and --fix leaves it alone', async () => {
    const input = text(
      `${MANAGED.replace('GPTBot', 'GPTBott').replace('Allow: /', 'Allow: /|Allow: /')}|User-agent: *|Disallow: /a`,
    );
    const { stdout, stderr } = await robotsmith(['check', '--fix', '-'], { input });
    expect([stdout, stderr]).toEqual([input, expect.stringContaining("This line comes from Cloudflare's dashboard")]);
  });
});

it("shows the registry's date", async () => {
  for (const args of [['--version'], ['crawlers'], ['crawlers', 'GPTBot']])
    expect((await robotsmith(args)).stdout).toMatch(/registry of \d{4}-\d\d-\d\d/);
});
