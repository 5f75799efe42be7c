import type { Data } from '../../project/data.ts';
import { dateParts, fillPermalink, frontMatter, listOf, recordOf, stringOf, stringsOf } from '../../project/data.ts';
import { relyOn } from '../../project/fact.ts';
import type { TreeFile } from '../../project/tree.ts';
import type { Route } from '../../routes/route.ts';
import type { App, AppRoutes } from '../../routes/route-reader.ts';
import { basePath, fileNeed, headComponents, originIn } from '../../routes/route-reader.ts';
import { configOf, lowerKeys } from './config.ts';

// https://gohugo.io/content-management/urls/

const CONTENT = /\.(?:md|markdown|mdown|html?|adoc|asciidoc|org|rst|pdc|pandoc)$/;

interface Content extends TreeFile {
  readonly front: Data;
  readonly language: string;
  /** The segments of the page's path. For a folder's index page, the file's own name is left out. */
  readonly steps: readonly string[];
  readonly isSection: boolean;
}

class HugoSite {
  private readonly config: Data;
  readonly base: string;
  readonly languages: Data;
  readonly mainLanguage: string;

  constructor(config: Data) {
    this.config = config;
    this.base = basePath(config.baseurl);
    this.languages = lowerKeys(config.languages);
    this.mainLanguage = stringOf(config.defaultcontentlanguage)?.toLowerCase() ?? 'en';
  }

  prefixOf(language: string): string {
    return language === this.mainLanguage && this.config.defaultcontentlanguageinsubdir !== true ? '' : language;
  }

  /** Converts a name or a title to a URL path in the same way as Hugo. */
  urlize(text: string): string {
    const path = text
      .trim()
      .replace(/\s+/g, '-')
      .replace(/[^\p{L}\p{N}\p{M}._~/#+@[\]-]/gu, '');
    return this.config.disablepathtolower === true ? path : path.toLowerCase();
  }

  route(path: string, language: string, source: string, isList = false): Route {
    const locale = this.prefixOf(language);
    const template = `${locale}/${this.urlize(path)}`.replace(/\/$/, '');
    const isUgly = this.config.uglyurls === true && !isList;
    return {
      template: isUgly ? `${template}.html` : template,
      kind: 'page',
      source,
      locale,
      hasTrailingSlash: !isUgly,
    };
  }

  pageOf({ front, language, steps, isSection, uri }: Content): Route {
    const [url, slug] = [stringOf(front.url), stringOf(front.slug)];
    if (url) {
      const template = url.startsWith('/') ? url : `${this.prefixOf(language)}/${url}`;
      return { template, kind: 'page', source: uri, hasTrailingSlash: !/\.\w+$/.test(url) };
    }
    const [name = '', folders] = [steps.at(-1), steps.slice(0, -1)];
    const permalinks = recordOf(this.config.permalinks);
    const section = (isSection ? steps[0] : folders[0]) ?? '/';
    const pattern = stringOf(
      isSection ? recordOf(permalinks.section)[section] : (recordOf(permalinks.page)[section] ?? permalinks[section]),
    );
    if (!pattern) return this.route([...folders, (!isSection && slug) || name].join('/'), language, uri, isSection);
    const title = stringOf(front.title)?.replace(/[[\]/]/g, '');
    const values = {
      ...dateParts(front.date ?? front.publishdate),
      section,
      sections: (isSection ? steps : folders).join('/'),
      title,
      slug: slug ?? title,
      filename: name,
      contentbasename: name,
      slugorfilename: slug ?? name,
      slugorcontentbasename: slug ?? name,
    };
    return this.route(fillPermalink(pattern, values), language, uri, isSection);
  }

  /** Returns the list pages that Hugo generates: one for each top folder, and those for taxonomies such as tags. */
  listsOf({ front, language, steps, uri }: Content): Route[] {
    const disabled = stringsOf(this.config.disablekinds).map((kind) => kind.toLowerCase());
    const taxonomies = stringsOf(
      Object.values(recordOf(this.config.taxonomies ?? { tag: 'tags', category: 'categories' })),
    );
    const ofKind = (kind: string, paths: readonly string[]): readonly string[] =>
      disabled.includes(kind) ? [] : paths;
    const terms = taxonomies.flatMap((name) =>
      stringsOf(front[name]).map((term) => `${name}/${term.replace(/[[\]]/g, '')}`),
    );
    const paths = [
      '',
      ...ofKind('section', steps.slice(0, -1).slice(0, 1)),
      ...ofKind('taxonomy', taxonomies),
      ...ofKind('term', terms),
    ];
    return paths.map((path) => this.route(path, language, uri, true));
  }
}

function isBuilt({ draft, headless, build, _build }: Data): boolean {
  const { render = true } = recordOf(build ?? _build);
  return draft !== true && headless !== true && (render === true || render === 'always');
}

async function contentsIn({ tree }: App, folder: string, own: string, site: HugoSite): Promise<Content[]> {
  const files = (await tree.filesBelow(folder, (path) => /(?:^|\/)[.#]/.test(path))).filter(({ path }) =>
    CONTENT.test(path),
  );
  const read = await tree.read(files, (text, file): Content | [] => {
    const front = frontMatter(text, file);
    // Front matter can change a page's URL, so a page whose front matter cannot be read is left out.
    if (front.state === 'unknown') return [];
    const [, stem = '', suffix = ''] = /^(.*?)(?:\.([\w-]+))?\.\w+$/.exec(file.path) ?? [];
    const isTranslation = Object.hasOwn(site.languages, suffix.toLowerCase());
    const steps = (isTranslation || suffix === '' ? stem : `${stem}.${suffix}`).split('/');
    const isIndex = /^_?index$/.test(steps.at(-1) ?? '');
    return {
      ...file,
      front: lowerKeys(relyOn(front)),
      language: isTranslation ? suffix.toLowerCase() : own,
      steps: isIndex ? steps.slice(0, -1) : steps,
      isSection: isIndex && (steps.at(-1) === '_index' || steps.length === 1),
    };
  });
  const contents = read.flat();
  // The other files beside an `index.md` are parts of that page.
  const bundles = new Set(
    contents.filter(({ path }) => /\/index\.[^/]*$/.test(path)).map(({ steps }) => steps.join('/')),
  );
  const isPart = ({ steps }: Content): boolean =>
    steps.some((_, at) => at > 0 && bundles.has(steps.slice(0, at).join('/')));
  return contents.filter((content) => isBuilt(content.front) && !isPart(content));
}

export async function readRoutes(app: App): Promise<AppRoutes | undefined> {
  const config = await configOf(app);
  // Zola also has a config.toml, but spells this key `base_url`, so this is not a Hugo site.
  if (config.base_url) return undefined;
  const site = new HugoSite(config);
  const { base, languages, mainLanguage } = site;
  const folders = new Map<string, string>();
  for (const language of [mainLanguage, ...Object.keys(languages)]) {
    const folder = stringOf(lowerKeys(languages[language]).contentdir ?? config.contentdir) ?? 'content';
    if (!folders.has(folder)) folders.set(folder, language);
  }
  const contents = (
    await Promise.all([...folders].map(([folder, language]) => contentsIn(app, folder, language, site)))
  ).flat();
  const params = lowerKeys(config.params);
  return {
    base,
    hasTrailingSlash: true,
    origin: originIn(config.baseurl),
    routes: [
      ...contents.map((content) => site.pageOf(content)),
      ...contents.flatMap((content) => site.listsOf(content)),
    ],
    served: stringsOf(config.staticdir)[0] ?? 'static',
    needs: fileNeed('og:image', listOf(params.images)[0], base),
    layouts: await headComponents(app, 'layouts'),
  };
}
