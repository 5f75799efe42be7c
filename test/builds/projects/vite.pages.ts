import { each, ROBOTS } from '../page-files.ts';
import { vite } from '../stacks.ts';

const HTML = '<!doctype html><title>A</title>';

export const projects = [
  {
    ...vite,
    name: 'a single page',
    files: { 'public/robots.txt': ROBOTS, ...each('index.html unused.html src/part.html public/legal.html', HTML) },
    source: 'public/robots.txt',
    pages: 'all',
  },
  {
    ...vite,
    name: 'a root, a public folder, a base path and several pages',
    files: {
      'vite.config.js': `import { resolve } from 'node:path';
        export default { root: 'client', publicDir: 'static', base: '/app/', build: { outDir: '../dist',
          rollupOptions: { input: { main: resolve(import.meta.dirname, 'client/index.html'), help: 'client/help/index.html' } } } };`,
      'client/static/robots.txt': ROBOTS,
      ...each('index.html client/index.html client/help/index.html client/public/no.html client/static/yes.html', HTML),
    },
    base: '/app',
    source: 'client/static/robots.txt',
    pages: 'all',
  },
];
