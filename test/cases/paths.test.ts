import { expect, it } from 'vitest';
import { UserError } from '../../server/src/base/errors.ts';
import { finish } from '../../server/src/base/work.ts';
import { findCrawler } from '../../server/src/core/crawlers/registry.ts';
import { chooseGroup, profileFor } from '../../server/src/core/matching/choice.ts';
import { foreignFormatOf } from '../../server/src/core/matching/file-kind.ts';
import { namedAgents } from '../../server/src/core/matching/named.ts';
import { matchesPattern, parsePattern } from '../../server/src/core/matching/pattern.ts';
import { readUrl } from '../../server/src/core/matching/url.ts';
import { realAudience } from '../../server/src/core/proofs/audience.ts';
import { Budget } from '../../server/src/core/proofs/budget.ts';
import { compareFiles } from '../../server/src/core/proofs/compare-files.ts';
import { opennessOf } from '../../server/src/core/proofs/coverage.ts';
import { readRobots } from '../../server/src/core/syntax/file.ts';
import { policyFor, setPolicy } from '../../server/src/services/policy/index.ts';
import { caseFiles, describeCases } from '../support/cases.ts';
import { pathRequestsFor } from '../support/path-requests.ts';

const TOKENS = [
  'Googlebot',
  'Googlebot-Image',
  'GoogleOther',
  'bingbot',
  'YandexBot',
  'Applebot',
  'GPTBot',
  'AdsBot-Google',
  'AhrefsBot',
  'AcmeBot',
];

/** URLs that the request or the file's rules match, each with and without the request's parts. */
function urlsToTry(file, { blockPath = [], allowPath = [], blockParameter = ['sort'] }) {
  const values = file.lines
    .filter(({ directive }) => directive?.endsWith('allow'))
    .map(({ value }) => value.text.replace(/\$$/, ''));
  const some = values.filter((_, at) => at % Math.ceil(values.length / 25) === 0);
  const folders = [...blockPath, ...allowPath];
  const pages = ['/', '/other', ...folders.flatMap((path) => [path, path.slice(0, -1), `${path}a.css`])];
  const fromRules = some.flatMap((value) =>
    ['x', ...folders.map((path) => path.slice(1))].map((filler) => value.replaceAll('*', filler)),
  );
  const [name] = blockParameter;
  const withQuery = (url) =>
    ['', `${name}=1`, `a=1&${name}=1`, `re${name}=1`].map((query) =>
      query ? `${url}${url.includes('?') ? '&' : '?'}${query}` : url,
    );
  return [...pages, ...fromRules]
    .flatMap(withQuery)
    .flatMap((url) => (/^\/(?!\/)/.test(url) ? (readUrl(url)?.path ?? []) : []));
}

const matches = ({ pattern }, path) => matchesPattern(parsePattern(pattern), path);

/** What the request promises for one crawler and one URL, said without the code under test. */
function promised(file, request, profile, path) {
  const { rules, via } = chooseGroup(file, profile);
  const before = rules.winner(path)?.allow ?? true;
  const [who] = request.for ?? [];
  const crawler = findCrawler(profile.token);
  const isMeant = who ? who === profile.token || who === crawler?.purpose : via !== 'none' || !profile.ignoresStar;
  if (!isMeant || path === '/robots.txt') return before;
  const [[blocked], [allowed], [name]] = [
    request.blockPath ?? [],
    request.allowPath ?? [],
    request.blockParameter ?? [],
  ];
  const query = path.includes('?') ? path.slice(path.indexOf('?')) : '';
  if (name && (query.includes(`?${name}=`) || query.includes(`&${name}=`))) {
    const isException = (rule) =>
      rule.allow &&
      (/\.(css|js|png|jpe?g|gif|svg|webp|ico|woff)/i.test(rule.pattern) || rule.pattern.includes(`${name}=`));
    // Whether such an exception is the longer rule depends on the spelling that the edit chose.
    return !request.override && rules.matching(path).some(isException) ? undefined : false;
  }
  const isWholesale = (each) => {
    const winner = each.matching(allowed).find((rule) => rule.allow || !rule.pattern.startsWith(allowed));
    return winner?.allow === false && /^\/?\**$/.test(winner.pattern);
  };
  const star = chooseGroup(file, { ...profile, token: '*', fallback: [], ignoresStar: false }).rules;
  const staysOut = () =>
    !who && (finish(opennessOf(rules, new Budget())).state === 'closed' || (isWholesale(rules) && !isWholesale(star)));
  const staying = (allow, itself) =>
    rules.matching(path).filter((rule) => rule.allow === allow || !(request.override || matches(rule, itself)));
  if (allowed && path.startsWith(allowed)) {
    // A crawler that stays out gains at most what its own Allow rules give it.
    if (staysOut()) return rules.matching(path).some((rule) => rule.allow) && undefined;
    // After a block of the folder around it, only the rules that matched this path before are certain to matter.
    if (blocked) return staying(true, allowed).every((rule) => rule.allow) || undefined;
    return staying(true, allowed)[0]?.allow ?? true;
  }
  if (!blocked || !path.startsWith(blocked)) return before;
  const [strongest] = staying(false, blocked);
  return Boolean(strongest?.allow) && strongest.priority >= blocked.length;
}

const apply = (file, request) => finish(setPolicy(file, policyFor(file, request)));

describeCases('rules for paths and parameters, in real files', () => {
  it('change just the asked URLs for just the asked crawlers, and nothing at a second run', () => {
    const [wrong, refused] = [[], []];
    let tried = 0;
    for (const [seed, { name, bytes }] of caseFiles('sites').entries()) {
      const file = readRobots(bytes, { served: true });
      for (const request of foreignFormatOf(file) ? [] : pathRequestsFor(file, 2, seed)) {
        const label = `${name} ${JSON.stringify(request)}`;
        tried++;
        try {
          const { after } = apply(file, request);
          const named = request.for
            ? []
            : namedAgents(file)
                .slice(0, 5)
                .map(({ token }) => token);
          const profiles = [...TOKENS, ...named]
            .map((token) => profileFor(token))
            .filter(({ obeys }) => obeys !== 'no');
          const urls = urlsToTry(file, request);
          for (const profile of profiles) {
            const { rules } = chooseGroup(after, profile);
            const path = urls.find(
              (each) => promised(file, request, profile, each) === !(rules.winner(each)?.allow ?? true),
            );
            if (path) wrong.push(`${label}: ${profile.token} ${path}`);
          }
          if (apply(after, request).edits.length > 0) wrong.push(`${label}: changes again`);
        } catch (error) {
          if (!(error instanceof UserError)) throw error;
          refused.push(`${label}: ${error.message}`);
        }
      }
    }
    expect(wrong).toEqual([]);
    expect(tried).toBeGreaterThan(800);
    expect(refused.length / tried, refused.join('\n')).toBeLessThan(0.01);
  }, 240_000);

  it('give the verdicts back after a block and an unblock, and nearly always the bytes', () => {
    const [wrong, counts] = [[], { tried: 0, sameBytes: 0, short: 0 }];
    for (const { name, bytes } of caseFiles('sites')) {
      const file = readRobots(bytes, { served: true });
      const { rules } = chooseGroup(file, profileFor('Googlebot')).rules;
      const named = (allow) =>
        rules.flatMap((rule) => (rule.allow === allow && /^\/[\w-]+\//.exec(rule.pattern)?.[0]) || []);
      const ruleSets = new Set(realAudience([file]).map((profile) => chooseGroup(file, profile).rules));
      // An unblock rightly opens a path that some crawler was blocked from before, by a rule for that path.
      const isOpen = (path) =>
        [...ruleSets].every((each) => each.matching(path).every((rule) => rule.allow || /^\/?\**$/.test(rule.pattern)));
      const isOpenToStar = (path) => chooseGroup(file, profileFor('*')).rules.winner(`${path}x`)?.allow !== false;
      const paths = [['/drafts/'], named(true), named(false)].flatMap(
        (some) => some.find((path) => isOpen(path) && isOpenToStar(path)) ?? [],
      );
      for (const path of foreignFormatOf(file) ? [] : new Set(paths)) {
        const blocked = apply(file, { blockPath: [path] });
        const { after } = apply(blocked.after, { allowPath: [path] });
        const { changes, undecided } = finish(compareFiles(file, after));
        if (changes.length + undecided.length > 0) wrong.push(`${name} ${path}: ${changes[0]?.witness}`);
        counts.tried++;
        counts.sameBytes += Number(Buffer.compare(file.bytes, after.bytes) === 0);
        counts.short += Number(blocked.hunks.every(({ added }) => added.length <= 1));
      }
    }
    expect(wrong).toEqual([]);
    expect(counts.tried).toBeGreaterThan(400);
    expect(counts.sameBytes / counts.tried).toBeGreaterThan(0.85);
    expect(counts.short / counts.tried).toBeGreaterThan(0.9);
  }, 240_000);
});
