import { projectsOn, rules } from '../parts.ts';
import { vitepress } from '../stacks.ts';

const project = projectsOn(vitepress, {
  '.vitepress/config.js': "export default { srcDir: 'src' }\n",
  'src/index.md': '# Home\n',
});

export const projects = [
  project('public in the source folder', 'yes', 'src/public/robots.txt', { 'src/public/robots.txt': rules('src') }),
  project('public at the top', 'no', 'public/robots.txt', { 'public/robots.txt': rules('top') }),
  project('public beside the config', 'no', '.vitepress/public/robots.txt', {
    '.vitepress/public/robots.txt': rules('config'),
  }),
];
