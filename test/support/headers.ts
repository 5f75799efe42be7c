import { CRAWLERS } from '../../server/src/core/crawlers/registry.ts';
import { readRobots } from '../../server/src/core/syntax/file.ts';
import { outcome } from './verdicts.ts';

/** As real browsers send them. None is among those that the product checks its rules against. */
const BROWSERS = [
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Safari/537.36',
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:133.0) Gecko/20100101 Firefox/133.0',
  'Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1',
  'Mozilla/5.0 (Linux; Android 10; CUBOT_X30) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0 Mobile Safari/537.36',
  'Mozilla/5.0 (Linux; Android 13; Nokia G42 5G) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/125.0.0.0 Mobile Safari/537.36 OPR/82.0',
  'Mozilla/5.0 (Linux; Android 14; SM-A546B; wv) AppleWebKit/537.36 (KHTML, like Gecko) Version/4.0 Chrome/126.0 Mobile Safari/537.36 [FB_IAB/FB4A;FBAV/470.0;]',
  'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/130.0.0.0 YaBrowser/24.12.0.0 Safari/537.36',
];

const SAMPLES = CRAWLERS.filter(({ status }) => status !== 'retired').flatMap(({ token, userAgents }) =>
  userAgents.map((header) => ({ token, header })),
);

/** A file that blocks every second crawler of the registry, and names that must never become a pattern. */
export function halfBlocked(half) {
  const tokens = CRAWLERS.filter((_, at) => at % 2 === half).map(({ token }) => token);
  const traps = ['Mozilla', 'Safari', 'Nokia', 'bot', 'x"; return 200; #', 'a|.*', '{env.HOME}', "q' or true"];
  const agents = [...tokens, ...traps].map((token) => `User-agent: ${token}\n`);
  const text = `User-agent: *\nDisallow: /admin/\n\n${agents.join('')}Disallow: /\n`;
  const file = readRobots(text);
  // The matcher knows which other crawlers follow one of these names.
  const followers = CRAWLERS.map(({ token }) => token).filter((token) => outcome(file, token, '/') === 'blocked');
  return { tokens: new Set([...tokens, ...followers]), text };
}

/** Those that `isRefused` gets wrong. A blocked crawler may get through only if the notes say that it is left out. */
export async function misjudged(tokens, notes, isRefused) {
  const wrong = [];
  const leftOut = notes
    .split('\n')
    .filter((note) => note.startsWith('Left out'))
    .join();
  for (const { token, header } of [...SAMPLES, ...BROWSERS.map((each) => ({ token: 'a browser', header: each }))]) {
    const refused = await isRefused(header);
    if (refused ? !tokens.has(token) : tokens.has(token) && !leftOut.includes(token))
      wrong.push(`${token} ${refused}: ${header}`);
  }
  return wrong;
}
