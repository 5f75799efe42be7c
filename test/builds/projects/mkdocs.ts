import { projectsOn, rules } from '../parts.ts';
import { mkdocs } from '../stacks.ts';

const project = projectsOn(mkdocs, { 'docs/index.md': '# Home\n' });
const config = (options) => ({ 'mkdocs.yml': `site_name: Site\n${options}\n` });
const plain = { 'docs/robots.txt': rules('docs') };

export const projects = [
  project('a plain file', 'yes', 'docs/robots.txt', { ...plain, ...config('site_url: https://example.com/') }),
  project('a file at the top', 'no', 'robots.txt', { 'robots.txt': rules('top'), ...config('') }),
  project('another folder', 'no', 'docs/robots.txt', { ...plain, 'pages/index.md': '', ...config('docs_dir: pages') }),
  project("a file among the theme's", 'yes', 'overrides/robots.txt', {
    'overrides/robots.txt': rules('theme'),
    ...config('theme:\n  name: mkdocs\n  custom_dir: overrides'),
  }),
  project(
    'a base path',
    'no',
    'docs/robots.txt',
    { ...plain, ...config('site_url: https://example.com/tool/') },
    { base: '/tool' },
  ),
];
