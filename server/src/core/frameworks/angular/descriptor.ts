import type { Framework } from '../framework.ts';

export const angular: Framework = {
  id: 'angular',
  name: 'Angular',
  signs: [{ marker: /^angular\.json$/ }],
  staticFolder: 'public',
  robotsFolders: ['src', 'src/assets'],
};
