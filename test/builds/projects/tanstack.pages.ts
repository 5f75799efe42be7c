import { ROBOTS, words } from '../page-files.ts';
import { tanstack } from '../stacks.ts';

// The build corrects the path in each file, so the file's name is what counts.
const route = (make) =>
  `import { ${make} } from '@tanstack/react-router';\nexport const Route = ${make}('/stale')({ component: () => null });\n`;
const routes = (names, text) => Object.fromEntries(words(names).map((name) => [`src/routes/${name}.tsx`, text]));

export const projects = [
  {
    ...tanstack,
    name: 'flat and nested file routes',
    files: {
      'vite.config.js': `import { tanstackStart } from '@tanstack/react-start/plugin/vite';
        import react from '@vitejs/plugin-react';
        export default { plugins: [tanstackStart({ customViteReactPlugin: true }), react()] };`,
      'public/robots.txt': ROBOTS,
      'src/router.tsx': `import { createRouter as create } from '@tanstack/react-router';
        import { routeTree } from './routeTree.gen';
        export const createRouter = () => create({ routeTree });`,
      'src/routes/__root.tsx': `import { createRootRoute, Outlet } from '@tanstack/react-router';
        export const Route = createRootRoute({ component: () => <html><body><Outlet /></body></html> });`,
      ...routes(
        `index about posts.index posts.$id posts_.archive _auth _auth/login (shop)/cart settings/route settings/profile
        -parts/card v1[.]2 docs/{-$part}`,
        route('createFileRoute'),
      ),
      ...routes('slow.lazy', route('createLazyFileRoute')),
    },
    paths:
      words(`/ /index /about /posts /posts/archive /_auth /login /_auth/login /cart /shop/cart /settings /settings/profile
      /-parts/card /v1.2 /v1/2 /docs /slow /stale`),
    source: 'public/robots.txt',
    pages: 'all',
  },
];
