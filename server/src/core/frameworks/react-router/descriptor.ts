import { type Framework, routeAt } from '../framework.ts';

const ROUTE_NAMES = ['[robots.txt]', 'robots[.]txt', 'robots[.txt]'];

export const reactRouter: Framework = {
  id: 'react-router',
  name: 'React Router',
  signs: [
    { marker: /^remix\.config\./, dependency: '@remix-run/react', name: 'Remix' },
    { dependency: '@remix-run/dev', name: 'Remix' },
    { marker: /^react-router\.config\./, dependency: '@react-router/dev' },
  ],
  staticFolder: 'public',
  sources: [
    routeAt(
      'route',
      ROUTE_NAMES.flatMap((name) => [`app/routes/${name}`, `app/routes/${name}/route`]),
    ),
  ],
  hasRoutes: true,
  basePath: ['react-router.config', 'basename'],
};
