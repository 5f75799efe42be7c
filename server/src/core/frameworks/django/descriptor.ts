import type { Framework } from '../framework.ts';

export const django: Framework = {
  id: 'django',
  name: 'Django',
  signs: [{ marker: /^(?:\w+_)?manage\.py$/, mention: /django/i }],
  staticFolder: 'static',
  robotsFolders: ['templates'],
  hasRoutes: true,
};
