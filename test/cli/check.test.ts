import { chmodSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { folderWith, robotsmith } from '../support/cli.ts';

const SOUND = 'User-agent: *\nDisallow: /cart/\n';
const HIDDEN = `${SOUND}\nUser-agent: Googlebot\nDisallow: /drafts/\n`;
const REPEATED = `${SOUND}Disallow: /cart/\n`;

const check = (files, ...args) => robotsmith(['check', ...args], { cwd: folderWith(files) });
const pathsChecked = async (cwd, ...args) =>
  (await robotsmith(['check', '--format', 'json', ...args], { cwd }))
    .json()
    .files.map(({ path }) => path.replaceAll('\\', '/'));

describe('check', () => {
  it('offers to explain the gravest finding', async () => {
    const { stdout } = await check({ 'robots.txt': `${REPEATED}Disallow: admin/\n` });
    expect(stdout).toContain('robotsmith explain path-without-slash');
  });

  it('shows each finding with its source line', async () => {
    const { status, stdout } = await check({ 'robots.txt': HIDDEN });
    expect(status).toBe(1);
    expect(stdout.split('\n').slice(0, 4)).toEqual([
      'robots.txt:4:13: warning: Googlebot reads only this group, so it may crawl /cart/, which line 2 blocks for other crawlers. If that is not what you want, repeat the * rules here. [shadowed-star-group]',
      '   4 | User-agent: Googlebot',
      '     |             ^^^^^^^^^',
      '     = line 2: Googlebot misses "Disallow: /cart/".',
    ]);
  });

  it('prints JSON, counting from 1', async () => {
    const { files } = (await robotsmith(['check', '-', '--format', 'json'], { input: HIDDEN })).json();
    const place = { line: 4, column: 13, endLine: 4, endColumn: 22 };
    expect(files).toMatchObject([
      { path: '-', findings: [{ code: 'shadowed-star-group', severity: 'warning', ...place }] },
    ]);
  });

  it.each([
    [SOUND, [], 0],
    [REPEATED, [], 0],
    [REPEATED, ['--fail-on', 'hint'], 1],
    [HIDDEN, ['--fail-on', 'error'], 0],
    [HIDDEN, ['--fail-on', 'never'], 0],
    [SOUND, ['--fail-on', 'loud'], 2],
  ])('exits as --fail-on says (%#)', async (text, args, status) => {
    expect((await check({ 'robots.txt': text }, ...args)).status).toBe(status);
  });

  it('keeps text from the file from acting on the terminal', async () => {
    const { stdout } = await check({ 'robots.txt': 'User-agent: \x1b[2Jbot\nDisallow: /\n' });
    expect(stdout).toContain('\\x1b[2J');
    expect(stdout).not.toContain('\x1b');
  });

  it("proves each file's own expectations", async () => {
    const closed = [{ crawlers: ['*'], paths: ['/'], verdict: 'blocked' }];
    const project = JSON.stringify({ overrides: [{ files: ['robots.staging.txt'], expect: closed }] });
    const result = await check(
      { 'robots.txt': SOUND, 'robots.staging.txt': SOUND, 'robotsmith.json': project },
      '--format',
      'json',
    );
    expect(result.json().files).toMatchObject([
      { path: 'robots.staging.txt', findings: [{ code: 'expectation-failed', severity: 'error' }] },
      { path: 'robots.txt', findings: [] },
    ]);
  });

  it('stops at a mistake in the project file', async () => {
    const { status, stderr } = await check({ 'robots.txt': SOUND, 'robotsmith.json': '{\n"expects": [] }' });
    expect([status, stderr]).toEqual([2, expect.stringContaining('robotsmith.json:2:1')]);
  });
});

describe('the files that check finds', () => {
  const tree = {
    '.git/info/exclude': 'scratch/\n',
    '.gitignore': 'dist/\n*.local\n',
    'a/robots.txt': SOUND,
    'a/robots.txt.local': SOUND,
    'a/robots.txt.ts': '',
    'a/dist/robots.txt': SOUND,
    'b/.gitignore': '!*.local\n',
    'b/robots.txt.local': SOUND,
    'b/notes.txt': SOUND,
    'node_modules/x/robots.txt': SOUND,
    'scratch/robots.txt': SOUND,
  };

  it.each([
    [[], ['a/robots.txt', 'b/robots.txt.local']],
    [['a'], ['a/robots.txt']],
    [['a/dist'], ['a/dist/robots.txt']],
    [['**/robots.txt'], ['a/robots.txt']],
    [['**/*'], ['a/robots.txt', 'b/robots.txt.local']],
    [['b/*.txt'], ['b/notes.txt']],
    [['{a,b}'], ['a/robots.txt', 'b/robots.txt.local']],
    [
      ['scratch/robots.txt', 'b/notes.txt'],
      ['scratch/robots.txt', 'b/notes.txt'],
    ],
    [['a', './a/robots.txt', 'a/../a', '*/robots.txt'], ['a/robots.txt']],
  ])('for %j', async (args, expected) => {
    expect(await pathsChecked(folderWith(tree), ...args)).toEqual(expected);
  });

  it("follows the repository's ignore files from a folder below its root", async () => {
    expect(await pathsChecked(join(folderWith(tree), 'a'))).toEqual(['robots.txt']);
  });

  it('follows ignore files outside a repository, and no link back up', async () => {
    const folder = folderWith({ '.gitignore': 'out\n', 'out/robots.txt': SOUND, 'site/robots.txt': SOUND });
    symlinkSync(folder, join(folder, 'site/loop'), 'junction');
    expect(await pathsChecked(folder)).toEqual(['site/robots.txt']);
  });

  it.each([[[]], [['*.robots']], [['missing.txt']]])('fails where %j finds none', async (args) => {
    const { status, stdout, stderr } = await check({ 'index.html': '' }, ...args);
    expect([status, stdout, stderr.trimEnd().split('\n').length]).toEqual([2, '', 1]);
  });
});

describe('check --fix', () => {
  it('applies only safe fixes, and keeps comments, line endings, other bytes and the mode', async () => {
    const lines = (...texts) => Buffer.from(texts.map((text) => `${text}\r\n`).join(''), 'latin1');
    const cwd = folderWith({
      'robots.txt': lines('# café', 'User-agent: *', 'Disallow: /a*', 'Disallow: /a/b # é', '', 'Disallow: c'),
    });
    const path = join(cwd, 'robots.txt');
    chmodSync(path, 0o640);
    const { mode } = statSync(path);
    const { status, stdout } = await robotsmith(['check', '--fix'], { cwd });
    expect(readFileSync(path)).toEqual(lines('# café', 'User-agent: *', 'Disallow: /a', '# é', '', 'Disallow: c'));
    expect([status, statSync(path).mode]).toEqual([1, mode]);
    expect(stdout).toContain('robots.txt:6:11: error');
  });

  it('prints the result for standard input, past the cap on findings', async () => {
    const input = SOUND + Array.from({ length: 3000 }, (_, index) => `Disallow: /cart/${index}*\n`).join('');
    expect(await robotsmith(['check', '--fix', '-'], { input })).toMatchObject({ status: 0, stdout: SOUND });
  });

  it('leaves an ignored finding, and a UTF-16 file, as they are', async () => {
    const ignored = Buffer.from(`${SOUND}# robotsmith-ignore duplicate-rule\nDisallow: /cart/\n`);
    for (const input of [ignored, Buffer.from(`\ufeff${REPEATED}`, 'utf16le')]) {
      expect((await robotsmith(['check', '--fix', '-'], { input })).bytes).toEqual(input);
    }
  });
});

describe('formats for CI', () => {
  it('writes escaped GitHub annotations', async () => {
    const { stdout } = await check({ 'a,b%/robots.txt': HIDDEN.replace('/cart/', '/a%0A') }, '--format', 'github');
    expect(stdout).toBe(
      '::warning title=shadowed-star-group,file=a%2Cb%25/robots.txt,line=4,endLine=4,col=13,endColumn=22::Googlebot reads only this group, so it may crawl /a%250A, which line 2 blocks for other crawlers. If that is not what you want, repeat the * rules here.\n',
    );
  });

  it('writes SARIF with a rule for each code', async () => {
    const { version, runs } = (await check({ 'my site/robots.txt': HIDDEN }, '--format', 'sarif')).json();
    const physicalLocation = {
      artifactLocation: { uri: 'my%20site/robots.txt' },
      region: { startLine: 4, startColumn: 13 },
    };
    expect(version).toBe('2.1.0');
    expect(runs).toMatchObject([
      {
        tool: { driver: { name: 'Robotsmith', rules: [{ id: 'shadowed-star-group' }] } },
        results: [{ ruleId: 'shadowed-star-group', level: 'warning', locations: [{ physicalLocation }] }],
      },
    ]);
  });
});

describe('explain', () => {
  it('lists the codes, and explains one', async () => {
    expect((await robotsmith(['explain'])).stdout).toMatch(/^noindex-unseen +warning/m);
    expect((await robotsmith(['explain', '[Merged-Groups]'])).stdout).toMatch(/After the fix:.*rfc9309/s);
  });

  it('suggests a code for one that it does not know', async () => {
    const { status, stderr } = await robotsmith(['explain', 'shadowed']);
    expect([status, stderr]).toEqual([2, expect.stringContaining('shadowed-star-group')]);
  });
});

it('fails on a files pattern that matches nothing, unless a build may make that file', async () => {
  const expectation = (files) => ({ files, crawlers: ['Googlebot'], paths: ['/a/'], verdict: 'blocked' });
  const project = {
    expect: [expectation(['robot.txt', '!old.txt']), expectation(['./public/robots.txt', 'dist/robots.txt'])],
    overrides: [
      { files: ['robots.staging.txt', 'apps/*/robots.txt', 'apps/a/out/robots.txt'], site: 'https://a.example' },
    ],
  };
  const cwd = folderWith({
    '.gitignore': 'dist/\n',
    'apps/a/.gitignore': 'out\n',
    'apps/a/robots.txt': 'User-agent: *\nDisallow: /a/\n',
    'public/robots.txt': 'User-agent: *\nDisallow: /a/\n',
    'robotsmith.json': JSON.stringify(project, null, 2),
  });
  const { status, json } = await robotsmith(['check', 'public/robots.txt', '--format', 'json'], { cwd });
  const { findings } = json().files.find(({ path }) => path === 'robotsmith.json');
  expect([status, ...findings.map(({ message }) => message)]).toEqual([
    1,
    expect.stringMatching(/"robot.txt", so this expectation.*public\/robots.txt/),
    expect.stringMatching(/"robots.staging.txt", so this override/),
  ]);
});
