import { projectsOn, rules } from '../parts.ts';
import { angular } from '../stacks.ts';

const project = projectsOn(angular, {
  'src/index.html': '<html><head></head><body></body></html>\n',
  'src/main.ts': 'export {}\n',
  'tsconfig.json': '{ "compilerOptions": { "target": "ES2022", "module": "preserve" }, "files": ["src/main.ts"] }\n',
  'src/robots.txt': rules('src'),
});

function workspace(assets, production = {}) {
  const options = { browser: 'src/main.ts', tsConfig: 'tsconfig.json', assets };
  const build = {
    builder: '@angular/build:application',
    options,
    configurations: { production },
    defaultConfiguration: 'production',
  };
  const site = { projectType: 'application', root: '', sourceRoot: 'src', architect: { build } };
  return { 'angular.json': JSON.stringify({ version: 1, projects: { site } }, null, 2) };
}

export const projects = [
  project('a listed file', 'yes', 'src/robots.txt', workspace(['src/robots.txt'])),
  project('a file that is not listed', 'no', 'src/robots.txt', workspace([{ glob: '**/*', input: 'public' }])),
  project(
    'a file that goes into a folder',
    'no',
    'src/robots.txt',
    workspace([{ glob: '*.txt', input: 'src', output: '/assets' }]),
  ),
  project('a file for production', 'yes', 'src/live/robots.txt', {
    'src/live/robots.txt': rules('live'),
    ...workspace(['src/robots.txt'], { assets: [{ glob: 'robots.txt', input: 'src/live', output: '/' }] }),
  }),
];
