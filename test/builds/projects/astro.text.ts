import { astro } from '../stacks.ts';

const CONFIG = `import robots from 'astro-robots-txt';
export default {
  site: 'https://ferns.dev',
  integrations: [
    robots({ host: true, policy: [{ userAgent: '*', allow: '/', disallow: ['/a b', '/c'], crawlDelay: 2 }, { userAgent: 'GPTBot', disallow: '/' }] }),
  ],
};
`;

export const projects = ['0.3.10', '1.0.0'].map((version) => ({
  ...astro,
  name: `astro-robots-txt ${version}`,
  packages: { ...astro.packages, 'astro-robots-txt': version },
  files: { 'astro.config.mjs': CONFIG, 'src/pages/index.astro': '<p>Hello</p>\n' },
  source: 'astro.config.mjs',
}));
