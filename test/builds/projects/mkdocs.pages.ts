import { each, ROBOTS } from '../page-files.ts';
import { mkdocs } from '../stacks.ts';

const DOCS = {
  'docs/robots.txt': ROBOTS,
  ...each(
    `docs/index.md docs/About.md docs/guide/README.md docs/guide/v1.2.markdown docs/.hidden.md docs/_part.md
    docs/templates/a.md docs/guide/templates/b.md`,
    '# Title\n',
  ),
  'docs/plain.html': 'x',
};
const TAGS = 'extra:\n  flag: !ENV [CI, false]\n  join: !!python/name:os.path.join\n';

function site(name, config, more = {}) {
  const files = { ...DOCS, 'mkdocs.yml': `site_name: A\n${config}`, ...more.files };
  return { ...mkdocs, name, source: 'docs/robots.txt', pages: 'all', ...more, files };
}

export const projects = [
  site('folders as URLs, and tags in the config', TAGS, {
    files: { 'overrides/main.html': '{% extends "base.html" %}' },
  }),
  site('files as URLs, below a base path', 'INHERIT: shared.yml\nsite_url: https://example.com/manual/\n', {
    base: '/manual',
    files: { 'shared.yml': 'use_directory_urls: false\n' },
  }),
];
