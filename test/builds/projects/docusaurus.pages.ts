import { each, front, ROBOTS } from '../page-files.ts';
import { docusaurus } from '../stacks.ts';

export const projects = [
  {
    ...docusaurus,
    name: 'docs, a blog without tags, and pages',
    files: {
      'docusaurus.config.js': `module.exports = { title: 'A', url: 'https://example.com', baseUrl: '/tool/', trailingSlash: true,
        onBrokenLinks: 'ignore', presets: [['classic', { docs: { routeBasePath: 'guide', exclude: ['**/_*', 'internal/**'] } }]] };`,
      'static/robots.txt': ROBOTS,
      'docs/renamed.md': front('id: other'),
      'docs/a/moved.md': front('slug: /top'),
      'docs/draft.md': front('draft: true'),
      ...each(
        `docs/01-start/02-install.md docs/01-start/index.md docs/_part.mdx docs/internal/a.md
        blog/2024-03-09-hello/index.md src/pages/about.md`,
        '# Title\n',
      ),
      'src/pages/index.js': 'export default () => null;',
    },
    base: '/tool',
    source: 'static/robots.txt',
    pages: 'all',
  },
];
