import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { bytesOfBuffer } from '../../../server/src/core/syntax/buffer.ts';
import { applyEdits, removeLine, replaceSpan } from '../../../server/src/core/syntax/edits.ts';
import { printRobots, readRobots } from '../../../server/src/core/syntax/file.ts';
import { isRobotsFileName } from '../../../server/src/core/syntax/file-names.ts';
import { messyBytes } from '../../support/messy.ts';

describe('lines', () => {
  it('hold every byte of any input', () => {
    const property = fc.property(messyBytes, (bytes) => {
      const file = readRobots(bytes);
      expect(Buffer.from(printRobots(file))).toEqual(Buffer.from(bytes));
      for (const line of file.lines) expect(line.value.end).toBeLessThanOrEqual(line.text.length);
    });
    fc.assert(property, { seed: 9309, numRuns: 2000 });
  });

  it('have fields in UTF-16 columns, after any byte order mark', () => {
    const [line] = readRobots('\ufeff Disallow :\t/😀 # note\r\n').lines;
    expect(line).toMatchObject({
      directive: 'disallow',
      key: { start: 1, end: 9 },
      value: { text: '/😀', start: 12, end: 15 },
      comment: { text: '# note' },
      ending: '\r\n',
      offset: 3,
    });
  });

  it('are refused past the limits', () => {
    expect(() => readRobots('\n'.repeat(600_000))).toThrow('over the limit of 8 MiB and 500,000 lines');
    expect(() => readRobots(new Uint8Array(9 * 1024 * 1024))).toThrow('over the limit');
  });
});

describe('edits', () => {
  const latin1 = readRobots(Buffer.from('Disallow: /é # ça\nAllow: /b\n', 'latin1'));

  it('keep bytes that are not UTF-8', () => {
    const edited = applyEdits(latin1, [
      removeLine(latin1.lines[0]),
      replaceSpan(latin1.lines[1], latin1.lines[1].value, '/c'),
    ]);
    expect(Buffer.from(edited).toString('latin1')).toBe('# ça\nAllow: /c\n');
  });

  it('refuse to copy such bytes as replacement characters', () => {
    const [first, second] = latin1.lines;
    expect(() => applyEdits(latin1, [replaceSpan(second, second.value, first.value.text)])).toThrow('would lose bytes');
  });
});

it.each(['utf8', 'latin1', 'utf16le'])('an unchanged buffer of a %s file gives its saved bytes', (encoding) => {
  const text = 'User-agent: *\r\nDisallow: /é\r\nDisallow: /è\r\n';
  const saved = Buffer.from(encoding === 'latin1' ? text : `\ufeff${text}`, encoding);
  expect(Buffer.from(bytesOfBuffer(text, readRobots(saved)))).toEqual(saved);
});

it('knows the usual names of the file, and not those of program code', () => {
  const names = [
    'robots.txt',
    'Robots.TXT',
    'robots.staging.txt',
    'live_robots.txt',
    '_robots.txt',
    'robots.txt.liquid',
    'robots.njk',
    'robots.ejs',
    'robots.text.erb',
  ];
  const others = ['robots.txt.ts', '[robots.txt].tsx', 'netterobots.txt', 'robots.ts', 'robotsmith.json'];
  expect([...names, ...others].filter(isRobotsFileName)).toEqual(names);
});
