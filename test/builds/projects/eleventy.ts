import { projectsOn, rules } from '../parts.ts';
import { eleventy } from '../stacks.ts';

const project = projectsOn(eleventy, { 'src/index.md': '# Home\n' });
const config = (code, options = '') => ({
  '.eleventy.js': `module.exports = (config) => {\n  ${code}\n  return { dir: { input: 'src' }, ${options} }\n}\n`,
});
const plain = { 'src/robots.txt': rules('plain') };
const copied = (name, served, what) =>
  project(name, served, 'src/robots.txt', { ...plain, ...config(`config.addPassthroughCopy(${what})`) });
const template = (path, front) => ({ [path]: `${front}${rules('template')}`, ...config('') });
const FRONT = '---\npermalink: /robots.txt\n---\n';

export const projects = [
  copied('a copied file', 'yes', "'./src/robots.txt'"),
  copied('a file that is not copied', 'no', "'src/img'"),
  copied('a path without the input folder', 'no', "'robots.txt'"),
  copied('a glob', 'yes', "'src/*.{txt,ico}'"),
  copied('a file with a new name', 'no', "{ 'src/robots.txt': 'seo/robots.txt' }"),
  project('a folder into the top folder', 'yes', 'public/robots.txt', {
    'public/robots.txt': rules('public'),
    ...config("config.addPassthroughCopy({ './public/': '/' })"),
  }),
  project('a folder as it is', 'no', 'public/robots.txt', {
    'public/robots.txt': rules('public'),
    ...config("config.addPassthroughCopy('public')"),
  }),
  project('a glob into the top folder', 'yes', 'src/static/robots.txt', {
    'src/static/robots.txt': rules('static'),
    ...config("config.addPassthroughCopy({ 'src/**/*.txt': '.' })"),
  }),
  project('the ending among the formats', 'yes', 'src/robots.txt', {
    ...plain,
    ...config('', "templateFormats: ['md', 'txt']"),
  }),
  project('a template', 'yes', 'src/robots.njk', template('src/robots.njk', FRONT)),
  project('an ignored template', 'no', 'src/robots.njk', {
    ...template('src/robots.njk', FRONT),
    '.eleventyignore': 'src/robots.njk\n',
  }),
  project('a template with no permalink', 'no', 'src/robots.txt.njk', template('src/robots.txt.njk', '')),
  project('a template outside the input folder', 'no', 'robots.njk', template('robots.njk', FRONT)),
  project('two templates', 'no', 'src/robots.liquid', {
    ...template('src/robots.njk', FRONT),
    ...template('src/robots.liquid', FRONT),
  }),
];
