// Projects whose pages cannot be found, or only in part.
import { expect, it } from 'vitest';
import { folderWith, robotsmith } from '../support/cli.ts';
import { each, manifest, pagesIn } from '../support/sites.ts';

const RULES = 'User-agent: *\nDisallow: /admin/\n';

it.each([
  ['Angular', 'src', { 'angular.json': '{}' }, 'src/app/a.component.html'],
  ['Django', 'static', { 'manage.py': 'import django' }, 'static/a.html templates/b.html'],
  ['Django', 'shop/static', { 'manage.py': 'import django' }, 'shop/static/a.html'],
  ['Flask', 'static', { 'app.py': 'app = Flask(__name__)' }, 'static/a.html templates/b.html'],
  [
    'Rails',
    'public',
    { Gemfile: "gem 'rails'", 'config/routes.rb': '' },
    'public/422.html app/views/a.html index.html',
  ],
  [
    'Shopify',
    'templates',
    { 'layout/theme.liquid': '', 'sections/a.liquid': '', 'config/settings_data.json': '' },
    'assets/a.html templates/b.html',
  ],
  ['Sphinx', '.', { 'conf.py': "html_theme = 'a'" }, '_templates/layout.html'],
  ['WordPress', '.', { 'wp-config.php': '' }, 'wp-login.php wp-content/themes/a/parts/header.html'],
])('invents no page of %s, and says so only where pages are asked for', async (name, folder, signs, paths) => {
  const robots = `${folder}/robots.txt`;
  const cwd = folderWith({ ...signs, ...each(paths, '<p>Text.</p>'), [robots]: RULES });
  const said = new RegExp(`None of the site's pages were found, because .*${name}`);
  expect(await pagesIn(cwd, robots)).toMatch(said);
  expect((await robotsmith(['summary', robots], { cwd })).stdout.replace(/\s+/g, ' ')).toMatch(said);
  expect((await robotsmith(['check', robots], { cwd })).stdout).not.toMatch(/pages were found|not-fully-checked/);
});

it('takes the sitemap beside robots.txt where the routes are not read', async () => {
  const files = {
    'angular.json': '{}',
    'src/sitemap.xml': '<urlset><url><loc>https://example.com/about</loc></url></urlset>',
  };
  expect(await pagesIn(files, 'src/robots.txt')).toEqual(['/about']);
});

it('takes no file for a page where index.php answers every request', async () => {
  const files = each('index.php config.php lib/form.html', '');
  expect(await pagesIn(files, 'robots.txt')).toEqual(['/', '/config.php', '/lib/form.html']);
  expect(await pagesIn({ ...files, '.htaccess': 'RewriteRule ^ index.php [L]' }, 'robots.txt')).toEqual(['/']);
});

it("counts Eleventy's templates whose addresses it cannot know", async () => {
  const cwd = folderWith({
    'package.json': manifest('@11ty/eleventy'),
    'robots.txt': RULES,
    'index.md': '',
    'posts/posts.11tydata.js': 'module.exports = { permalink: (data) => data.slug };',
    'posts/a.md': '',
    'tags.njk': '---\npagination:\n  data: collections\n---\n',
  });
  expect(await pagesIn(cwd, 'robots.txt')).toEqual(['/']);
  const { stdout } = await robotsmith(['test', 'robots.txt'], { cwd });
  expect(stdout.replace(/\s+/g, ' ')).toMatch(/Only some of the site's pages were found, .* 2 templates\./);
});

it('takes a rule for a misspelt page only if the list of pages is whole', async () => {
  const files = { 'public/robots.txt': 'User-agent: *\nDisallow: /Legal/\n', 'public/legal/index.html': '' };
  const check = async (more) => (await robotsmith(['check'], { cwd: folderWith({ ...files, ...more }) })).stdout;
  expect(await check({})).toContain('misses-page');
  expect(await check({ artisan: '' })).not.toContain('misses-page');
});
