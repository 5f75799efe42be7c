import { projectsOn, rules } from '../parts.ts';
import { sphinx } from '../stacks.ts';

const project = projectsOn(sphinx, { 'index.rst': 'Home\n====\n' });
const config = (options) => ({ 'conf.py': `html_theme = "alabaster"\n${options}\n` });

export const projects = [
  project('a listed file', 'yes', '_extra/robots.txt', {
    '_extra/robots.txt': rules('extra'),
    ...config('html_extra_path = ["_extra/robots.txt"]'),
  }),
  project('a listed folder', 'yes', '_extra/robots.txt', {
    '_extra/robots.txt': rules('extra'),
    ...config("html_extra_path = [\n  '_extra/',  # Files for the root\n]"),
  }),
  project('a setting in a comment', 'no', 'robots.txt', {
    'robots.txt': rules('top'),
    ...config('# html_extra_path = ["robots.txt"]'),
  }),
  project('a static file', 'no', '_static/robots.txt', {
    '_static/robots.txt': rules('static'),
    ...config('html_static_path = ["_static"]'),
  }),
];
