// The parts of an Eleventy config that decide which templates become pages. https://www.11ty.dev/docs/ignores/

import { listOf, recordOf, stringOf, stringsOf } from '../../project/data.ts';
import { asFarAsKnown, relyOn } from '../../project/fact.ts';
import { type App, folderIn } from '../../routes/route-reader.ts';
import type { EleventyConfig } from './config.ts';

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

export async function pageSettings(app: App, { input, option }: EleventyConfig): Promise<PageSettings> {
  const calls = recordOf(asFarAsKnown(await option('calls')));
  const given = (name: string): readonly unknown[] => listOf(calls[name]);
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
