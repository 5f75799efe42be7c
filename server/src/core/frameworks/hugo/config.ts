// https://gohugo.io/configuration/introduction/

import { type Data, dataIn, recordOf } from '../../project/data.ts';
import { relyOn } from '../../project/fact.ts';
import type { TreeFile } from '../../project/tree.ts';
import type { App } from '../../routes/route-reader.ts';

/** Hugo's keys are case-insensitive. */
export function lowerKeys(value: unknown): Data {
  return Object.fromEntries(Object.entries(recordOf(value)).map(([key, each]) => [key.toLowerCase(), each]));
}

/** The config files of a production build. A later one overrides an earlier one. */
export async function configFiles({ tree }: App): Promise<TreeFile[]> {
  const data = /^\w+\.(?:toml|ya?ml|json)$/;
  const atTop = await tree.filesIn('', /^(?:config|hugo)\.(?:toml|ya?ml|json)$/);
  return [
    // Hugo reads only one file at the top, and prefers the name `hugo`.
    ...[atTop.find(({ path }) => path.startsWith('hugo')) ?? atTop[0] ?? []].flat(),
    ...(await tree.filesIn('config/_default', data)),
    ...(await tree.filesIn('config/production', data)),
  ];
}

/** Tables are merged key by key, and any other value is replaced. */
function merged(base: Data, over: Data): Data {
  const isTable = (value: unknown): boolean => recordOf(value) === value;
  const entries = Object.entries(over).map(([key, value]) => [
    key,
    isTable(value) && isTable(base[key]) ? merged(recordOf(base[key]), recordOf(value)) : value,
  ]);
  return { ...base, ...Object.fromEntries(entries) };
}

/** A file in the config folder, such as `languages.toml`, contains the value of the key that it is named after. */
export async function configOf(app: App): Promise<Data> {
  let config: Data = {};
  for (const file of await configFiles(app)) {
    const [key, values] = [file.path.replace(/\..*/, ''), relyOn(dataIn((await app.file(file.uri))?.text ?? '', file))];
    config = merged(config, lowerKeys(key === 'hugo' || key === 'config' ? values : { [key]: values }));
  }
  return config;
}
