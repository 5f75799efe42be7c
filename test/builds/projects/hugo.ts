import { projectsOn, rules } from '../parts.ts';
import { hugo } from '../stacks.ts';

const project = projectsOn(hugo, { 'layouts/index.html': 'Home\n' });
const config = (options, url = 'https://example.com/') => ({ 'hugo.toml': `baseURL = "${url}"\n${options}\n` });
const ENABLED = 'enableRobotsTXT = true';
const plain = { 'static/robots.txt': rules('plain') };
const template = { 'layouts/robots.txt': rules('template') };
const theme = { 'themes/t/layouts/robots.txt': rules('theme') };

export const projects = [
  project('a plain file', 'yes', 'static/robots.txt', { ...config(''), ...plain }),
  project('a template', 'yes', 'layouts/robots.txt', { ...config(`${ENABLED}\ntheme = "t"`), ...template, ...theme }),
  project('a template that is not enabled', 'no', 'layouts/robots.txt', { ...config(''), ...template }),
  project('the setting inside a table', 'no', 'layouts/robots.txt', { ...config(`[params]\n${ENABLED}`), ...template }),
  project('a kind that is disabled', 'no', 'layouts/robots.txt', {
    ...config(`${ENABLED}\ndisableKinds = ["robotsTXT"]`),
    ...template,
  }),
  project('the setting for production', 'yes', 'layouts/_default/robots.txt', {
    ...config(''),
    'config/production/hugo.toml': ENABLED,
    'layouts/_default/robots.txt': rules('default'),
  }),
  project("a theme's template", 'yes', 'themes/t/layouts/robots.txt', {
    ...config(`${ENABLED}\ntheme = "t"`),
    ...theme,
  }),
  project("a theme's plain file", 'yes', 'themes/t/static/robots.txt', {
    ...config('theme = "t"'),
    'themes/t/static/robots.txt': rules('theme'),
  }),
  project("Hugo's own text", 'yes', 'hugo.toml', config(ENABLED), { hasHoles: true }),
  project('a template beside a plain file', 'unknown', 'layouts/robots.txt', {
    ...config(ENABLED),
    ...template,
    ...plain,
  }),
  project('the same, in a cleaned folder', 'yes', 'layouts/robots.txt', {
    ...config(`${ENABLED}\ncleanDestinationDir = true`),
    ...template,
    ...plain,
  }),
  project('a file among the content', 'yes', 'content/robots.txt', {
    ...config(''),
    'content/robots.txt': rules('content'),
  }),
  project('a file at the top', 'no', 'robots.txt', { ...config(''), 'robots.txt': rules('top') }),
  project('a mounted folder', 'yes', 'files/robots.txt', {
    ...config('[[module.mounts]]\nsource = "files"\ntarget = "static"'),
    'files/robots.txt': rules('files'),
  }),
  project(
    'a base path',
    'no',
    'static/robots.txt',
    { ...config('', 'https://example.com/blog/'), ...plain },
    { base: '/blog' },
  ),
];
