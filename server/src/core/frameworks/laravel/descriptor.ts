import type { Framework } from '../framework.ts';

export const laravel: Framework = {
  id: 'laravel',
  name: 'Laravel',
  signs: [{ marker: /^artisan$/ }],
  staticFolder: 'public',
};
