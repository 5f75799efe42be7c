import { describe, expect, it } from 'vitest';
import { bugReports, describeCases } from '../../support/cases.ts';
import { outcome } from '../../support/verdicts.ts';
import { newAlarms, policy } from './support.ts';

const text = (...lines) => `${lines.join('\n')}\n`;
const STAR = text('User-agent: *', 'Disallow: /admin/');
const GPTBOT = { block: ['GPTBot'] };

/** Also holds the edit to a second run that changes nothing, and to raising no alarm. */
function edited(robots, request) {
  const result = policy(robots, request);
  expect(policy(result.bytes, request).edits).toEqual([]);
  expect(newAlarms(result.before, result.after).filter((alarm) => !alarm.startsWith('blocks-everything'))).toEqual([]);
  return result.text;
}

const said = (robots, request) => {
  const { effects, notes } = policy(robots, request).report;
  return [...effects, ...notes].join('\n');
};

describe('blocking', () => {
  it.each([
    ['an empty file', '', text('User-agent: GPTBot', 'Disallow: /')],
    ['after the last group', STAR, `${STAR}\nUser-agent: GPTBot\nDisallow: /\n`],
    [
      'with no final line ending',
      'User-agent: *\nDisallow: /a',
      'User-agent: *\nDisallow: /a\n\nUser-agent: GPTBot\nDisallow: /',
    ],
    [
      'above the sitemaps',
      `${STAR}\nSitemap: https://a.example/s.xml\n`,
      `${STAR}\nUser-agent: GPTBot\nDisallow: /\n\nSitemap: https://a.example/s.xml\n`,
    ],
    [
      "in the file's style",
      'user-agent:*\r\n\tdisallow:/a\r\n',
      'user-agent:*\r\n\tdisallow:/a\r\n\r\nuser-agent:GPTBot\r\n\tdisallow:/\r\n',
    ],
    [
      'in the case of its other keys',
      'USER-AGENT : *\nALLOW : /\n',
      'USER-AGENT : *\nALLOW : /\n\nUSER-AGENT : GPTBot\nDISALLOW : /\n',
    ],
    [
      'above a group that only has a delay',
      text('# Slow down', 'User-agent: *', 'Crawl-delay: 5'),
      text('User-agent: GPTBot', 'Disallow: /', '', '# Slow down', 'User-agent: *', 'Crawl-delay: 5'),
    ],
    [
      'above a group that only Google sees ended',
      `${STAR}\nUser-agent: Acme\nDisalow: /a\n`,
      `${STAR}\nUser-agent: GPTBot\nDisallow: /\n\nUser-agent: Acme\nDisalow: /a\n`,
    ],
    ['after a byte order mark', '\ufeffUser-agent: *\n', '\ufeffUser-agent: GPTBot\nDisallow: /\n\nUser-agent: *\n'],
    [
      'in a block of its kind',
      text('User-agent: CCBot', 'Disallow: /'),
      text('User-agent: CCBot', 'User-agent: GPTBot', 'Disallow: /'),
    ],
    [
      'apart from a block of another kind',
      text('User-agent: MJ12bot', 'Disallow: /'),
      text('User-agent: MJ12bot', 'Disallow: /', '', 'User-agent: GPTBot', 'Disallow: /'),
    ],
  ])('adds a group %s, and allowing takes it away again', (_, robots, expected) => {
    expect(edited(robots, GPTBOT)).toBe(expected);
    expect(policy(expected, { allow: ['GPTBot'] }).text).toBe(robots);
  });

  it('changes a group of its own in place, and keeps its comments', () => {
    expect(edited(text('User-agent: gptbot/1.0', 'Allow: / # welcome', 'Disallow: /a'), GPTBOT)).toBe(
      text('User-agent: gptbot/1.0', '# welcome', 'Disallow: /a', 'Disallow: /'),
    );
  });

  it('removes an empty Disallow, which Yandex reads as Allow', () => {
    const robots = text('User-agent: YandexBot', 'Disallow:', 'Disallow: /');
    expect(edited(robots, { block: ['YandexBot'] })).toBe(text('User-agent: YandexBot', 'Disallow: /'));
  });

  it('splits a shared group, and each token keeps its delay, signals and comment', () => {
    const robots = text(
      'User-agent: CCBot # archive',
      'User-agent: AhrefsBot',
      'Crawl-delay: 5',
      'Content-Signal: search=yes',
      'Disallow: /a',
    );
    expect(edited(robots, { block: ['CCBot'] })).toBe(
      robots.replace('User-agent: CCBot # archive\n', '') +
        text('', 'User-agent: CCBot # archive', 'Crawl-delay: 5', 'Content-Signal: search=yes', 'Disallow: /'),
    );
  });

  it('leaves no delay behind for the group above', () => {
    const robots = `${STAR}\nUser-agent: CCBot\nCrawl-delay: 5\nUser-agent: Acme\nDisallow: /admin/\n`;
    expect(edited(robots, { block: ['CCBot'] })).toBe(
      `${STAR}\nUser-agent: Acme\nDisallow: /admin/\n\nUser-agent: CCBot\nCrawl-delay: 5\nDisallow: /\n`,
    );
  });

  it('takes no follower of Googlebot along, and says so', () => {
    const result = edited(STAR, { block: ['Googlebot'] });
    for (const token of ['Applebot', 'Googlebot-Image', 'Screaming Frog SEO Spider']) {
      expect([outcome(result, token, '/'), outcome(result, token, '/admin/')]).toEqual(['allowed', 'blocked']);
    }
    expect(outcome(result, 'Googlebot', '/')).toBe('blocked');
    expect(said(STAR, { block: ['Googlebot'] })).toMatch(/Googlebot-Image.* would have followed Googlebot/);
    expect(policy(result, { allow: ['Googlebot'] }).text).toBe(STAR);
  });

  it('keeps bytes that are not UTF-8, and escapes them in a copy', () => {
    const robots = Buffer.from('# caf\xe9\nUser-agent: *\nCrawl-delay: 5\nDisallow: /caf\xe9/\n', 'latin1');
    const { bytes } = policy(robots, { block: ['Googlebot'] });
    expect(outcome(bytes, 'Googlebot-Image', '/caf%E9/')).toBe('blocked');
    expect(Buffer.from(policy(bytes, { allow: ['Googlebot'] }).bytes)).toEqual(robots);
  });

  it('names tokens that Google cuts short, without touching one that is the stump', () => {
    const robots = text('User-agent: MJ', 'User-agent: AI', 'Disallow: /a');
    const result = edited(robots, { block: ['MJ12bot', 'AI2Bot', 'Sogou web spider'] });
    const verdicts = ['MJ12bot', 'AI2Bot', 'Sogou web spider', 'MJ', 'Ai2Bot-Dolma'].map((token) =>
      outcome(result, token, '/'),
    );
    expect(verdicts).toEqual(['blocked', 'blocked', 'blocked', 'allowed', 'allowed']);
  });

  it('refuses a token that Google would take for its own', () => {
    expect(() => policy(STAR, { block: ['token:Googlebot2'] })).toThrow(/would also close \/ to Googlebot/);
  });

  it('adds the shared training token to a site that * closes only if it is named', () => {
    const closed = text('User-agent: *', 'Disallow: /');
    expect(edited(closed, { block: ['ai-training'] })).toBe(closed);
    expect(edited(closed, { block: ['__usage_ai-training'] })).toContain('User-agent: __usage_ai-training');
  });

  it('writes nothing for a fetcher that ignores robots.txt', () => {
    expect(edited(STAR, { block: ['ChatGPT-User'] })).toBe(STAR);
    expect(said(STAR, { block: ['ChatGPT-User'] })).toMatch(/^ChatGPT-User ignores robots.txt/);
  });

  it('takes Yandex for all of its crawlers, since no request carries that token', () => {
    const result = edited(STAR, { block: ['yandex'] });
    expect(['YandexBot', 'YandexMobileBot'].map((token) => outcome(result, token, '/'))).toEqual([
      'blocked',
      'blocked',
    ]);
  });

  it('refuses an edit that would push lines past what crawlers read', () => {
    expect(() => policy(`${STAR}#${'x'.repeat(511_900)}\n`, { block: ['ai-training'] })).toThrow(
      /result would be over/,
    );
  });
});

describe('allowing', () => {
  it('hands a crawler back to the * rules', () => {
    expect(edited(`${STAR}\n# Not you\nUser-agent: GPTBot\nDisallow: /blog/\n`, { allow: ['GPTBot'] })).toBe(
      `${STAR}\n# Not you\n`,
    );
    expect(said(`${STAR}\nUser-agent: GPTBot\nDisallow: /blog/\n`, { allow: ['GPTBot'] })).toMatch(
      /GPTBot loses .* \/admin\//,
    );
  });

  it('never shuts out a crawler that has a more open group', () => {
    const allowList = text('User-agent: *', 'Disallow: /', '', 'User-agent: Googlebot', 'Disallow: /private/');
    expect(edited(allowList, { allow: ['search'] })).toBe(allowList);
  });

  it('keeps a delay, with a copy of the * rules', () => {
    expect(edited(`${STAR}\nUser-agent: CCBot\nCrawl-delay: 5\nDisallow: /\n`, { allow: ['CCBot'] })).toBe(
      `${STAR}\nUser-agent: CCBot\nCrawl-delay: 5\nDisallow: /admin/\n`,
    );
  });

  it("frees a follower from its leader's block", () => {
    const result = edited(`${STAR}\nUser-agent: Googlebot\nDisallow: /\n`, { allow: ['Applebot'] });
    const verdicts = [
      outcome(result, 'Applebot', '/'),
      outcome(result, 'Applebot', '/admin/'),
      outcome(result, 'Googlebot', '/'),
    ];
    expect(verdicts).toEqual(['allowed', 'blocked', 'blocked']);
  });

  it('says when * closes the site, which only opening gets past', () => {
    const closed = text('User-agent: *', 'Disallow: /');
    expect(policy(closed, { allow: ['GPTBot'] }).report.shutOut).toEqual(['token:GPTBot']);
    expect(edited(closed, { open: ['GPTBot'] })).toBe(`${closed}\nUser-agent: GPTBot\nAllow: /\n`);
  });

  it('says what an opened crawler gets beyond the * rules', () => {
    expect(outcome(edited(STAR, { open: ['GPTBot'] }), 'GPTBot', '/admin/')).toBe('allowed');
    expect(said(STAR, { open: ['GPTBot'] })).toContain('may also fetch what the * rules block, such as /admin/');
  });
});

describe('names', () => {
  const verdicts = (request, ...tokens) => tokens.map((token) => outcome(edited(STAR, request), token, '/'));

  it('lets the narrower win', () => {
    expect(verdicts({ block: ['ai-training'], allow: ['ccbot'] }, 'GPTBot', 'CCBot')).toEqual(['blocked', 'allowed']);
    expect(verdicts({ block: ['AI training'], allow: ['OpenAI'] }, 'GPTBot', 'CCBot')).toEqual(['allowed', 'blocked']);
    expect(verdicts({ block: ['GPTBot'], allow: ['OpenAI'] }, 'GPTBot', 'OAI-SearchBot')).toEqual([
      'blocked',
      'allowed',
    ]);
  });

  it('takes a list with commas', () => {
    expect(verdicts({ block: ['GPTBot, CCBot,'] }, 'GPTBot', 'CCBot')).toEqual(['blocked', 'blocked']);
  });

  it.each([
    [{ block: ['GPTBot'], allow: ['gptbot'] }, 'Cannot both block and allow GPTBot'],
    [{ block: ['seo'], open: ['SEO tools'] }, 'Cannot both block and open seo'],
    [{ block: ['ClaudBot'] }, 'Did you mean ClaudeBot?'],
    [{ block: ['GPT-Bot'] }, 'Did you mean GPTBot?'],
    [{ block: ['ai-trainig'] }, 'Did you mean ai-training?'],
    [{ block: ['training'] }, 'Did you mean ai-training?'],
    [{ block: ['search-engines'] }, 'Did you mean search?'],
    [{ block: ['Antropic'] }, 'Did you mean Anthropic?'],
    [{ block: ['Claude'] }, 'or the operator Anthropic?'],
    [{ block: ['Mozilla/5.0 (compatible; GPTBot/1.1; +https://openai.com/gptbot)'] }, 'Did you mean GPTBot?'],
    [{ block: ['ai'] }, 'names no crawler'],
    [{ block: ['*'] }, 'names no crawler'],
    [{ block: [''] }, 'names no crawler'],
    [{ block: ['token:Acme\nAllow: /'] }, "cannot be a crawler's name"],
    [{ block: ['GPTBot'], signals: true }, 'Signal lines are about whole purposes'],
  ])('refuses %j', (request, message) => {
    expect(() => policy(STAR, request)).toThrow(message);
  });

  it('takes an unknown token as written, and says so', () => {
    expect(verdicts({ block: ['AcmeMonitor'] }, 'AcmeMonitor')).toEqual(['blocked']);
    expect(said(STAR, { block: ['AcmeMonitor'] })).toContain('AcmeMonitor is not a crawler that Robotsmith knows');
  });

  it('points from a retired token to its successor', () => {
    expect(said(STAR, { block: ['anthropic-ai'] })).toContain('anthropic-ai is retired. Its successor is ClaudeBot.');
  });

  it('takes a near miss that is vouched for, or that the file names', () => {
    const { text: blocked } = policy(STAR, { block: ['token:ClaudBot'] });
    expect(blocked).toContain('User-agent: ClaudBot\n');
    expect(policy(blocked, { allow: ['ClaudBot'] }).text).toBe(STAR);
  });
});

describe('signals', () => {
  const request = { block: ['ai-training'], allow: ['search'], signals: true };

  it('go into the * group', () => {
    expect(edited(STAR, request)).toContain(
      text(
        'User-agent: *',
        'Content-Signal: search=yes, ai-train=no',
        'Content-Usage: search=y, train-ai=n',
        'Disallow: /admin/',
      ),
    );
  });

  it('change the lines that are there, but not one for a path', () => {
    const robots = text(
      'User-agent: *',
      'Content-Signal: ai-train=yes,ai-input=no # ours',
      'Content-Usage: /blog/ train-ai=y',
      'Allow: /',
    );
    const result = edited(robots, request);
    expect(result).toContain('Content-Signal: ai-train=no,ai-input=no,search=yes # ours\n');
    expect(result).toContain('Content-Usage: /blog/ train-ai=y\n');
    expect(result).toContain('Content-Usage: search=y, train-ai=n\n');
  });

  it('get a * group that blocks nothing where there is none', () => {
    expect(outcome(edited('', request), 'Acme', '/')).toBe('allowed');
  });
});

describeCases('reported mistakes', () => {
  it('keep their verdicts when SEO tools are blocked', () => {
    for (const { robots, crawler, testUrl, expected } of bugReports().filter((report) => report.crawler)) {
      expect(outcome(edited(robots, { block: ['seo'] }), crawler, testUrl)).toBe(expected);
    }
  });
});
