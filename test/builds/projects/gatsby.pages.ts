import { each, ROBOTS } from '../page-files.ts';
import { gatsby } from '../stacks.ts';

export const projects = [
  {
    ...gatsby,
    // These folders hold parts of pages, which Gatsby names like HTML files.
    build: `${gatsby.build} && rm -r public/_gatsby public/page-data`,
    name: 'the pages folder, with a path prefix that the build does not use',
    files: {
      'gatsby-config.js': "module.exports = { pathPrefix: '/unused' };",
      'static/robots.txt': ROBOTS,
      'src/pages/notes.md': '# Title\n',
      ...each(
        `src/pages/index.js src/pages/About.js src/pages/help/index.jsx src/pages/404.js src/pages/_part.js
        src/pages/template-post.js src/pages/help/index.test.js`,
        'export default function Page() {\n  return null;\n}\n',
      ),
    },
    source: 'static/robots.txt',
    pages: 'all',
  },
];
