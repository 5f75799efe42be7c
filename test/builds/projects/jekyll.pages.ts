import { each, front, ROBOTS } from '../page-files.ts';
import { jekyll } from '../stacks.ts';

const FILES = {
  'robots.txt': ROBOTS,
  ...each('index.md about.md help/index.md skipped/a.md _private/a.md _guides/start/here.md _notes/a.md', front()),
  'plain.html': 'No front matter',
  'help/faq.html': front('permalink: /questions/'),
  'hidden.md': front('published: false'),
  '_pages/team.md': front('permalink: /team/'),
  '_posts/2024-03-09-Hello-World.md': front('categories: News tech'),
  '_posts/2999-01-01-later.md': front(),
  '_posts/2020-01-01-put-off.md': front('date: 2999-02-03'),
  '_drafts/idea.md': front(),
  'travel/_posts/2023-1-2-trip.markdown': front('slug: away'),
};
const CONFIG =
  'baseurl: /site\nexclude: [skipped]\ninclude: [_pages]\ncollections:\n  guides:\n    output: true\n  notes:\n    output: false\n';

export const projects = ['permalink: date', 'permalink: pretty', 'permalink: /blog/:year/:slug/', 'future: true'].map(
  (option) => ({
    ...jekyll,
    name: option,
    files: { ...FILES, '_config.yml': `${option}\n${CONFIG}` },
    base: '/site',
    source: 'robots.txt',
    pages: 'all',
  }),
);
