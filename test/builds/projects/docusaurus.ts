import { projectsOn, rules } from '../parts.ts';
import { docusaurus } from '../stacks.ts';

const project = projectsOn(docusaurus, { 'src/pages/index.js': 'export default function Home() { return null }\n' });
const config = (options) => ({
  'docusaurus.config.js': `module.exports = { title: 'Site', url: 'https://example.com', baseUrl: '/', presets: [['classic', { docs: false, blog: false }]], ${options} }\n`,
});
const plain = { 'static/robots.txt': rules('static') };
const other = { 'public/robots.txt': rules('public') };

export const projects = [
  project('a second static folder', 'yes', 'public/robots.txt', {
    ...other,
    ...config("staticDirectories: ['public', 'static']"),
  }),
  project('two static folders', 'unknown', 'public/robots.txt', {
    ...plain,
    ...other,
    ...config("staticDirectories: ['public', 'static']"),
  }),
  project('a file in public', 'no', 'public/robots.txt', { ...other, ...config('') }),
  project('a base path', 'no', 'static/robots.txt', { ...plain, ...config("baseUrl: '/docs/'") }, { base: '/docs' }),
];
