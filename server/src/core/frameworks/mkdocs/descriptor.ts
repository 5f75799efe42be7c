import type { Framework } from '../framework.ts';

export const mkdocs: Framework = {
  id: 'mkdocs',
  name: 'MkDocs',
  signs: [{ marker: /^mkdocs\.ya?ml$/ }],
  staticFolder: 'docs',
  hasRoutes: true,
  buildsOnlyFiles: true,
};
