import { hugo } from '../stacks.ts';

export const projects = [
  {
    ...hugo,
    name: 'a plain file',
    files: { 'hugo.toml': 'baseURL = "https://example.com/"\n', 'static/robots.txt': 'User-agent: *\nDisallow: /a\n' },
    source: 'static/robots.txt',
  },
];
