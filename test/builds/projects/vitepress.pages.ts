import { each, ROBOTS, words } from '../page-files.ts';
import { vitepress } from '../stacks.ts';

export const projects = [
  {
    ...vitepress,
    name: 'rewrites, excluded files and a base path',
    files: {
      '.vitepress/config.js': `export default { base: '/manual/', srcExclude: ['**/TODO.md', 'parts/**'],
        rewrites: { 'old.md': 'new/place.md', 'en/:rest*': ':rest*' } };`,
      'public/robots.txt': ROBOTS,
      'public/plain.html': 'x',
      ...each('en/index.md en/guide/start.md de/index.md README.md old.md de/TODO.md parts/a.md _a.md', '# Title\n'),
    },
    base: '/manual',
    source: 'public/robots.txt',
    pages: 'all',
  },
  {
    ...vitepress,
    name: 'clean URLs and a source folder',
    files: {
      '.vitepress/config.js': "export default { cleanUrls: true, srcDir: 'text' };",
      'text/public/robots.txt': ROBOTS,
      ...each('README.md text/index.md text/guide/index.md text/guide/start.md', '# Title\n'),
    },
    serve: 'vitepress preview --port $PORT',
    paths: words('/ /guide/ /guide/start /start /README /text/'),
    source: 'text/public/robots.txt',
    pages: 'all',
  },
];
