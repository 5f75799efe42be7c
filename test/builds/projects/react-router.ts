import { projectsOn, response, rules } from '../parts.ts';
import { reactRouter } from '../stacks.ts';

const project = projectsOn(reactRouter, {
  'vite.config.js':
    "import { reactRouter } from '@react-router/dev/vite'\nexport default { plugins: [reactRouter()] }\n",
  'app/root.jsx': "import { Outlet } from 'react-router'\nexport default () => <html><body><Outlet /></body></html>\n",
  'app/routes/_index.jsx': 'export default function Home() { return null }\n',
  'app/routes.js': "import { flatRoutes } from '@react-router/fs-routes'\nexport default flatRoutes()\n",
});
const LOADER = `export const loader = () => ${response('route')}\n`;
const listed = (more) => ({
  'app/routes.js': `import { index, prefix, route } from '@react-router/dev/routes'\nexport default [index('routes/_index.jsx'), ${more}]\n`,
});
const NAMED = 'app/routes/robots[.]txt.js';
const DEEP = 'app/routes/seo/robots.js';
const plain = { 'public/robots.txt': rules('plain') };

export const projects = [
  project('a route by its name', 'yes', NAMED, { [NAMED]: LOADER }),
  project('a route beside a plain file', 'yes', 'public/robots.txt', { [NAMED]: LOADER, ...plain }),
  project('a route in a folder that is not searched', 'no', 'app/routes/seo/robots[.]txt.js', {
    'app/routes/seo/robots[.]txt.js': LOADER,
  }),
  project('a name without brackets', 'no', 'app/routes/robots.txt.js', { 'app/routes/robots.txt.js': LOADER }),
  project('a listed route', 'yes', DEEP, {
    [DEEP]: LOADER,
    ...listed("route('robots.txt', './routes/seo/robots.js')"),
  }),
  project('a route below a prefix', 'no', DEEP, {
    [DEEP]: LOADER,
    ...listed("...prefix('seo', [route('robots.txt', 'routes/seo/robots.js')])"),
  }),
  project('a route that is not listed', 'no', NAMED, { [NAMED]: LOADER, ...listed('') }),
  project('a route below a base path', 'no', NAMED, {
    [NAMED]: LOADER,
    'react-router.config.js': "export default { basename: '/shop' }\n",
  }),
  project('a plain file with a base path', 'yes', 'public/robots.txt', {
    ...plain,
    'react-router.config.js': "export default { basename: '/shop' }\n",
  }),
];
