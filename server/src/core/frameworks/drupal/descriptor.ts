import type { Framework } from '../framework.ts';

export const drupal: Framework = {
  id: 'drupal',
  name: 'Drupal',
  signs: [{ marker: /^composer\.json$/, mention: /"drupal\/core-(?:composer-scaffold|recommended)"/ }],
  staticFolder: 'web',
  robotsFolders: ['docroot'],
  hasRoutes: true,
};
