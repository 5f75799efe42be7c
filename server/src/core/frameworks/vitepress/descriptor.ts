import type { Framework } from '../framework.ts';

export const vitepress: Framework = {
  id: 'vitepress',
  name: 'VitePress',
  signs: [{ marker: /^\.vitepress$/ }],
  staticFolder: 'public',
  hasRoutes: true,
  buildsOnlyFiles: true,
};
