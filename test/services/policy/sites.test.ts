import { expect, it } from 'vitest';
import { UserError } from '../../../server/src/base/errors.ts';
import { finish } from '../../../server/src/base/work.ts';
import { selectCrawlers } from '../../../server/src/core/crawlers/select.ts';
import { chooseGroup, profileFor } from '../../../server/src/core/matching/choice.ts';
import { foreignFormatOf } from '../../../server/src/core/matching/file-kind.ts';
import { Budget } from '../../../server/src/core/proofs/budget.ts';
import { compareFiles } from '../../../server/src/core/proofs/compare-files.ts';
import { opennessOf } from '../../../server/src/core/proofs/coverage.ts';
import { CRAWLER_BYTE_LIMIT } from '../../../server/src/core/syntax/dialects.ts';
import { readRobots } from '../../../server/src/core/syntax/file.ts';
import { caseFiles, describeCases, recordedVerdicts } from '../../support/cases.ts';
import { outcome } from '../../support/verdicts.ts';
import { newAlarms, policy } from './support.ts';

const SLOW = 300_000;
const tokensOf = (...names) => names.flatMap((name) => selectCrawlers(name).crawlers.map(({ token }) => token));
const stateOf = (file, token) => finish(opennessOf(chooseGroup(file, profileFor(token)).rules, new Budget())).state;
const comments = (file) => file.lines.flatMap(({ comment }) => comment?.text ?? []);

function isReadable(bytes) {
  const file = readRobots(bytes);
  return !foreignFormatOf(file) && !file.isTemplate && bytes.length <= CRAWLER_BYTE_LIMIT;
}

/** Edits every readable file, and holds each result to what any policy promises. */
function editAll(request, tokens, expectedAlarm?) {
  const [results, faults] = [[], []];
  const verdicts = recordedVerdicts('sites').filter(({ crawler }) => !tokens.includes(crawler));
  for (const { name, bytes } of caseFiles('sites').filter((file) => isReadable(file.bytes))) {
    const fault = (what) => faults.push(`${name}: ${what}`);
    try {
      const result = policy(bytes, request);
      const { before, after } = result;
      results.push({ name, ...result });
      const { changes, undecided } = finish(compareFiles(before, after));
      // Google takes such values as "Googlebot Video" for Googlebot.
      const isTarget = ({ token }) =>
        tokens.some((own) => token.toLowerCase().split(/[\s*,]/)[0] === own.toLowerCase());
      const isBystander = (profile) => !tokens.includes(profile.token) && !isTarget(profile);
      for (const { profiles } of [...changes, ...undecided]) {
        for (const { token } of profiles.filter(isBystander)) fault(`changes ${token}`);
      }
      for (const { crawler, url, verdict } of verdicts.filter(({ file }) => file === name)) {
        if (outcome(after, crawler, url) !== verdict) fault(`${crawler} is no longer ${verdict} at ${url}`);
      }
      const kept = new Set(comments(after));
      for (const comment of comments(before)) if (!kept.has(comment)) fault(`loses ${comment}`);
      if (policy(result.bytes, request).edits.length > 0) fault('a second run changes it');
      for (const alarm of newAlarms(before, after)) if (!expectedAlarm?.test(alarm)) fault(alarm);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      // Only Cloudflare's dashboard can take a crawler off its own list.
      if (!request.allow || !error.message.includes("Cloudflare's dashboard")) fault(error.message);
    }
  }
  expect(faults).toEqual([]);
  expect(results.length).toBeGreaterThan(380);
  return results;
}

/** Where the file did not name them, allowing them again must give its very bytes back. */
function expectRoundTrips(results, who, tokens) {
  const isUnnamed = ({ before }) => tokens.every((token) => chooseGroup(before, profileFor(token)).via !== 'own');
  const unnamed = results.filter(isUnnamed);
  const differs = ({ before, bytes }) => Buffer.compare(policy(bytes, { allow: [who] }).bytes, before.bytes) !== 0;
  expect(unnamed.filter(differs).map(({ name }) => name)).toEqual([]);
  expect(unnamed.length).toBeGreaterThan(200);
}

describeCases('policy on real files', () => {
  it('closes every readable file to AI training, and changes nothing else', { timeout: SLOW }, () => {
    const tokens = tokensOf('ai-training');
    const results = editAll({ block: ['ai-training'] }, tokens);
    // The shared training token is left out where * closes the site, because nobody may fetch a page there.
    const isOpen = (file, token) =>
      stateOf(file, token) !== 'closed' && !(token === '__usage_ai-training' && stateOf(file, '*') === 'closed');
    const open = results.flatMap(({ name, after }) =>
      tokens.filter((token) => isOpen(after, token)).map((token) => `${name} ${token}`),
    );
    expect(open).toEqual([]);
    expectRoundTrips(results, 'ai-training', tokens);
  });

  it('blocks Googlebot and takes no follower along', { timeout: SLOW }, () => {
    const results = editAll({ block: ['Googlebot'] }, ['Googlebot'], /^blocks-everything/);
    expect(results.filter(({ after }) => stateOf(after, 'Googlebot') !== 'closed')).toEqual([]);
    expectRoundTrips(results, 'Googlebot', ['Googlebot']);
  });

  it('allows crawlers all that * allows', { timeout: SLOW }, () => {
    const allow = ['ai-training', 'ai-search', 'seo', 'Googlebot'];
    const results = editAll({ allow }, tokensOf(...allow));
    const shut = results.filter(
      ({ after }) => stateOf(after, '*') !== 'closed' && stateOf(after, 'GPTBot') === 'closed',
    );
    expect(shut.map(({ name }) => name)).toEqual([]);
    expect(results.filter(({ edits }) => edits.length > 0).length).toBeGreaterThan(50);
  });

  it('refuses the files that are not readable, and names the cause', () => {
    for (const { bytes } of caseFiles('sites').filter((file) => !isReadable(file.bytes))) {
      expect(() => policy(bytes, { block: ['ai-training'] })).toThrow(/HTML|UTF-16|RTF|not text|template|500 KiB/);
    }
  });
});
