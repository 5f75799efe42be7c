// The parts of an Eleventy config that decide which templates become pages. https://www.11ty.dev/docs/ignores/

import { call } from '../../code/calls.ts';
import { configIn, type Opener } from '../../code/config.ts';
import { changeList } from '../../code/lists.ts';
import type { SourceFile } from '../../code/parse.ts';
import { type Callable, Dict, List, Unknown } from '../../code/values.ts';
import { listOf, stringOf, stringsOf } from '../../project/data.ts';
import { asFarAsKnown, relyOn } from '../../project/fact.ts';
import { type App, folderIn } from '../../routes/route-reader.ts';
import type { EleventyConfig } from './config.ts';

const METHODS = ['setIncludesDirectory', 'setLayoutsDirectory', 'setDataDirectory', 'addGlobalData', 'addPreprocessor'];

/** Gives the first argument of each call to one of the methods, and to `ignores.add`. */
function callsIn(file: SourceFile): Opener {
  return (run, modules) => {
    const calls = new Dict();
    const recorder = (name: string): Callable => {
      const list = new List([]);
      const record: Callable = (first) => void changeList(list, [], run, () => list.items.push(first));
      calls.set(name, list);
      return Object.assign(record, { uses: [list] });
    };
    const harmless = (name: string): Unknown => Object.assign(new Unknown(name, run.place), { spares: 'all' as const });
    const api = new Dict(Object.fromEntries(METHODS.map((name) => [name, recorder(name)])));
    api.set('ignores', Object.assign(new Dict({ add: recorder('ignores') }), { others: harmless }));
    api.set('addPlugin', (plugin, options) => void (typeof plugin === 'function' && call(run, plugin, api, options)));
    api.others = harmless;
    configIn(modules.exportsOf(file), run, api);
    return calls;
  };
}

/** All paths and globs are relative to the application. */
export interface PageSettings {
  readonly layouts: string;
  readonly includes: string;
  readonly data: string;
  readonly ignored: readonly string[];
  /** The names of the data that the config gives to every template. */
  readonly globalNames: readonly string[];
  readonly hasPreprocessor: boolean;
}

async function ignoredBy(app: App, folder: string): Promise<string[]> {
  const [file] = await app.tree.filesIn(folder, /^\.eleventyignore$/);
  const lines = (await app.tree.text(file?.uri)).split('\n').map((line) => line.trim());
  return lines.filter((line) => /^[^#!]/.test(line)).map((line) => folderIn(app, folder, `./${line}`));
}

export async function pageSettings(app: App, { file, input, option }: EleventyConfig): Promise<PageSettings> {
  const config = file && (await app.evaluate(file.uri, callsIn));
  const given = (name: string): readonly unknown[] => listOf(config && asFarAsKnown(config.option(name)));
  const folder = async (name: string, method: string, usual: string): Promise<string> => {
    const chosen = stringOf(relyOn(await option(`options.dir.${name}`)) ?? given(method).at(-1));
    return chosen === undefined ? usual : folderIn(app, input, chosen);
  };
  const includes = await folder('includes', 'setIncludesDirectory', folderIn(app, input, '_includes'));
  const output = folderIn(app, asFarAsKnown(await option('options.dir.output')) ?? '_site');
  return {
    includes,
    layouts: await folder('layouts', 'setLayoutsDirectory', includes),
    data: await folder('data', 'setDataDirectory', folderIn(app, input, '_data')),
    ignored: [output, ...stringsOf(given('ignores')), ...(await ignoredBy(app, '')), ...(await ignoredBy(app, input))],
    globalNames: stringsOf(given('addGlobalData')),
    hasPreprocessor: given('addPreprocessor').length > 0,
  };
}
