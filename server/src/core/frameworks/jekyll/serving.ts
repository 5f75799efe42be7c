// Jekyll writes its pages first and its static files after them, so a static file wins.

import { ROBOTS_PATH } from '../../matching/rule-set.ts';
import { listOf, stringOf, stringsOf } from '../../project/data.ts';
import { basePath } from '../../routes/route-reader.ts';
import { factAt, keyIn, matchesIn, pathIn } from '../../serving/lines.ts';
import { blocked, permalinkIn, provider, textsOf } from '../../serving/providers.ts';
import { type Obstacle, type Provider, ROBOTS_NAME, type ServingApp, type Setup } from '../../serving/setup.ts';
import { jekyllConfig } from './config.ts';

export async function readServing(app: ServingApp): Promise<Setup> {
  const { file, config, source, isSkipped } = await jekyllConfig(app);
  const [pages, files]: [Provider[], Provider[]] = [[], []];
  const prefix = source === '' ? '' : `${source}/`;
  for (const each of await textsOf(app, /robots[^/]*$/i)) {
    const path = pathIn(app, each.uri);
    const own = path.slice(prefix.length);
    const isPage = each.text.startsWith('---');
    const address = (isPage && permalinkIn(each)) || `/${own}`;
    if (!path.startsWith(prefix) || (address !== ROBOTS_PATH && !(isPage && own === ROBOTS_NAME))) continue;
    const skipped = own
      .split('/')
      .map((_, at, steps) => steps.slice(0, at + 1).join('/'))
      .find(isSkipped);
    const obstacle: Obstacle = {
      code: 'not-served',
      text: `Jekyll leaves ${skipped} out of the site.`,
      place: keyIn(file, 'exclude'),
      advice: `Name ${skipped} under "include" in _config.yml, and not under "exclude".`,
    };
    const [unpublished] = isPage ? matchesIn(each, /^published:\s*false\b/m) : [];
    if (unpublished) {
      const text = `Jekyll does not build ${path}, because its front matter says "published: false".`;
      pages.push(
        blocked(each.uri, { code: 'not-served', text, place: unpublished.place, advice: 'Remove that line.' }),
      );
      continue;
    }
    const why = isPage ? 'Jekyll renders it as a page.' : 'Jekyll copies it into the site.';
    (isPage ? pages : files).push(
      skipped
        ? blocked(each.uri, obstacle)
        : provider(each.uri, why, isPage ? keyIn(each, 'permalink') : undefined, { path: address }),
    );
  }
  const isListed = stringsOf([...listOf(config.plugins), ...listOf(config.gems)]).includes('jekyll-sitemap');
  const [plugin] = isListed
    ? matchesIn(file, /jekyll-sitemap/)
    : matchesIn(await app.fileAt('Gemfile'), /(?<=:jekyll_plugins do(?:(?!\bend\b)[\s\S])*)jekyll-sitemap/);
  const text = 'jekyll-sitemap makes one that only names the sitemap.';
  const made = plugin ? [provider(plugin.file.uri, text, plugin.place, { isUnread: true, isFallback: true })] : [];
  const hasBase = basePath(config.baseurl) !== '';
  return {
    homes: [source],
    providers: [...files, ...pages, ...made],
    base: factAt(hasBase ? config.baseurl : config.url, keyIn(file, hasBase ? 'baseurl' : '(?<![ \t])url')),
    runsAs: 'files',
    // A theme from a gem can bring a robots.txt of its own.
    mayHaveMore: config.theme !== undefined || config.remote_theme !== undefined,
    keptSitemap: plugin && `${stringOf(config.url)?.replace(/\/$/, '') ?? ''}/sitemap.xml`,
  };
}
