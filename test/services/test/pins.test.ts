import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { pinVerdict, testUrl } from '../../../server/src/protocol/tester.ts';
import { folderWith, robotsmith } from '../../support/cli.ts';
import { startServer } from '../../support/lsp.ts';

const OPEN = 'User-agent: *\nDisallow: /a\nAllow: /a/b\n';
const CLOSED = 'User-agent: *\nDisallow: /\n';

/** What version 0.1.0 wrote for a pin on a token of the user's own. */
const VERSION_1 = `{
  "expect": [
    {
      "crawlers": [
        "AcmeBot"
      ],
      "paths": [
        "/a/b$"
      ],
      "verdict": "allowed"
    }
  ],
  "knownTokens": [
    "AcmeBot"
  ]
}
`;

/** What version 0.2.0 wrote for a pin, in a file that has its `env`. */
const VERSION_2 = `{
  "env": { "SITE_URL": "https://example.com" },
  "expect": [
    {
      "files": [
        "/public/robots.txt"
      ],
      "crawlers": [
        "bingbot"
      ],
      "paths": [
        "/a/b$"
      ],
      "verdict": "allowed"
    }
  ]
}
`;

async function project(json) {
  const files = { 'public/robots.txt': OPEN, 'public/robots.staging.txt': CLOSED };
  const cwd = folderWith(json ? { ...files, 'robotsmith.json': json } : files);
  const server = await startServer({ rootUri: pathToFileURL(cwd).href });
  const uriOf = (name) => pathToFileURL(`${cwd}/public/${name}`).href;
  return {
    text: () => readFileSync(`${cwd}/robotsmith.json`, 'utf8'),
    write: (text) => writeFileSync(`${cwd}/public/robots.txt`, text),
    async pin(verdict, token = 'bingbot', name = 'robots.txt') {
      const edit = await server.ask(pinVerdict, { uri: uriOf(name), url: '/a/b', token, verdict });
      writeFileSync(fileURLToPath(edit.uri), edit.newText);
    },
    async shown(filter = 'bingbot', name = 'robots.txt') {
      return (await server.ask(testUrl, { uri: uriOf(name), url: '/a/b', filter })).sections[0].rows[0].pin;
    },
    async failing() {
      const { files: checked } = (await robotsmith(['check', '--format', 'json'], { cwd })).json();
      return checked
        .filter(({ findings }) => findings.some(({ code }) => code === 'expectation-failed'))
        .map(({ path }) => path);
    },
  };
}

it('guards its own file, and no other', async () => {
  const { pin, shown, failing, write } = await project();
  await pin('allowed');
  expect([await shown(), await shown('bingbot', 'robots.staging.txt')]).toEqual([
    { verdict: 'allowed', isShared: false },
    null,
  ]);
  expect(await failing()).toEqual([]);
  await pin('blocked', 'bingbot', 'robots.staging.txt');
  expect(await failing()).toEqual([]);
  write(CLOSED);
  expect(await failing()).toEqual(['public/robots.txt']);
});

it('replaces its opposite, and is there once however often it is set', async () => {
  const { pin, failing, write, text } = await project();
  await pin('allowed');
  write(CLOSED);
  await pin('blocked');
  await pin('blocked');
  expect(JSON.parse(text()).expect).toEqual([
    { files: ['/public/robots.txt'], crawlers: ['bingbot'], paths: ['/a/b$'], verdict: 'blocked' },
  ]);
  expect(await failing()).toEqual([]);
});

it('joins the list of an override that has one, and leaves its other expectations in force', async () => {
  const closed = { crawlers: ['GPTBot'], paths: ['/'], verdict: 'blocked' };
  const { pin, shown, failing } = await project(
    JSON.stringify({ overrides: [{ files: ['robots*'], expect: [closed] }] }),
  );
  await pin('allowed');
  expect([await shown(), await failing()]).toEqual([{ verdict: 'allowed', isShared: false }, ['public/robots.txt']]);
});

it('is refused where a wider expectation says the opposite', async () => {
  const { pin } = await project('{ "expect": [{ "crawlers": ["search"], "paths": ["/a/"], "verdict": "blocked" }] }');
  await expect(pin('allowed')).rejects.toThrow('already expects /a/ to be blocked for search');
});

const PIN = '{ "crawlers": ["bingbot"], "paths": ["/a/b$"], "verdict": "allowed" }';
const OTHER = '{ "crawlers": ["CCBot"], "paths": ["/x"], "verdict": "allowed" }';

it.each([
  [`[${PIN}]`, '[]'],
  [`[\n  // Ours\n  ${PIN},\n  ${OTHER}\n]`, `[\n  // Ours\n  ${OTHER}\n]`],
  [`[\r\n  ${OTHER}, // Legal, 2026\r\n  ${PIN}\r\n]`, `[\r\n  ${OTHER} // Legal, 2026\r\n]`],
  [`[\n  // Ours\n  ${PIN}, ${OTHER},\n]`, `[\n  // Ours\n   ${OTHER},\n]`],
])('is taken out with no comment lost (%#)', async (before, after) => {
  const { pin, text } = await project(`{ "expect": ${before} }`);
  await pin(null);
  expect(text()).toBe(`{ "expect": ${after} }`);
});

it('is still in force as version 0.1.0 stored it, and can be unpinned', async () => {
  const { pin, shown, failing } = await project(VERSION_1);
  expect(await shown('AcmeBot')).toEqual({ verdict: 'allowed', isShared: true });
  expect(await failing()).toEqual(['public/robots.staging.txt']);
  await expect(pin('blocked', 'AcmeBot', 'robots.staging.txt')).rejects.toThrow('already expects');
  await pin(null, 'AcmeBot');
  expect([await shown('AcmeBot'), await failing()]).toEqual([null, []]);
});

it('is still in force as version 0.2.0 stored it, and can be unpinned', async () => {
  const { pin, shown, text } = await project(VERSION_2);
  expect(await shown()).toEqual({ verdict: 'allowed', isShared: false });
  await pin(null);
  expect([await shown(), JSON.parse(text()).env]).toEqual([null, { SITE_URL: 'https://example.com' }]);
});
