// These checks report why crawlers do not get a file. `core/serving` finds the causes.
import type { CheckInfo } from './check.ts';
import { GOOGLE_SPEC, RFC_9309 } from './sources.ts';

const SETTLE = `If your deployment serves the file in a way that Robotsmith cannot see, set \`"served": true\` for it in
\`robotsmith.json\`.`;

export const SERVING_CHECKS: readonly CheckInfo[] = [
  {
    code: 'not-served',
    level: 'warning',
    summary: 'The framework leaves the file out of the site, or serves it at another address.',
    explanation: `Crawlers then find no rules, and may fetch everything. Several frameworks need a setting first:

- Eleventy needs \`addPassthroughCopy\` for a plain file, and a \`permalink\` for a template.
- Hugo needs \`enableRobotsTXT\` for a template.
- Angular needs an entry in \`assets\`, and Sphinx one in \`html_extra_path\`.
- A static build of Next.js or SvelteKit needs the route to be marked as static.

For a live site, this check reports rules that come with status 404, which makes crawlers ignore them.

The message names the setting, and in the editor a quick fix adds it. ${SETTLE}`,
    sources: [
      'https://www.11ty.dev/docs/copy/',
      'https://gohugo.io/templates/robots/',
      'https://www.sphinx-doc.org/en/master/usage/configuration.html#confval-html_extra_path',
    ],
  },
  {
    code: 'competing-source',
    level: 'warning',
    summary: 'Two files both provide `/robots.txt`.',
    explanation: `Crawlers get only one of them, so edits to the other have no effect. Rails, Laravel and the server of Next.js serve
\`public/robots.txt\` and ignore a route, while Vercel prefers the route. The Astro and Gatsby plugins write over the plain file.

Move the rules that you need into one of them, and remove the other.`,
    sources: ['https://nextjs.org/docs/messages/conflicting-public-file-page'],
  },
  {
    code: 'below-base-path',
    level: 'warning',
    summary: 'A base path moves the file away from the root.',
    explanation: `Crawlers ask only for \`/robots.txt\`. With a base path such as \`/docs\`, your file is served at
\`/docs/robots.txt\`, and no crawler reads it.

Put the rules in the robots.txt at the root of the host. ${SETTLE}`,
    sources: [RFC_9309, GOOGLE_SPEC],
  },
  {
    code: 'request-intercepted',
    level: 'warning',
    summary: 'Middleware, a redirect or a rewrite takes the request for robots.txt or the sitemap.',
    explanation: `A crawler has no cookies. So middleware that sends visitors to a login page or to a language does the same
with a crawler that asks for \`/robots.txt\`. The crawler then gets a page or an error, finds no rules, and may fetch
everything. The same happens with a redirect of all paths in the config of a framework or a host.

Leave \`/robots.txt\` and the sitemap out of the matcher or the rule. For Next.js, a quick fix does that.`,
    sources: ['https://nextjs.org/docs/app/api-reference/file-conventions/proxy', GOOGLE_SPEC],
  },
];
