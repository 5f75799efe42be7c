import { projectsOn, response, rules } from '../parts.ts';
import { tanstack } from '../stacks.ts';

const project = projectsOn(tanstack, {
  'vite.config.js': `import { tanstackStart } from '@tanstack/react-start/plugin/vite'
import react from '@vitejs/plugin-react'
export default { plugins: [tanstackStart({ customViteReactPlugin: true }), react()] }
`,
  'src/router.tsx': `import { createRouter as create } from '@tanstack/react-router'
import { routeTree } from './routeTree.gen'
export const createRouter = () => create({ routeTree })
`,
  'src/routes/__root.tsx':
    "import { createRootRoute } from '@tanstack/react-router'\nexport const Route = createRootRoute({})\n",
});
const ROUTE = 'src/routes/robots[.]txt.ts';
const route = (path, file) => ({
  [file]: `import { createServerFileRoute } from '@tanstack/react-start/server'
export const ServerRoute = createServerFileRoute('${path}').methods({ GET: () => ${response('route')} })
`,
});

export const projects = [
  project('a route', 'yes', ROUTE, route('/robots.txt', ROUTE)),
  project('a route beside a plain file', 'yes', 'public/robots.txt', {
    ...route('/robots.txt', ROUTE),
    'public/robots.txt': rules('plain'),
  }),
  project(
    'a name without brackets',
    'no',
    'src/routes/robots.txt.ts',
    route('/robots/txt', 'src/routes/robots.txt.ts'),
  ),
];
