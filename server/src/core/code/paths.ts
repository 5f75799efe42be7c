// The parts of Node with which a config names its folders, as in `path.resolve(__dirname, 'client')`.

import { URI, Utils } from 'vscode-uri';
import { urlValue } from './globals.ts';
import type { Run } from './run.ts';
import { Text } from './text.ts';
import { type Callable, Dict, textOf, unknownIn } from './values.ts';

/** `change` gets the arguments as strings, if they are all known. */
function onPaths(change: (...paths: string[]) => string): Callable {
  return (...values) => {
    const texts = values.map((value) => textOf(value));
    return unknownIn(...texts) ?? Text.of(change(...texts.map(({ value }) => value)), texts.at(-1)?.origin);
  };
}

/** `root` is the folder in which the build runs. Paths are those of URIs, so they have forward slashes on any system. */
export function providePaths(run: Run, root: string): void {
  const home = URI.parse(root);
  const here = (): URI => URI.parse(run.place?.file.uri ?? root);
  const path = Dict.partly('path', {
    resolve: onPaths((...paths) => Utils.resolvePath(home, ...paths).path),
    join: onPaths((...paths) => paths.filter(Boolean).join('/')),
    dirname: onPaths((file = '') => Utils.dirname(Utils.resolvePath(home, file)).path),
  });
  const url = Dict.partly('url', {
    fileURLToPath: onPaths((address = '') => URI.parse(address).path),
    URL: (address, base) => urlValue(address, base),
  });
  for (const [name, exports] of Object.entries({ path, url })) {
    exports.set('default', exports);
    for (const prefix of ['', 'node:']) run.provided.set(`import ${prefix}${name}`, exports);
  }
  const folder = (): Text => Text.of(Utils.dirname(here()).path, run.place);
  const meta = Dict.partly('import.meta');
  meta.offer('dirname', folder);
  meta.offer('url', () => Text.of(URI.file(here().path).toString(), run.place));
  run.provided.set('import.meta', meta);
  run.provided.offer('__dirname', folder);
  run.process.set('cwd', () => Text.of(home.path, run.place));
}
