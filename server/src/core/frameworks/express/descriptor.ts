import type { Framework } from '../framework.ts';

export const express: Framework = {
  id: 'express',
  name: 'Express',
  signs: [{ dependency: 'express' }],
  staticFolder: 'public',
  isOftenNoSite: true,
};
