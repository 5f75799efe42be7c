import { describe, expect, it } from 'vitest';
import { finish } from '../../../server/src/base/work.ts';
import { isProvedSafe } from '../../../server/src/core/proofs/safety.ts';
import { readRobots } from '../../../server/src/core/syntax/file.ts';
import { withoutMarks } from '../../../server/src/services/check/example.ts';
import { ALL_CODES, CHECKS, checkFile, fixAll } from '../../../server/src/services/check/index.ts';
import { afterFix, inputFor } from './support.ts';

const ENDINGS = { LF: '\n', CRLF: '\r\n' };

function markedRanges(text) {
  const marks = text.split(/\r\n|\r|\n/).flatMap((marked, line) => {
    const columns = [...marked.replace(/^\ufeff/, '').matchAll(/[«»]/g)];
    return columns.map(({ index }, earlier) => ({ line, character: index - earlier }));
  });
  return marks.flatMap((start, index) => (index % 2 === 0 ? { start, end: marks[index + 1] } : []));
}

function findingsOf(check, input) {
  return finish(checkFile(input)).filter(({ code }) => code === check.code);
}

function textOf(file) {
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(file.bytes);
}

function expectNothingLost(before, after) {
  const endings = (file) => new Set([file.ending, ...file.lines.map(({ ending }) => ending).filter(Boolean)]);
  expect([...endings(before)]).toEqual(expect.arrayContaining(after.lines.map(({ ending }) => ending).filter(Boolean)));
  for (const { comment } of before.lines) if (comment) expect(textOf(after)).toContain(comment.text);
}

/** With a comment on every directive, a fix that would lose one shows. */
function withComments(text) {
  let number = 0;
  return text.replace(/^[\w-]+:[^#\r\n]*$/gm, (line) => `${line} # note ${++number}.`);
}

it('gives every check a code of its own', () => {
  expect(new Set(ALL_CODES).size).toBe(ALL_CODES.length);
});

for (const check of CHECKS) {
  describe(check.code, () => {
    it('has a page, with an example that is reported and one that is not', () => {
      expect(check.summary).toMatch(/\.$/);
      expect(check.explanation).not.toBe('');
      expect(check.sources.every((source) => source.startsWith('https://'))).toBe(true);
      expect(new Set(check.examples.map(({ text }) => text.includes('«')))).toEqual(new Set([true, false]));
    });

    for (const [index, example] of check.examples.entries()) {
      const inputOf = (text) => inputFor(example.encode?.(text) ?? text, example);
      // An example that is about line endings is run only as it is written.
      const endings = example.text.includes('\r') ? { 'as written': '\n' } : ENDINGS;

      describe.each(Object.entries(endings))(`example ${index + 1}, %s`, (_, ending) => {
        const text = withoutMarks(example.text).replaceAll('\n', ending);

        it('reports the marked ranges', () => {
          const findings = findingsOf(check, inputOf(text));
          expect(findings.map(({ range }) => range)).toEqual(markedRanges(example.text));
          for (const { level } of findings) expect(level).toBe(example.level ?? check.level);
        });

        if (!example.text.includes('«')) return;

        if (example.fixed !== undefined) {
          it('gives the fixed text', () => {
            const input = inputOf(text);
            const [fix] = findingsOf(check, input)[0].fixes();
            const expected = text.includes('\n') ? example.fixed.replaceAll('\n', ending) : example.fixed;
            expect(textOf(afterFix(input, fix).file)).toBe(expected);
          });
        }

        it('has fixes that remove their finding and lose nothing', () => {
          for (const input of [inputOf(text), inputOf(withComments(text))]) {
            const findings = findingsOf(check, input);
            for (const finding of findings) {
              const alike = (all) => all.filter(({ message }) => message === finding.message).length;
              for (const fix of finding.fixes?.() ?? []) {
                const after = afterFix(input, fix);
                expect(alike(findingsOf(check, after)), fix.title).toBeLessThan(alike(findings));
                if (fix.edits) expectNothingLost(input.file, after.file);
              }
            }
          }
        });

        it('advises no rule that its fix does not write', () => {
          const input = inputOf(text);
          for (const { message, fixes } of findingsOf(check, input)) {
            const advised = [...(/ Add (".*)/.exec(message)?.[1] ?? '').matchAll(/"((?:Allow|Disallow): [^"]*)"/g)];
            for (const [, rule] of advised) expect(textOf(afterFix(input, fixes()[0]).file)).toContain(rule);
          }
        });

        it('settles when fixed again and again', () => {
          const nextFix = (input) => finish(checkFile(input)).flatMap((finding) => finding.fixes?.() ?? [])[0];
          let input = inputOf(text);
          for (let round = 0; round < 40 && nextFix(input); round++) input = afterFix(input, nextFix(input));
          expect(nextFix(input)).toBeUndefined();
        });

        it('is changed safely, and once, by "fix all"', () => {
          const input = inputOf(text);
          const { file } = finish(fixAll(input));
          expect(finish(isProvedSafe(input.file, readRobots(file.bytes)))).toBe(true);
          expectNothingLost(input.file, file);
          expect(finish(fixAll({ ...input, file })).fixCount).toBe(0);
        });
      });
    }
  });
}
