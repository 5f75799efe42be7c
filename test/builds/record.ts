// Builds each project whose record is missing or out of date. `npm run record -- SET` does so for one set.
import { writeFileSync } from 'node:fs';
import { realOutcome } from './real-build.ts';
import { inputOf, projectsOf, recordPath, recordsOf, SETS } from './records.ts';

const named = process.argv.slice(2);
for (const set of named.length > 0 ? named : SETS) {
  const [old, records] = [recordsOf(set), {}];
  const save = (all) => writeFileSync(recordPath(set), `${JSON.stringify(all, null, 2)}\n`);
  for (const project of await projectsOf(set)) {
    const [{ name }, input] = [project, inputOf(project)];
    records[name] = old[name];
    if (old[name]?.input === input) continue;
    const outcome = await realOutcome(project, (log) => console.log(log.slice(-1500)));
    console.log(`${set}: ${name}: ${JSON.stringify(outcome)}`);
    records[name] = { input, ...outcome };
    save({ ...old, ...records });
  }
  save(records);
}
