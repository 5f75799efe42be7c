// https://www.11ty.dev/docs/config/

import { call } from '../../code/calls.ts';
import { configIn, type Opener } from '../../code/config.ts';
import { changeList } from '../../code/lists.ts';
import type { SourceFile } from '../../code/parse.ts';
import { type Callable, Dict, List, Unknown } from '../../code/values.ts';
import { listOf, stringsOf } from '../../project/data.ts';
import { type Fact, relyOn } from '../../project/fact.ts';
import { type App, folderIn } from '../../routes/route-reader.ts';

const RECORDED = [
  'addPassthroughCopy',
  'setInputDirectory',
  'setTemplateFormats',
  'addTemplateFormats',
  'setIncludesDirectory',
  'setLayoutsDirectory',
  'setDataDirectory',
  'addGlobalData',
  'addPreprocessor',
];
const USUAL_FORMATS = ['html', 'liquid', 'md', 'njk', '11ty.js', '11ty.cjs', '11ty.mjs'];

/** Gives `{ options, calls }`. `calls.NAME` lists the first argument of each call to that method of the config object. */
function withCalls(file: SourceFile): Opener {
  return (run, modules) => {
    const calls = new Dict();
    const recorder = (name: string): Callable => {
      const list = new List([]);
      const record: Callable = (first) => void changeList(list, [], run, () => list.items.push(first));
      calls.set(name, list);
      return Object.assign(record, { uses: [list] });
    };
    const harmless = (name: string): Unknown => Object.assign(new Unknown(name, run.place), { spares: 'all' as const });
    const api = new Dict(Object.fromEntries(RECORDED.map((name) => [name, recorder(name)])));
    api.set('ignores', Object.assign(new Dict({ add: recorder('ignores') }), { others: harmless }));
    // A plugin from a package is taken to copy no file of the project. The project's own plugins are followed.
    api.set('addPlugin', (plugin, options) => void (typeof plugin === 'function' && call(run, plugin, api, options)));
    api.others = harmless;
    const exports = modules.exportsOf(file);
    const returned = configIn(exports, run, api);
    return new Dict({ calls, options: new Dict().spread(exports.get('config')).spread(returned) });
  };
}

export interface EleventyConfig {
  /** Undefined if the project has no config file. */
  readonly file: SourceFile | undefined;
  /** The folder with the templates, as a path in the application. */
  readonly input: string;
  /** The file endings that Eleventy takes from the input folder. It copies those that are no template language. */
  readonly formats: readonly string[];
  /** Reads `options.NAME` or `calls.NAME`. */
  option(name: string): Promise<Fact<unknown>>;
}

/** The command line in package.json wins over the config file. */
export async function eleventyConfig(app: App): Promise<EleventyConfig> {
  const manifest = (await app.fileAt('package.json'))?.text ?? '';
  const flag = (name: string): string | undefined =>
    new RegExp(String.raw`eleventy[^"&]* --${name}[= ]'?([\w./,-]+)`).exec(manifest)?.[1];
  const [usual] = await app.tree.filesIn('', /^(?:\.eleventy|eleventy\.config)\.[cm]?[jt]s$/);
  const path = folderIn(app, flag('config') ?? usual?.path ?? 'eleventy.config.js');
  const option = (name: string): Promise<Fact<unknown>> => app.option(path, name, withCalls);
  const given = async (name: string): Promise<readonly unknown[]> => listOf(relyOn(await option(name)));
  const input =
    flag('input') ?? (await given('options.dir.input'))[0] ?? (await given('calls.setInputDirectory')).at(-1);
  const chosen =
    flag('formats') ??
    relyOn(await option('options.templateFormats')) ??
    (await given('calls.setTemplateFormats')).at(-1);
  const formats = [chosen ?? USUAL_FORMATS, ...(await given('calls.addTemplateFormats'))].flatMap(stringsOf);
  return {
    file: path.startsWith('..') ? undefined : await app.fileAt(path),
    input: folderIn(app, input),
    formats: formats.flatMap((each) => each.split(',')).map((each) => each.trim()),
    option,
  };
}
