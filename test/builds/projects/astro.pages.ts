import { each, ROBOTS } from '../page-files.ts';
import { astro } from '../stacks.ts';

export const projects = [
  {
    ...astro,
    name: 'pages, endpoints and private files below a base path',
    files: {
      'astro.config.mjs': "export default { base: '/docs' };",
      'public/robots.txt': ROBOTS,
      ...each(
        `public/plain.html src/pages/index.astro src/pages/About.md src/pages/a/index.astro src/pages/raw.html
        src/pages/_draft.astro src/pages/_parts/a.astro src/pages/404.astro src/pages/no-integration.mdx src/pages/note.mdoc`,
        '<p>Text.</p>',
      ),
      'src/pages/feed.xml.js': "export const GET = () => new Response('x');",
    },
    base: '/docs',
    source: 'public/robots.txt',
    pages: 'all',
  },
];
