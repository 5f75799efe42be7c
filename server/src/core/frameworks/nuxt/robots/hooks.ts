import { joinUri, parentUri } from '../../../../base/uris.ts';
import { modulesIn } from '../../../code/imports.ts';
import type { Text } from '../../../code/text.ts';
import { textOf } from '../../../code/values.ts';
import type { Build } from '../../../generators/build.ts';
import { itemsOf, optionAt, unknownLines } from '../../../generators/options.ts';
import type { NuxtConfig } from '../config.ts';

/**
 * The config, a local module or a server plugin can change any part of the file through a hook, in any layer.
 * https://nuxtseo.com/docs/robots/nitro-api/nitro-hooks
 */
export function hookLines({ options, files }: NuxtConfig, build: Build): Text[] {
  // A path from the config must not lead out of the application.
  const listed = itemsOf(optionAt(options, 'nitro.plugins'))
    .map((path) => textOf(path).value.replace(/^[~@.]*\//, ''))
    .filter((path) => !path.includes('..'))
    .flatMap((path) => build.codeAt(path) ?? build.codeAt(`server/${path}`) ?? []);
  const loaded = files.flatMap(({ uri }) =>
    ['modules', 'server/plugins'].flatMap((folder) => modulesIn(joinUri(parentUri(uri), folder), build.run.snapshot)),
  );
  return [...new Set([...files, ...loaded, ...listed])].flatMap((file) => {
    const hook = /(?<=['"`])(?:robots:(?:config|robots-txt)|site-config:(?:init|resolve))/.exec(file.text);
    return hook ? unknownLines(`${hook[0]} hook`, { file, start: hook.index, end: hook.index + hook[0].length }) : [];
  });
}
