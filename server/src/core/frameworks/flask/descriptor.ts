import type { Framework } from '../framework.ts';

export const flask: Framework = {
  id: 'flask',
  name: 'Flask',
  signs: [
    { marker: /^(?:app|application|main|server|wsgi|run)\.py$/, mention: /\bFlask\(/ },
    { marker: /^(?:requirements\.txt|pyproject\.toml|Pipfile)$/, mention: /(?:^|["'])flask(?![\w-])/im },
  ],
  staticFolder: 'static',
  robotsFolders: ['templates'],
  isOftenNoSite: true,
  hasRoutes: true,
};
