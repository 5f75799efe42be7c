import type { Framework } from '../framework.ts';

export const sphinx: Framework = {
  id: 'sphinx',
  name: 'Sphinx',
  signs: [{ marker: /^conf\.py$/, mention: /sphinx|^(?:html_theme|master_doc|root_doc)\b/im }],
  staticFolder: '',
  robotsFolders: ['_static', '_extra', '_templates'],
  isOftenNoSite: true,
  hasRoutes: true,
  buildsOnlyFiles: true,
};
