import type { Framework } from '../framework.ts';

export const vite: Framework = {
  id: 'vite',
  name: 'Vite',
  signs: [{ marker: /^vite\.config\./, dependency: 'vite' }],
  staticFolder: 'public',
  isOftenNoSite: true,
  hasRoutes: true,
  buildsOnlyFiles: true,
  hasIndexing: true,
};
