// https://www.11ty.dev/docs/data-cascade/

import { entry } from '../../../base/collections.ts';
import { configIn, type Opener } from '../../code/config.ts';
import type { SourceFile } from '../../code/parse.ts';
import { Dict, propertyOf, Unknown, type Value } from '../../code/values.ts';
import { type Data, dataIn, frontMatter, recordOf, stringOf } from '../../project/data.ts';
import { ABSENT, asFarAsKnown, type Fact, UnknownPart, unknownFact } from '../../project/fact.ts';
import type { TreeFile } from '../../project/tree.ts';
import type { App } from '../../routes/route-reader.ts';
import type { PageSettings } from './settings.ts';

const SCRIPT = /\.[cm]?js$/;
const MOST_LAYOUTS = 8;
const KEYS = ['permalink', 'pagination', 'layout', 'draft', 'published'];
const UNREAD: Data = { permalink: new UnknownPart('its data cannot be read') };

/** Eleventy calls a function with each page's data, which is not known here. */
function uncalled(value: Value): Value {
  return typeof value === 'function' ? new Unknown('a function') : value;
}

function dataExportedBy(file: SourceFile): Opener {
  return (run, modules) => {
    const exports = modules.exportsOf(file);
    const isTemplate = /\.11ty\.\w+$/.test(file.uri);
    const own = isTemplate ? (exports.get('data') ?? propertyOf(exports.get('default'), 'data')) : undefined;
    const data = configIn(isTemplate ? new Dict({ default: own }) : exports, run);
    const picked = (from: Value, keys: readonly string[]): Dict =>
      new Dict(Object.fromEntries(keys.map((key) => [key, uncalled(propertyOf(from, key))])));
    const all = picked(data, KEYS);
    all.set('eleventyComputed', picked(propertyOf(data, 'eleventyComputed'), ['permalink']));
    return all;
  };
}

function frontMatterOf(text: string, file: TreeFile): Fact<Data> {
  const language = /^---(\w*)/.exec(text)?.[1];
  if (language === undefined) return ABSENT;
  // JSON is a part of YAML.
  return /^(?:json|ya?ml|)$/.test(language)
    ? frontMatter(text.replace(/^---\w*/, '---'), file)
    : unknownFact('the front matter is code');
}

/** Later layers win. A computed permalink wins over a plain one, whichever layer it is in. */
function merged(layers: readonly Data[]): Data {
  const entries = layers.flatMap((layer) => Object.entries(layer)).filter(([, value]) => value !== undefined);
  const computed = layers
    .map((layer) => recordOf(layer.eleventyComputed).permalink)
    .findLast((each) => each !== undefined);
  return { ...Object.fromEntries(entries), eleventyComputed: { permalink: computed } };
}

/** Works out the data of templates, as far as it decides their addresses. */
export class Cascade {
  private readonly app: App;
  private readonly settings: PageSettings;
  private readonly read = new Map<string, Promise<Data>>();
  private readonly folders = new Map<string, Promise<Map<string, TreeFile>>>();
  private global: Promise<Data> | undefined;

  constructor(app: App, settings: PageSettings) {
    this.app = app;
    this.settings = settings;
  }

  /** `folders` leads from the input folder down to the template's own, and `name` has no extension. */
  async of(file: TreeFile, folders: readonly string[], name: string): Promise<Data> {
    const layers: Data[] = [];
    for (const folder of folders) layers.push(await this.beside(folder, folder.slice(folder.lastIndexOf('/') + 1)));
    const own = merged([...layers, await this.beside(folders.at(-1) ?? '', name), await this.dataOf(file)]);
    this.global ??= this.globalData();
    const global = await this.global;
    return merged([global, ...(await this.layouts(own.layout ?? global.layout)), own]);
  }

  private filesIn(folder: string): Promise<Map<string, TreeFile>> {
    const list = async (): Promise<Map<string, TreeFile>> =>
      new Map((await this.app.tree.filesIn(folder, /./)).map((file) => [file.path, file]));
    return entry(this.folders, folder, list);
  }

  private dataOf(file: TreeFile): Promise<Data> {
    return entry(this.read, file.uri, async () => {
      if (SCRIPT.test(file.path)) {
        const found = (await this.app.evaluate(file.uri, dataExportedBy))?.option();
        const data = found && asFarAsKnown(found);
        return data === undefined || data instanceof UnknownPart ? UNREAD : recordOf(data);
      }
      const text = await this.app.tree.text(file.uri);
      const found = /\.(?:json|ya?ml)$/.test(file.path) ? dataIn(text, file) : frontMatterOf(text, file);
      return found.state === 'unknown' ? UNREAD : (asFarAsKnown(found) ?? {});
    });
  }

  /** The data files for a template or a folder of this name. */
  private async beside(folder: string, name: string): Promise<Data> {
    const all = await this.filesIn(folder);
    const endings = ['json', ...['yaml', 'yml', 'json', 'mjs', 'cjs', 'js'].map((ending) => `11tydata.${ending}`)];
    const files = endings.flatMap((ending) => all.get(`${name}.${ending}`) ?? []);
    return merged(await Promise.all(files.map((file) => this.dataOf(file))));
  }

  /** The outermost layout comes first. */
  private async layouts(first: unknown): Promise<Data[]> {
    const chain: Data[] = [];
    for (let name = stringOf(first); name && chain.length < MOST_LAYOUTS; name = stringOf(chain[0]?.layout)) {
      const [, folder = '', stem = ''] = /^(.*\/)?(.*)$/s.exec(name) ?? [];
      const files = [...(await this.filesIn(`${this.settings.layouts}/${folder}`)).values()];
      const file = files.find(({ path }) => path === stem || path.startsWith(`${stem}.`));
      // A layout that is written as a class cannot be read, and hardly ever sets a permalink.
      chain.unshift(file && !SCRIPT.test(file.path) ? await this.dataOf(file) : {});
    }
    return chain;
  }

  private async globalData(): Promise<Data> {
    const { app, settings } = this;
    const files = await app.tree.filesIn(settings.data, /^(?:permalink|eleventyComputed)\./);
    const isComputed = (name: string): boolean => /^eleventyComputed(?:\.permalink)?$/.test(name);
    const computed = await app.tree.read(files, (text, { path }) => path.startsWith('e') && /\bpermalink\b/.test(text));
    if (computed.includes(true) || settings.globalNames.some(isComputed)) return { eleventyComputed: UNREAD };
    return settings.globalNames.includes('permalink') || files.some(({ path }) => path.startsWith('p')) ? UNREAD : {};
  }
}
