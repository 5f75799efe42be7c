import { each, ROBOTS, words } from '../page-files.ts';
import { reactRouter } from '../stacks.ts';

export const projects = [
  {
    ...reactRouter,
    name: 'a route config with file names',
    files: {
      'vite.config.js':
        "import { reactRouter } from '@react-router/dev/vite';\nexport default { plugins: [reactRouter()] };",
      'public/robots.txt': ROBOTS,
      'app/root.jsx':
        "import { Outlet } from 'react-router';\nexport default () => <html><body><Outlet /></body></html>;",
      'app/routes.js': `import { index, prefix, route } from '@react-router/dev/routes';
        import { flatRoutes } from '@react-router/fs-routes';
        export default [...prefix('concerts', [index('list.jsx'), route('new', 'add.jsx')]), ...(await flatRoutes())];`,
      ...each(
        `app/list.jsx app/add.jsx app/unused.jsx app/routes/_index.jsx app/routes/_auth.jsx app/routes/_auth.login.jsx
        app/routes/shop_.cart.jsx app/routes/($lang).help/route.jsx app/routes/($lang).help/card.jsx`,
        'export default function Page() {\n  return null;\n}\n',
      ),
    },
    paths: words('/ /concerts /concerts/new /list /unused /login /_auth /shop /shop/cart /help /help/card'),
    source: 'public/robots.txt',
    pages: 'all',
  },
];
