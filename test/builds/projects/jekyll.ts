import { projectsOn, rules } from '../parts.ts';
import { jekyll } from '../stacks.ts';

const project = projectsOn(jekyll, { 'index.md': '---\n---\nHome\n' });
const config = (options) => ({ '_config.yml': `url: https://example.com\n${options}\n` });
const plain = { 'robots.txt': rules('plain') };
const SITEMAP = 'plugins: [jekyll-sitemap]';
const page = (path) => ({ [path]: `---\npermalink: /robots.txt\n---\n${rules('page')}` });

export const projects = [
  project('a plain file with jekyll-sitemap', 'yes', 'robots.txt', { ...config(SITEMAP), ...plain }),
  project('jekyll-sitemap alone', 'yes', '_config.yml', config(SITEMAP), { hasHoles: true }),
  project('an excluded file', 'no', 'robots.txt', { ...config('exclude: ["*.txt"]'), ...plain }),
  project('a file outside the source folder', 'no', 'robots.txt', {
    ...config('source: site'),
    'site/index.md': '',
    ...plain,
  }),
  project('a file in assets', 'no', 'assets/robots.txt', { ...config(''), 'assets/robots.txt': rules('assets') }),
  project('a page with the permalink', 'yes', 'assets/robots.txt', {
    ...config(SITEMAP),
    ...page('assets/robots.txt'),
  }),
  project('a page in a folder that is not included', 'no', '_pages/robots.txt', {
    ...config(''),
    ...page('_pages/robots.txt'),
  }),
  project('a page beside a plain file', 'yes', 'robots.txt', { ...config(''), ...plain, ...page('assets/robots.txt') }),
  project('a page that is not published', 'no', 'robots.txt', {
    ...config(''),
    'robots.txt': `---\npublished: false\n---\n${rules('page')}`,
  }),
  project('a base path', 'no', 'robots.txt', { ...config('baseurl: /blog'), ...plain }, { base: '/blog' }),
];
