/** @module-tag sweep */
import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { regExpText } from '../../../server/src/base/plain-text.ts';
import { renderBranches } from '../../../server/src/core/generators/source.ts';
import { folderWith } from '../../support/cli.ts';
import { PACKAGE, randomProgram } from './programs.ts';
import { sourceAt } from './projects.ts';

const PROGRAMS = Number(process.env.ROBOTSMITH_PROGRAMS ?? 400);
const MOODS = 6;
const ENTRY = 'app/robots.txt/route.js';

/** A module is evaluated only once for each URL, so each run gets a copy of the program. */
const RUNNER = `
import { setMood } from 'meddler';
process.on('unhandledRejection', () => undefined);
const outputs = [];
for (let program = 0; program < ${PROGRAMS}; program++) {
  outputs.push([]);
  for (let mood = 0; mood < ${MOODS}; mood++) {
    setMood(1 + program * 31 + mood * 7919);
    if (mood % 3 === 0) delete process.env.FLAG;
    else process.env.FLAG = mood % 3 === 1 ? 'on' : 'off';
    const run = async () => (await (await import(\`./\${program}/\${mood}/${ENTRY}\`)).GET()).text();
    outputs[program].push(await run().catch(() => null));
    await new Promise(setImmediate);
  }
}
console.log(JSON.stringify(outputs));
`;

/** A hole stands for any text within its line, and one that is the whole file stands for anything. */
function patternOf({ lines }) {
  if (lines.length === 1) return /^/;
  const line = ({ pieces }) => pieces.map(({ text, hole }) => (hole ? '.*' : regExpText(text))).join('');
  return new RegExp(`^${lines.map(line).join('\n')}$`);
}

it('gives a branch that fits what Node prints, for every random program', async () => {
  const programs = fc
    .sample(fc.infiniteStream(fc.noBias(fc.nat(9999))), { seed: 22, numRuns: PROGRAMS })
    .map((numbers) => randomProgram(() => numbers.next().value / 10_000));
  const copies = programs.flatMap((files, at) =>
    Array.from({ length: MOODS }, (_, mood) =>
      Object.entries(files).map(([path, text]) => [`${at}/${mood}/${path}`, text]),
    ).flat(),
  );
  const folder = folderWith({
    ...Object.fromEntries(copies),
    'package.json': '{ "type": "module" }',
    'node_modules/meddler/package.json': '{ "type": "module", "main": "index.js" }',
    'node_modules/meddler/index.js': PACKAGE,
    'run.js': RUNNER,
  });
  const outputs = JSON.parse(execFileSync(process.execPath, ['run.js'], { cwd: folder, maxBuffer: 1e8 }).toString());
  const misfits = [];
  let [known, all, compared] = [0, 0, 0];
  for (const [at, files] of programs.entries()) {
    const branches = (await renderBranches(await sourceAt(`${folder}/${at}/0/${ENTRY}`))).filter(
      ({ absence }) => !absence,
    );
    const patterns = branches.map(patternOf);
    const printed = outputs[at].filter((output) => output !== null);
    const misfit = printed.find((output) => !patterns.some((pattern) => pattern.test(output)));
    if (misfit !== undefined) misfits.push([files[ENTRY], misfit, ...patterns.slice(0, 4)].join('\n'));
    compared += printed.length;
    known += branches[0]?.lines.filter(({ isKnown }) => isKnown).length ?? 0;
    all += printed[0]?.split('\n').length ?? 0;
  }
  expect(
    misfits
      .sort((a, b) => a.length - b.length)
      .slice(0, 3)
      .join('\n\n'),
  ).toBe('');
  // An evaluator that knows nothing would fit too, and so would programs that all fail.
  expect(known / all).toBeGreaterThan(0.7);
  expect(compared / (PROGRAMS * MOODS)).toBeGreaterThan(0.9);
});
