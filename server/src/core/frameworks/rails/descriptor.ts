import type { Framework } from '../framework.ts';

export const rails: Framework = {
  id: 'rails',
  name: 'Rails',
  signs: [{ marker: /^Gemfile$/, mention: /^\s*gem\s*\(?['"]rail(?:s|ties)['"]/m, beside: ['config'] }],
  staticFolder: 'public',
};
