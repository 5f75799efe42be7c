import type { Framework } from '../framework.ts';

export const wordpress: Framework = {
  id: 'wordpress',
  name: 'WordPress',
  signs: [{ marker: /^wp-(?:config\.php|content)$/ }],
  staticFolder: '',
  preset: 'wordpress',
  hasRoutes: true,
};
