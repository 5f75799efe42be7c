/** @module-tag sweep */
// Robotsmith's answers, against what the real frameworks did with the same projects.
import { describe, expect, it } from 'vitest';
import { folderWith, robotsmith } from '../support/cli.ts';
import { filesOf } from './real-build.ts';
import { inputOf, projectsOf, recordsOf, SETS } from './records.ts';

const TAG = /\{[{%]|<%/;
const linesOf = (text) => text.split(/\r?\n/).filter(Boolean);

function expectSameText(rendered, real, hasHoles) {
  if (!hasHoles) return expect(rendered.trim()).toBe(real.trim());
  expect(rendered).toMatch(TAG);
  const certain = linesOf(rendered.replace(/\{% if [\s\S]*\{% endif %\}/, '')).filter((line) => !TAG.test(line));
  expect(linesOf(real)).toEqual(expect.arrayContaining(certain));
}

async function expectServing(project, { robots }, run) {
  const { sites } = (await run('check', '--format', 'json')).json();
  const { served, source = sites[0].source } = project;
  expect(sites).toMatchObject([{ served, source }]);
  if (served === 'unknown') return;
  const { stdout, status } = source ? await run('render', source) : {};
  if (served === 'no') return expect(robots?.text?.trim() ?? null).not.toBe(stdout?.trim());
  expect(robots?.status).toBe(200);
  // A route in another language is named, but not read.
  if (status === 0) expectSameText(stdout, robots.text, project.hasHoles);
  else expect(project.hasHoles).toBe(true);
}

async function expectPages(project, real, run) {
  const { results } = (await run('test', project.source, '--crawler', 'Googlebot', '--format', 'json')).json();
  const found = results.map(({ path }) => path).filter((path) => !path.includes('*'));
  // A host answers with these for other URLs, so they are no pages of their own.
  const pages = real.pages.filter((path) => !/\/(?:404|500|200)(?:\.html|\/)$/.test(path));
  if (project.pages === 'all') expect(found.sort()).toEqual(pages);
  else expect(pages).toEqual(expect.arrayContaining(found));
}

/** `project.indexing` has the verdict for each path. Any but `unknown` must be that of the real response. */
async function expectIndexing({ source, indexing }, { said }, run) {
  const { results } = (
    await run('test', source, ...Object.keys(indexing), '--crawler', 'Googlebot', '--format', 'json')
  ).json();
  expect(Object.fromEntries(results.map((result) => [result.path, result.indexing.verdict]))).toEqual(indexing);
  for (const [path, verdict] of Object.entries(indexing).filter(([, each]) => each !== 'unknown'))
    expect([path, /noindex|none/.test(JSON.stringify(said[path]))]).toEqual([path, verdict === 'noindex']);
}

for (const set of SETS) {
  const [projects, records] = [await projectsOf(set), recordsOf(set)];
  describe(set, () => {
    it.for(projects.map((project) => [project.name, project]))('%s', async ([name, project]) => {
      const real = records[name];
      expect(real?.input, `Run "npm run record -- ${set}".`).toBe(inputOf(project));
      const cwd = folderWith(filesOf(project));
      const env = Object.entries(project.env ?? {}).flatMap(([key, value]) => ['--env', `${key}=${value}`]);
      const run = (...args) => robotsmith([...args, ...env], { cwd });
      if (project.served) await expectServing(project, real, run);
      if (project.pages) await expectPages(project, real, run);
      if (project.indexing) await expectIndexing(project, real, run);
      if (!project.served && !project.pages && !project.indexing)
        expectSameText((await run('render', project.source)).stdout, real.robots.text, project.hasHoles);
    });
  });
}
