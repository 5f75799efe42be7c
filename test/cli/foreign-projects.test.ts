import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { committed, folderWith, robotsmith } from '../support/cli.ts';

const SECRET = 'DB_PASSWORD=made-up-secret\n';
const ROBOTS = 'User-agent: *\nDisallow: /a/\n';
const source = (above, paths) => `${above}\nexport default () => ({ rules: { disallow: ${paths} } });\n`;

function withLinks(files, links) {
  const top = folderWith({ 'repo/.git/HEAD': '', 'repo/public/index.html': '', 'repo/app/page.tsx': '', ...files });
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(top, 'repo', name));
  return join(top, 'repo');
}

describe('a link in a project', () => {
  it.each([
    ['../.env', { 'repo/.env': SECRET }, 'another kind of file'],
    ['../notes.txt', { 'repo/notes.txt': SECRET }, 'another kind of file'],
    ['../../robots.txt', { 'robots.txt': `${ROBOTS}${SECRET}` }, 'out of the project'],
  ])('to %s is neither printed nor written to', async (target, files, cause) => {
    const cwd = withLinks(files, { 'public/robots.txt': target });
    const before = readFileSync(join(cwd, 'public/robots.txt'), 'utf8');
    for (const args of ['check', 'check --fix public/robots.txt', 'policy public/robots.txt --block GPTBot --write']) {
      const { status, stdout, stderr } = await robotsmith(args.split(' '), { cwd });
      expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining(cause)]);
    }
    expect(readFileSync(join(cwd, 'public/robots.txt'), 'utf8')).toBe(before);
  });

  it('to a real robots.txt in the repository is followed, whatever its name', async () => {
    const cwd = withLinks({ 'repo/config/live.txt': ROBOTS }, { 'public/robots.txt': '../config/live.txt' });
    await robotsmith(['policy', 'public/robots.txt', '--block-path', '/b/', '--write'], { cwd });
    expect(readFileSync(join(cwd, 'config/live.txt'), 'utf8')).toBe(`${ROBOTS}Disallow: /b/\n`);
  });

  it.each([
    ['paths.ts', '../outside/paths.ts', './paths'],
    ['lib', '../outside', './lib/paths'],
  ])('at %s does not let an import out of the repository', async (name, target, specifier) => {
    const files = {
      'outside/paths.ts': "export const paths = '/made-up-secret';",
      'repo/app/robots.ts': source(`import { paths } from '.${specifier}';`, 'paths'),
    };
    const { stdout } = await robotsmith(['render', 'app/robots.ts'], { cwd: withLinks(files, { [name]: target }) });
    expect(stdout).toContain('Disallow: {{ paths }}');
  });

  it('is not followed out of the repository for a source or a project file', async () => {
    const files = { 'robots.ts': source('', "'/made-up-secret'"), 'a.json': '{ "made-up-secret": 1 }' };
    for (const links of [{ 'app/robots.ts': '../../robots.ts' }, { 'robotsmith.json': '../a.json' }]) {
      const cwd = withLinks({ ...files, 'repo/robots.txt': ROBOTS }, links);
      expect((await robotsmith(['check'], { cwd })).stderr).toContain('out of the project');
    }
  });
});

it('runs no git and no watcher that the project brings', async () => {
  const cwd = committed({ 'robots.txt': ROBOTS, git: '#!/bin/sh\ntouch ran\n' });
  chmodSync(join(cwd, 'git'), 0o755);
  execFileSync('git', ['config', 'core.fsmonitor', join(cwd, 'git')], { cwd });
  const env = { PATH: ['.', '', process.env.PATH].join(delimiter) };
  const { status } = await robotsmith(['diff', '--base', 'HEAD'], { cwd, env });
  expect([status, existsSync(join(cwd, 'ran'))]).toEqual([0, false]);
});

describe('code that would never end', () => {
  const render = async (cwd) =>
    (await robotsmith(['render', 'app/robots.ts'], { cwd, nodeArgs: ['--max-old-space-size=512'] })).stdout;

  it.each(['[list, list]', "[[list, list].join('')]", '[...list, ...list]'])('doubles a list as %s', async (step) => {
    const code = source(`let list = ['/a'];\nfor (let n = 0; n < 30; n++) list = ${step};`, 'list.join()');
    expect(await render(folderWith({ 'app/robots.ts': code }))).toMatch(
      /^(?:User-Agent: \*\nDisallow: )?\{\{ .* \}\}\s*$/,
    );
  });

  it('imports a pipe', async () => {
    const cwd = folderWith({ 'app/robots.ts': source("import { paths } from './paths';", 'paths') });
    execFileSync('mkfifo', [join(cwd, 'app/paths.ts')]);
    expect(await render(cwd)).toContain('Disallow: {{ paths }}');
  });

  it('is not mistaken for a barrel of a thousand modules', async () => {
    const numbers = Array.from({ length: 1000 }, (_, at) => at);
    const cwd = folderWith({
      ...Object.fromEntries(numbers.map((at) => [`lib/m${at}.ts`, `export const p${at} = '/${at}/';`])),
      'lib/index.ts': numbers.map((at) => `export * from './m${at}';`).join('\n'),
      'app/robots.ts': source("import * as all from '../lib';", '[all.p995, all.p996, all.p997, all.p998, all.p999]'),
    });
    expect(await render(cwd)).toContain('Disallow: /999/');
  });
});
