import type { Framework } from '../framework.ts';

export const shopify: Framework = {
  id: 'shopify',
  name: 'Shopify',
  signs: [{ marker: /^(?:sections|snippets)$/, beside: ['layout', 'templates', 'config'] }],
  staticFolder: 'assets',
  robotsFolders: ['templates'],
  hasRoutes: true,
  hasTemplates: true,
};
