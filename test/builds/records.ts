// Each file in `projects` lists small projects. The file of the same name in `recorded` has what the real framework did.
// `next.ts` is about serving robots.txt, and a name such as `next.pages.ts` has more projects of the same stack.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesOf, hashOf } from './real-build.ts';

export const SETS = readdirSync(join(import.meta.dirname, 'projects')).map((name) => name.replace(/\.ts$/, ''));

export async function projectsOf(set) {
  return (await import(`./projects/${set}.ts`)).projects;
}

export function recordPath(set) {
  return join(import.meta.dirname, 'recorded', `${set}.json`);
}

export function recordsOf(set) {
  return existsSync(recordPath(set)) ? JSON.parse(readFileSync(recordPath(set), 'utf8')) : {};
}

/** Changes with all that goes into the real build, so that an old record is noticed. */
export function inputOf(project) {
  const { build, serve, output, base, env, paths } = project;
  return hashOf([filesOf(project), build, serve, output, base, env, paths]);
}
