import { expect, it } from 'vitest';
import { finish } from '../../server/src/base/work.ts';
import { chooseGroup, profileFor } from '../../server/src/core/matching/choice.ts';
import { namedAgents } from '../../server/src/core/matching/named.ts';
import { matchesPattern, parsePattern } from '../../server/src/core/matching/pattern.ts';
import { readUrl } from '../../server/src/core/matching/url.ts';
import { UNKNOWN_SITE } from '../../server/src/core/routes/known-site.ts';
import { readRobots } from '../../server/src/core/syntax/file.ts';
import { summarize, summaryAsText } from '../../server/src/services/policy/index.ts';
import { caseFiles, describeCases } from '../support/cases.ts';
import { outcome } from '../support/verdicts.ts';

const matches = (pattern, path) => matchesPattern(parsePattern(pattern), path);

/** Gives what is false in a summary, or missing from it. */
function faultsIn(file, summary) {
  const faults = [];
  const claim = (tokens, url, wanted) => {
    for (const token of tokens)
      if (outcome(file, token, url) !== wanted) faults.push(`${url} is not ${wanted} for ${token}`);
  };
  const topics = [...summary.topics, summary.otherCrawlers];
  const shutOut = new Set(topics.flatMap(({ blocked }) => blocked));
  for (const url of ['/', '/any/page']) claim(shutOut, url, 'blocked');
  for (const { crawlers, openTo, example, exceptions } of summary.closedAreas) {
    claim(crawlers, example, 'blocked');
    claim(openTo, example, 'allowed');
    for (const exception of exceptions) claim(exception.crawlers, exception.example, 'allowed');
  }
  const named = namedAgents(file).map(({ token }) => profileFor(token).token);
  const tokens = ['Googlebot', 'bingbot', 'GPTBot', '*', ...named].filter((token) => !/^__usage/.test(token));
  const byRules = new Map(tokens.map((token) => [chooseGroup(file, profileFor(token)).rules, token]));
  for (const [{ rules }, token] of byRules) {
    if (shutOut.has(token) || profileFor(token).obeys === 'no') continue;
    const areas = summary.closedAreas.filter(({ crawlers }) => crawlers.includes(token));
    for (const { pattern } of rules.filter((_, at) => at % Math.ceil(rules.length / 40) === 0)) {
      const path = readUrl(
        pattern
          .replace(/\$$/, '')
          .replace(/^\*(?!\/)/, '/*')
          .replaceAll('*', 'q'),
      )?.path;
      if (!path || path === '/robots.txt' || pattern.startsWith('//')) continue;
      const around = areas.filter((area) => matches(area.pattern.replace(/\?(?=[^*?&=]+=\**$)/, '*'), path));
      const isExcepted = ({ exceptions }) => exceptions.some(({ crawlers }) => crawlers.includes(token));
      if (outcome(file, token, path) === 'blocked') {
        if (around.length === 0) faults.push(`the block of ${path} for ${token} is not told`);
      } else if (around.some((area) => matches(area.pattern, path) && !isExcepted(area))) {
        faults.push(`the exception ${path} for ${token} is not told`);
      }
    }
  }
  if (summaryAsText(summary).join().includes('__usage')) faults.push('a purpose is listed as a crawler');
  return faults;
}

describeCases('the summary of real files', () => {
  it('makes only claims that the matcher confirms, and leaves out no block and no exception', () => {
    let complete = 0;
    const faults = caseFiles('sites').flatMap(({ name, bytes }) => {
      const file = readRobots(bytes, { served: true });
      const summary = finish(summarize(file, UNKNOWN_SITE));
      complete += Number(summary.isComplete);
      const own = faultsIn(file, summary).filter((fault) => summary.isComplete || !fault.endsWith('not told'));
      return own.slice(0, 2).map((fault) => `${name}: ${fault}`);
    });
    expect(faults).toEqual([]);
    expect(complete).toBeGreaterThan(410);
  });

  it('never says "None" of a template', () => {
    for (const { name, bytes } of caseFiles('templates')) {
      const file = readRobots(bytes, { name: 'robots.txt.liquid' });
      const text = summaryAsText(finish(summarize(file, UNKNOWN_SITE))).join('\n');
      expect(file.isTemplate && /^ *None\b/m.test(text), name).toBe(false);
    }
  });
});
