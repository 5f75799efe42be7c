import type { Framework } from '../framework.ts';

export const gatsby: Framework = {
  id: 'gatsby',
  name: 'Gatsby',
  signs: [{ marker: /^gatsby-config\./, dependency: 'gatsby' }],
  staticFolder: 'static',
  sources: [
    {
      generator: 'robotsPlugin',
      paths: ['gatsby-config'],
      mention: /robots?[-_]?txt/i,
    },
  ],
  hasRoutes: true,
  sitemapPath: '/sitemap-index.xml',
};
