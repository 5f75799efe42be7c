import { projectsOn, rules } from '../parts.ts';
import { gatsby } from '../stacks.ts';

const project = projectsOn(gatsby, { 'src/pages/index.js': 'export default function Home() { return null }\n' });
const config = (options) => ({
  'gatsby-config.js': `module.exports = { siteMetadata: { siteUrl: 'https://example.com' }, ${options} }\n`,
});
const plain = { 'static/robots.txt': rules('plain') };
const more = { packages: { ...gatsby.packages, 'gatsby-plugin-robots-txt': '1.8.0' } };

export const projects = [
  project(
    'the plugin beside a plain file',
    'yes',
    'gatsby-config.js',
    { ...plain, ...config("plugins: ['gatsby-plugin-robots-txt']") },
    more,
  ),
  project(
    'the plugin with another output',
    'yes',
    'static/robots.txt',
    { ...plain, ...config("plugins: [{ resolve: 'gatsby-plugin-robots-txt', options: { output: '/other.txt' } }]") },
    more,
  ),
  project('a file in src', 'no', 'src/robots.txt', { 'src/robots.txt': rules('src'), ...config('') }, more),
];
