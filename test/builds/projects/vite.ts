import { projectsOn, rules } from '../parts.ts';
import { vite } from '../stacks.ts';

const HOME = '<p>Home</p>\n';
const project = projectsOn(
  { ...vite, manifest: { ...vite.manifest, scripts: { build: vite.build } } },
  { 'index.html': HOME },
);
const plain = { 'public/robots.txt': rules('plain') };
const config = (options) => ({
  'vite.config.js': `import path from 'node:path'\nimport { defineConfig } from 'vite'\nexport default defineConfig(${options})\n`,
});

export const projects = [
  project('a plain file', 'yes', 'public/robots.txt', plain),
  project('a file at the top', 'no', 'robots.txt', { 'robots.txt': rules('top') }),
  project(
    'another root',
    'yes',
    'client/public/robots.txt',
    {
      'client/index.html': HOME,
      'client/public/robots.txt': rules('client'),
      ...config("{ root: path.resolve(import.meta.dirname, 'client') }"),
    },
    { output: 'client/dist' },
  ),
  project('no public folder', 'no', 'public/robots.txt', { ...plain, ...config('{ publicDir: false }') }),
  project('a relative base', 'yes', 'public/robots.txt', { ...plain, ...config("{ base: './' }") }),
  project(
    'a base path in production',
    'no',
    'public/robots.txt',
    { ...plain, ...config("({ mode }) => ({ base: mode === 'production' ? '/app/' : '/' })") },
    { base: '/app' },
  ),
];
