import { each, front, ROBOTS } from '../page-files.ts';
import { hugo } from '../stacks.ts';

const LAYOUTS = each('layouts/_default/single.html layouts/_default/list.html', 'x');

function site(name, config, files, more = {}) {
  const all = { 'hugo.toml': `baseURL = "https://example.com${more.base ?? ''}/"\n${config}`, ...files };
  return {
    ...hugo,
    name,
    files: { 'static/robots.txt': ROBOTS, ...all },
    source: 'static/robots.txt',
    pages: 'all',
    ...more,
  };
}

const CONTENT = {
  ...LAYOUTS,
  'static/plain.html': '',
  'content/About Us.md': front('title: About'),
  'content/about us.fr.md': front('title: Nous', 'slug: nous'),
  'content/posts/first.md': '+++\ntitle = "Hello, World!"\ndate = 2024-03-09T10:00:00Z\ntags = ["Open Source"]\n+++\n',
  'content/posts/draft.md': front('title: D', 'draft: true'),
  'content/posts/trip/index.md': '---\r\ntitle: Trip\r\ndate: 2023-01-02\r\nslug: away\r\n---\r\n',
  'content/posts/trip/notes.md': front('title: Part'),
  'content/docs/deep/_index.md': front('title: Deep'),
  'content/docs/deep/v1.2.md': '{\n"title": "V"\n}\n',
  'content/docs/moved.md': front('title: M', 'url: /elsewhere/'),
};

const UNPUBLISHED = {
  ...LAYOUTS,
  'content/posts/now.md': front('date: 2020-01-02', 'expiryDate: 2999-01-01'),
  'content/posts/gone.md': front('date: 2020-01-02', 'expiryDate: 2021-01-01', 'tags: [old]'),
  'content/posts/withdrawn.md': '+++\nunpublishdate = 2021-01-01\n+++\n',
  'content/posts/later.md': front('date: 2999-01-02'),
  'content/posts/embargo.md': front('date: 2020-01-02', 'publishDate: 2999-01-02'),
  'content/posts/event.md': front('date: 2999-01-02', 'publishDate: 2020-01-02'),
  'content/posts/draft.md': front('draft: "true"'),
  'content/wip/_index.md': front('title: W'),
  'content/wip/sketch.md': front('title: S'),
  'content/wip/ready.md': front('draft: false'),
  'content/team/_index.md': front('cascade:', '- _build:', '    render: never', '  _target:', '    kind: page'),
  'content/team/ann.md': front('title: A'),
  'content/closed/_index.md': front('cascade:', '  draft: true'),
  'content/closed/deep/a.md': front('title: A'),
};
const CASCADE = '[[cascade]]\ndraft = true\n[cascade._target]\npath = "/wip/*"\nkind = "page"\n';
const POST = { 'content/posts/a.md': front('title: A', 'tags: [Green Tea]', 'series: [One]') };

export const projects = [
  site('content of every kind', '', CONTENT),
  site(
    'permalinks, languages and a base path',
    'disableKinds = ["taxonomy", "term"]\ndefaultContentLanguageInSubdir = true\n[permalinks]\nposts = "/:year/:month/:slug/"\n[languages.en]\n[languages.fr]\n',
    CONTENT,
    // Hugo also writes a redirect at the top, which is no page.
    { base: '/site', pages: 'some' },
  ),
  site('expired, future and cascaded drafts', CASCADE, UNPUBLISHED),
  site(
    'a config that builds them all',
    `buildDrafts = true\nbuildFuture = true\nbuildExpired = true\n${CASCADE}`,
    UNPUBLISHED,
  ),
  site('moved terms', '[permalinks]\ntags = "/topic/:slug/"\n[taxonomies]\ntag = "tags"\nseries = "series"\n', {
    ...LAYOUTS,
    ...POST,
    'content/series/one/_index.md': front('title: One', 'url: /first-series/'),
  }),
  site('a section that is moved', '', { ...LAYOUTS, ...POST, 'content/posts/_index.md': front('url: /blog/') }),
  site('layouts for the home page and one section only', '', {
    ...each('layouts/index.html layouts/posts/single.html layouts/_default/wide.html', 'x'),
    ...POST,
    'content/about.md': front('title: A'),
    'content/typed.md': front('type: posts'),
    'content/wide.md': front('layout: wide'),
  }),
  site('layouts of a theme', 'theme = "plain"\n', {
    ...each('themes/plain/layouts/_default/single.html themes/plain/layouts/_default/section.html', 'x'),
    ...POST,
  }),
  site('ignored files', 'ignoreFiles = ["\\\\.tmp\\\\.md$", "content/notes/.*"]\ndisableKinds = ["home"]\n', {
    ...LAYOUTS,
    ...POST,
    ...each('content/a.tmp.md content/notes/a.md', front('title: A')),
  }),
];
