// Which content files Hugo publishes. https://gohugo.io/content-management/front-matter/

import picomatch from 'picomatch';
import { entry } from '../../../base/collections.ts';
import { matchesPattern, parsePattern } from '../../matching/pattern.ts';
import { type Data, frontMatter, isFuture, listOf, recordOf, stringOf, stringsOf } from '../../project/data.ts';
import { relyOn } from '../../project/fact.ts';
import type { TreeFile } from '../../project/tree.ts';
import { GLOB_LENGTH_LIMIT } from '../../routes/globs.ts';
import type { App } from '../../routes/route-reader.ts';
import { lowerKeys } from './config.ts';

const CONTENT = /\.(?:md|markdown|mdown|html?|adoc|asciidoc|org|rst|pdc|pandoc)$/;

export type Kind = 'home' | 'section' | 'taxonomy' | 'term' | 'page';

/** A page that has a content file, or a list that Hugo makes without one. */
export interface Content extends TreeFile {
  readonly front: Data;
  readonly language: string;
  /** The segments of the page's path. For a folder's index page, the file's own name is left out. */
  readonly steps: readonly string[];
  readonly kind: Kind;
}

/** Maps each taxonomy's plural name, which is its folder, to its singular one. */
export function taxonomiesOf(config: Data): Map<string, string> {
  const pairs = Object.entries(recordOf(config.taxonomies ?? { tag: 'tags', category: 'categories' }));
  return new Map(pairs.flatMap(([singular, plural]) => stringsOf(plural).map((name) => [name, singular] as const)));
}

/** `ignoreFiles` holds regular expressions. Returns undefined if one of them is more than text and wildcards. */
export function ignoreTest(config: Data): ((path: string) => boolean) | undefined {
  const texts = stringsOf(config.ignorefiles);
  if (texts.some((text) => /[[({|?+*^]|\\\w/.test(text.replace(/\.[*+]/g, '')))) return undefined;
  const patterns = texts.map((text) => parsePattern(`/*${text.replace(/\.[*+]/g, '*').replaceAll('\\', '')}`));
  return (path) => patterns.some((pattern) => matchesPattern(pattern, `//${path}`));
}

/** Every content file, published or not. `own` is the language of a file whose name gives none. */
export async function contentsIn({ tree }: App, folder: string, own: string, config: Data): Promise<Content[]> {
  const [languages, taxonomies, isIgnored] = [lowerKeys(config.languages), taxonomiesOf(config), ignoreTest(config)];
  const files = (await tree.filesBelow(folder, (path) => /(?:^|\/)[.#]/.test(path))).filter(
    ({ path }) => CONTENT.test(path) && !isIgnored?.(`${folder}/${path}`),
  );
  const listKind = ([top, ...rest]: readonly string[]): Kind =>
    top === undefined ? 'home' : !taxonomies.has(top) ? 'section' : rest.length === 0 ? 'taxonomy' : 'term';
  const contents = await tree.read(files, (text, file): Content => {
    const front = frontMatter(text, file);
    const [, stem = '', suffix = ''] = /^(.*?)(?:\.([\w-]+))?\.\w+$/.exec(file.path) ?? [];
    const isTranslation = Object.hasOwn(languages, suffix.toLowerCase());
    const whole = (isTranslation || suffix === '' ? stem : `${stem}.${suffix}`).split('/');
    const steps = /^_?index$/.test(whole.at(-1) ?? '') ? whole.slice(0, -1) : whole;
    return {
      ...file,
      // Front matter can change a page's URL, so a page whose front matter cannot be read is left out.
      front: front.state === 'unknown' ? { headless: true } : lowerKeys(relyOn(front)),
      language: isTranslation ? suffix.toLowerCase() : own,
      steps,
      kind: whole.at(-1) === '_index' || steps.length === 0 ? listKind(steps) : 'page',
    };
  });
  // The other files beside an `index.md` are parts of that page.
  const bundles = new Set(
    contents.filter(({ path }) => /\/index\.[^/]*$/.test(path)).map(({ steps }) => steps.join('/')),
  );
  return contents.filter(({ steps }) => !steps.some((_, at) => at > 0 && bundles.has(steps.slice(0, at).join('/'))));
}

export function keyOf({ language, steps }: Pick<Content, 'language' | 'steps'>): string {
  return [language, ...steps].join('/').toLowerCase();
}

function isTrue(value: unknown): boolean {
  return value === true || value === 'true';
}

/** Hands values down from the config and from each section to the pages below, and tells which are then published. */
export class Publisher {
  private readonly config: Data;
  private readonly lists: ReadonlyMap<string, Content>;
  private readonly globs = new Map<string, (text: string) => boolean>();

  constructor(config: Data, contents: readonly Content[]) {
    this.config = config;
    this.lists = new Map(contents.filter(({ kind }) => kind !== 'page').map((each) => [keyOf(each), each]));
  }

  /** The page with the values that it inherits, or undefined if Hugo does not write it. */
  published(content: Content): Content | undefined {
    const front = this.frontOf(content);
    const { render = true } = lowerKeys(front.build ?? front._build);
    const isRendered = !isTrue(front.headless) && (render === true || render === 'always');
    // Some versions of Hugo drop all that lies in a section which is held back.
    const sections = this.listsAbove(content).filter(({ kind }) => kind === 'section');
    const isHeld = [front, ...sections.map((each) => this.frontOf(each))].some((each) => this.isHeldBack(each));
    return isRendered && !isHeld ? { ...content, front } : undefined;
  }

  private isHeldBack(front: Data): boolean {
    const { builddrafts, buildfuture, buildexpired } = this.config;
    const expiry = front.expirydate ?? front.unpublishdate;
    return (
      (isTrue(front.draft) && !isTrue(builddrafts)) ||
      (isFuture(front.publishdate ?? front.pubdate ?? front.published ?? front.date) === true &&
        !isTrue(buildfuture)) ||
      (isFuture(expiry) === false && !isTrue(buildexpired))
    );
  }

  /** The nearest comes last. A list page is among its own. */
  private listsAbove({ language, steps }: Content): Content[] {
    return [[], ...steps.map((_, at) => steps.slice(0, at + 1))].flatMap(
      (start) => this.lists.get(keyOf({ language, steps: start })) ?? [],
    );
  }

  private frontOf(content: Content): Data {
    const own = lowerKeys(lowerKeys(this.config.languages)[content.language]);
    const givers = [this.config, own, ...this.listsAbove(content).map(({ front }) => front)];
    // Among the entries of one cascade, the first that fits wins.
    const entries = givers.flatMap(({ cascade }) => listOf(cascade).map(lowerKeys).reverse());
    const fitting = entries.filter((each) => this.isTarget(lowerKeys(each.target ?? each._target), content));
    return Object.assign({}, ...fitting, content.front);
  }

  private isTarget(target: Data, { path, steps, kind, language }: Content): boolean {
    const fits = (option: unknown, ...texts: string[]): boolean => {
      const glob = stringOf(option)?.toLowerCase();
      if (!glob || glob.length > GLOB_LENGTH_LIMIT) return true;
      // Hugo lets two stars cross folders even within a name, which is how Bash reads any star.
      const options = { dot: true, strictSlashes: true, bash: /[^/]\*\*|\*\*[^/,}]/.test(glob) };
      return texts.some((text) => entry(this.globs, glob, () => picomatch(glob, options))(text.toLowerCase()));
    };
    return (
      fits(target.path, `/${steps.join('/')}`, ...(kind === 'page' ? [`/${path}`] : [])) &&
      fits(target.kind, kind) &&
      fits(target.lang, language) &&
      fits(target.environment, 'production')
    );
  }
}
