import { type Framework, routeAt } from '../framework.ts';

export const sveltekit: Framework = {
  id: 'sveltekit',
  name: 'SvelteKit',
  signs: [{ marker: /^svelte\.config\./, unless: 'index.html', dependency: '@sveltejs/kit' }],
  staticFolder: 'static',
  sources: [routeAt('route', ['src/routes/()/robots.txt/+server'])],
  hasRoutes: true,
  basePath: ['svelte.config', 'kit.paths.base'],
};
