import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { caseFiles, describeCases } from '../support/cases.ts';
import { folderWith, robotsmith } from '../support/cli.ts';

const STAR = 'User-agent: *\r\nDisallow: /admin/\r\n';
const BLOCKED = `${STAR}\r\nUser-agent: Google-Extended\r\nDisallow: /\r\n`;

it('prints the file, with what changed and what it costs on standard error', async () => {
  const cwd = folderWith({ 'robots.txt': STAR });
  const { status, stdout, stderr } = await robotsmith(['policy', 'robots.txt', '--block', 'Google-Extended'], { cwd });
  expect([status, stdout]).toEqual([0, BLOCKED]);
  expect(stderr).toMatch(
    /Blocks Google-Extended from the whole site[\s\S]*proved[\s\S]*no longer ground[\s\S]*3 lines added/,
  );
  expect(readFileSync(join(cwd, 'robots.txt'), 'utf8')).toBe(STAR);
});

it('writes the file once', async () => {
  const cwd = folderWith({ 'robots.txt': STAR });
  const run = () => robotsmith(['policy', 'robots.txt', '--block', 'Google-Extended', '--write'], { cwd });
  expect(await run()).toMatchObject({ status: 0, stdout: '' });
  expect((await run()).stderr).toContain('Nothing to change.');
  expect(readFileSync(join(cwd, 'robots.txt'), 'utf8')).toBe(BLOCKED);
});

it('offers --open where * closes the site', async () => {
  const { status, stderr } = await robotsmith(['policy', '-', '--allow', 'GPTBot'], {
    input: 'User-agent: *\nDisallow: /\n',
  });
  expect(status).toBe(0);
  expect(stderr).toMatch(/GPTBot can still fetch nothing[\s\S]*--open/);
});

it("takes a near miss that the project's known tokens vouch for", async () => {
  const cwd = folderWith({ 'robots.txt': STAR, 'robotsmith.json': '{ "knownTokens": ["ClaudBot"] }' });
  expect((await robotsmith(['policy', 'robots.txt', '--block', 'ClaudBot'], { cwd })).stdout).toContain('ClaudBot');
});

it("says when the edit breaks one of the project's expectations", async () => {
  const expectations = ['GPTBot', 'bingbot'].map((token) => ({
    crawlers: [token],
    paths: ['/blog/'],
    verdict: 'allowed',
  }));
  const cwd = folderWith({ 'robots.txt': STAR, 'robotsmith.json': JSON.stringify({ expect: expectations }) });
  const { stderr } = await robotsmith(['policy', 'robots.txt', '--block', 'ai-training'], { cwd });
  expect(stderr.match(/breaks an expectation.*/g)).toEqual([expect.stringContaining('GPTBot')]);
});

it.each([
  [[], 'Say which crawlers to'],
  [['--block', 'GTPBot'], 'Did you mean GPTBot?'],
  [['--block', 'seo', '--allow', 'seo'], 'Cannot both'],
])('refuses %j in one line, and writes nothing', async (args, cause) => {
  const cwd = folderWith({ 'robots.txt': STAR });
  const { status, stdout, stderr } = await robotsmith(['policy', 'robots.txt', '--write', ...args], { cwd });
  expect([status, stdout, stderr.trim().split('\n').length]).toEqual([2, '', 1]);
  expect(stderr).toContain(cause);
  expect(readFileSync(join(cwd, 'robots.txt'), 'utf8')).toBe(STAR);
});

it('ends on ten thousand crawlers that share ten thousand rules', async () => {
  const many = (line) => Array.from({ length: 10_000 }, (_, index) => line(index)).join('');
  const input = `User-agent: GPTBot\n${many((n) => `User-agent: b${n}\n`)}Crawl-delay: 1\n${many((n) => `Disallow: /${n}/\n`)}`;
  const nodeArgs = ['--max-old-space-size=512'];
  const { status, stdout } = await robotsmith(['policy', '-', '--block', 'ai-training'], { input, nodeArgs });
  expect(status).toBe(0);
  expect(stdout.startsWith('User-agent: b0\n')).toBe(true);
});

describeCases('templates', () => {
  it('that nothing is known to render are left alone, with the lines to add', async () => {
    const [name, { bytes }] = ['robots.txt', caseFiles('templates').find((file) => file.bytes.includes('{%'))];
    const cwd = folderWith({ [name]: bytes });
    const { status, stdout, stderr } = await robotsmith(['policy', name, '--block', 'CCBot', '--write'], { cwd });
    expect(status).toBe(2);
    expect(stdout).toMatch(/^User-agent: CCBot\nDisallow: \/\n$/i);
    expect(stderr).toContain('does not know what renders them');
    expect(readFileSync(join(cwd, name))).toEqual(bytes);
  });
});

it('blames the token, not the file, where Google would read it as another', async () => {
  const result = await robotsmith(['policy', '-', '--block', 'token:Googlebot2'], { input: '' });
  expect(result).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('reads the name Googlebot2 as Googlebot'),
  });
});
