// The records in test/builds are slow to make. So one project of each stack is built again, to show that they still hold.
import { expect, it } from 'vitest';
import { realOutcome } from '../builds/real-build.ts';
import { projectsOf, recordsOf, SETS } from '../builds/records.ts';

const sets = SETS.filter((set) => !set.includes('.'));

it.for(sets)('gets the recorded answer from a real build with %s', { timeout: 900_000 }, async (set) => {
  const [project] = await projectsOf(set);
  const { input: _, ...recorded } = recordsOf(set)[project.name];
  expect(await realOutcome(project, console.log)).toEqual(recorded);
});
