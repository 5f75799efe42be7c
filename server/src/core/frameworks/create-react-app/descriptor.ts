import type { Framework } from '../framework.ts';

export const createReactApp: Framework = {
  id: 'create-react-app',
  name: 'Create React App',
  signs: [{ dependency: 'react-scripts' }],
  staticFolder: 'public',
};
