import { each, front, ROBOTS } from '../page-files.ts';
import { eleventy } from '../stacks.ts';

const config = (body) => `export default function (config) {\n${body}\n}\n`;

export const projects = [
  {
    ...eleventy,
    name: 'the top folder as input',
    files: {
      'eleventy.config.mjs': config("config.addPassthroughCopy('robots.txt');\nconfig.ignores.add('notes/**');"),
      'robots.txt': ROBOTS,
      '.eleventyignore': '# Not for the site\nREADME.md\nprivate\n',
      ...each(
        `index.md about.html README.md private/a.md notes/a.md _includes/base.njk _other/a.njk blog/blog.liquid
        blog/2024-03-09-hello.md docs/index.njk docs/v1.2.md`,
        'Text.',
      ),
      'script.11ty.cjs': "exports.data = { permalink: '/from-code/' };\nexports.render = () => 'x';",
      'moved.md': front('permalink: elsewhere/index.html'),
      'file.md': front('permalink: /file.html'),
      'none.md': front('permalink: false'),
      'feed.njk': front('permalink: /feed.xml'),
      'json.md': '---json\n{ "permalink": "/by-json/" }\n---\n',
    },
    source: 'robots.txt',
    pages: 'all',
  },
  {
    ...eleventy,
    name: 'directory data, copies and a path prefix',
    files: {
      'eleventy.config.mjs': config(`config.addPassthroughCopy({ public: '/', 'extra/*.html': 'more' });
        config.setLayoutsDirectory('_layouts');
        config.addPreprocessor('drafts', '*', (data) => (data.draft ? false : undefined));
        return { pathPrefix: '/site/', dir: { input: 'src', includes: 'parts' } };`),
      'public/robots.txt': ROBOTS,
      ...each('public/old/index.html extra/a.html outside.md src/index.njk src/parts/head.njk src/data/a.md', 'Text.'),
      'src/_layouts/hidden.njk': front('permalink: false'),
      'src/by-layout.md': front('layout: hidden'),
      'src/draft.md': front('draft: true'),
      'src/data/data.json': '{ "permalink": false }',
      'src/posts/posts.json': '{ "permalink": "/blog/{{ page.fileSlug }}/" }',
      ...each('src/posts/2024-03-09-hello.md src/posts/trip/index.md src/own.md', 'Text.'),
      'src/posts/fixed.md': front('permalink: /fixed/'),
      'src/own.11tydata.json': '{ "permalink": "{{ page.filePathStem }}.html" }',
      'src/notes/notes.11tydata.mjs': "export default { permalink: 'n/{{ title | slugify }}/' };",
      'src/notes/a.md': front('title: Hello, big World!'),
    },
    base: '/site',
    source: 'public/robots.txt',
    pages: 'all',
  },
  {
    ...eleventy,
    name: 'computed and paginated addresses',
    files: {
      'eleventy.config.mjs': config(
        "config.addPassthroughCopy('site/robots.txt');\nreturn { dir: { input: 'site' } };",
      ),
      'site/robots.txt': ROBOTS,
      ...each('site/index.md site/a/one.md site/b/two.md', 'Text.'),
      'site/a/a.11tydata.mjs':
        "export default { eleventyComputed: { permalink: (data) => '/x' + data?.page.fileSlug + '/' } };",
      'site/b/b.11tydata.mjs': "export default { permalink: (data) => data?.page.fileSlug.concat('.html') };",
      'site/tags.njk': front(
        'pagination: { data: all, size: 1, alias: tag }',
        'all: [a, b]',
        'permalink: /t/{{ tag }}/',
      ),
      'site/code.md': "---js\nconst permalink = '/made-by-code/';\n---\n",
    },
    source: 'site/robots.txt',
    pages: 'some',
  },
];
