import type { Framework } from '../framework.ts';

export const docusaurus: Framework = {
  id: 'docusaurus',
  name: 'Docusaurus',
  signs: [{ marker: /^docusaurus\.config\./, dependency: '@docusaurus/core' }],
  staticFolder: 'static',
  hasRoutes: true,
  buildsOnlyFiles: true,
  hasIndexing: true,
};
