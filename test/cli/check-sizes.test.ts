/** @module-tag sweep */
import { expect, it } from 'vitest';
import { HOSTILE } from '../services/check/hostile.ts';
import { folderWith, robotsmith } from '../support/cli.ts';

const PROJECT = JSON.stringify({ expect: [{ crawlers: ['*'], paths: ['/'], verdict: 'blocked' }] });

it.each(Object.keys(HOSTILE))(
  'checks %s in a small heap, with no wall of findings',
  async (name) => {
    const cwd = folderWith({ 'robots.txt': HOSTILE[name](), 'robotsmith.json': PROJECT });
    const result = await robotsmith(['check', '--format', 'json'], { cwd, nodeArgs: ['--max-old-space-size=512'] });
    expect([result.status, result.stderr]).toEqual([1, '']);
    const codes = result.json().files[0].findings.map(({ code }) => code);
    for (const code of new Set(codes)) expect(codes.filter((each) => each === code).length).toBeLessThanOrEqual(101);
  },
  120_000,
);
