import { tanstack } from '../stacks.ts';

const source = 'src/routes/robots[.]txt.ts';
const ANSWER = String.raw`async () => new Response(['User-agent: *', 'Disallow: /a'].join('\n'))`;

const ROUTER = `import { createRouter as create } from '@tanstack/react-router';
import { routeTree } from './routeTree.gen';
export const createRouter = () => create({ routeTree });
export const getRouter = createRouter;
`;
const ROOT = `import { createRootRoute } from '@tanstack/react-router';
export const Route = createRootRoute({});
`;

function project(stack, name, options, code) {
  const config = `import { tanstackStart } from '@tanstack/react-start/plugin/vite';
import react from '@vitejs/plugin-react';
export default { plugins: [tanstackStart(${options}), react()] };
`;
  const files = { 'vite.config.ts': config, 'src/router.tsx': ROUTER, 'src/routes/__root.tsx': ROOT, [source]: code };
  return { ...stack, name, source, files };
}

// This version asks for Node 22, and builds these projects on Node 20 too. It leaves the server to the project.
const current = {
  ...tanstack,
  packages: {
    ...tanstack.packages,
    '@tanstack/react-start': '1.132.0',
    '@tanstack/react-router': '1.132.0',
    srvx: '0.8.16',
  },
  serve: `node --input-type=module -e "import { serve } from 'srvx'; import app from './dist/server/server.js'; serve(app)"`,
};

const older = (name, methods) =>
  project(
    tanstack,
    name,
    '{ customViteReactPlugin: true }',
    `import { createServerFileRoute } from '@tanstack/react-start/server';
export const ServerRoute = createServerFileRoute('/robots.txt').methods(${methods});
`,
  );

const newer = (name, handlers) =>
  project(
    current,
    name,
    '',
    `import { createFileRoute } from '@tanstack/react-router';
export const Route = createFileRoute('/robots.txt')({ server: { handlers: ${handlers} } });
`,
  );

export const projects = [
  older('a server route', `{ GET: ${ANSWER} }`),
  older('a server route with a builder', `(api) => ({ GET: api.handler(${ANSWER}) })`),
  newer('handlers', `{ GET: ${ANSWER} }`),
  newer('createHandlers', `({ createHandlers }) => createHandlers({ GET: { handler: ${ANSWER} } })`),
];
