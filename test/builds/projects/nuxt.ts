import { projectsOn, response, rules } from '../parts.ts';
import { nuxt } from '../stacks.ts';

const config = (options) => ({ 'nuxt.config.js': `export default defineNuxtConfig(${options})\n` });
const project = projectsOn(nuxt, config('{}'));
const plain = { 'public/robots.txt': rules('plain') };
const ROUTE = 'server/routes/robots.txt.js';
const route = { [ROUTE]: `export default defineEventHandler(() => ${response('route')})\n` };
const withModule = { packages: { ...nuxt.packages, '@nuxtjs/robots': '6.2.4' } };
const MODULE = config("{ modules: ['@nuxtjs/robots'] }");

export const projects = [
  project('a route beside a plain file', 'yes', 'public/robots.txt', { ...plain, ...route }),
  project('a file in static', 'no', 'static/robots.txt', { 'static/robots.txt': rules('static') }),
  project('another folder', 'yes', 'static/robots.txt', {
    'static/robots.txt': rules('static'),
    ...config("{ dir: { public: 'static' } }"),
  }),
  project('a source folder', 'yes', 'src/public/robots.txt', {
    'src/public/robots.txt': rules('src'),
    ...config("{ srcDir: 'src' }"),
  }),
  project('a base path in production', 'yes', 'public/robots.txt', {
    ...plain,
    ...config("{ $production: { app: { baseURL: '/docs/' } } }"),
  }),
  project('a redirect of every path', 'no', ROUTE, {
    ...route,
    ...config("{ routeRules: { '/**': { redirect: 'https://example.com/**' } } }"),
  }),
  project('the module, with a plain file', 'yes', 'nuxt.config.js', { ...plain, ...MODULE }, withModule),
  project('the module beside a route', 'yes', 'nuxt.config.js', { ...route, ...MODULE }, withModule),
];
