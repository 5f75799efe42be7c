import { type Framework, routeAt } from '../framework.ts';

export const astro: Framework = {
  id: 'astro',
  name: 'Astro',
  signs: [{ marker: /^astro\.config\./, dependency: 'astro' }],
  staticFolder: 'public',
  robotsFolders: ['src/pages'],
  sources: [
    routeAt('route', ['src/pages/robots.txt']),
    {
      generator: 'robotsIntegration',
      paths: ['astro.config'],
      mention: /['"]astro-robots-txt['"]/,
      besidePlainFile: 'Each build overwrites the copy of the plain file.',
      followsBasePath: true,
    },
  ],
  hasRoutes: true,
  basePath: ['astro.config', 'base'],
  sitemapPath: '/sitemap-index.xml',
};
