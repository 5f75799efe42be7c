import type { Framework } from '../framework.ts';

export const hexo: Framework = {
  id: 'hexo',
  name: 'Hexo',
  signs: [{ dependency: 'hexo' }],
  staticFolder: 'source',
  hasRoutes: true,
  buildsOnlyFiles: true,
};
