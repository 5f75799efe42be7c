import { each, ROBOTS, words } from '../page-files.ts';
import { sveltekit } from '../stacks.ts';

export const projects = [
  {
    ...sveltekit,
    name: 'groups, optional parameters and trailing slashes',
    files: {
      'svelte.config.js':
        "import adapter from '@sveltejs/adapter-node';\nexport default { kit: { adapter: adapter() } };",
      'vite.config.js': "import { sveltekit } from '@sveltejs/kit/vite';\nexport default { plugins: [sveltekit()] };",
      'src/app.html': '<html><head>%sveltekit.head%</head><body><div>%sveltekit.body%</div></body></html>',
      'static/robots.txt': ROBOTS,
      'src/routes/docs/+layout.js': "export const trailingSlash = 'always';",
      ...each(
        `src/routes/+page.svelte src/routes/(auth)/login/+page@.svelte src/routes/shop/[[kind]]/+page.svelte
        src/routes/docs/intro/+page.svelte src/routes/docs/Card.svelte src/routes/a[x+2e]b/+page.svelte`,
        '<p>Text.</p>',
      ),
    },
    paths: words('/ /login /(auth)/login /shop /docs /docs/ /docs/intro /docs/intro/ /docs/Card /a.b'),
    source: 'static/robots.txt',
    pages: 'all',
  },
];
