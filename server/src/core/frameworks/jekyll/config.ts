import { nameOfUri } from '../../../base/uris.ts';
import { listOf, stringOf } from '../../project/data.ts';
// https://jekyllrb.com/docs/configuration/options/

import type { SourceFile } from '../../code/parse.ts';
import { matchesPattern, parsePattern } from '../../matching/pattern.ts';
import { type Data, dataIn, recordOf, stringsOf } from '../../project/data.ts';
import { relyOn } from '../../project/fact.ts';
import { type App, folderIn } from '../../routes/route-reader.ts';

const ALWAYS_EXCLUDED = [
  'Gemfile',
  'Gemfile.lock',
  'gemfiles',
  'vendor/bundle',
  'vendor/cache',
  'vendor/gems',
  'vendor/ruby',
];

/** The entries of `exclude` and `include` match the start of a path, and may contain `*` wildcards. */
function listedIn(option: readonly string[]): (path: string) => boolean {
  const patterns = option.map((each) => parsePattern(`/${each.replace(/^\.?\/|\/$/g, '')}`));
  return (path) => patterns.some((pattern) => matchesPattern(pattern, `/${path}`));
}

export interface JekyllConfig {
  readonly file: SourceFile | undefined;
  readonly config: Data;
  /** The folder with the site's files. */
  readonly source: string;
  /** Whether Jekyll passes over a file or a folder, given its path in `source`. */
  isSkipped(path: string): boolean;
}

export async function jekyllConfig(app: App): Promise<JekyllConfig> {
  const file = (await app.fileAt('_config.yml')) ?? (await app.fileAt('_config.yaml'));
  const config = (file && relyOn(dataIn(file.text, { uri: file.uri, path: nameOfUri(file.uri) }))) ?? {};
  const collections = ['posts', ...stringsOf(config.collections), ...Object.keys(recordOf(config.collections))].map(
    (name) => `_${name}`,
  );
  const [isExcluded, isIncluded] = [
    listedIn([...ALWAYS_EXCLUDED, ...stringsOf(config.exclude)]),
    listedIn(stringsOf(config.include)),
  ];
  const isSkipped = (path: string): boolean => {
    const name = path.slice(path.lastIndexOf('/') + 1);
    return !isIncluded(path) && (isExcluded(path) || (/^[_#~.]/.test(name) && !collections.includes(name)));
  };
  return { file, config, source: folderIn(app, config.source), isSkipped };
}

/** A file's front matter, with the defaults that the config gives to its path and type. */
export function withDefaults({ path, type, front }: { path: string; type: string; front: Data }, config: Data): Data {
  const fitting = listOf(config.defaults).filter((each) => {
    const scope = recordOf(recordOf(each).scope);
    return (scope.type ?? type) === type && listedIn([stringOf(scope.path) ?? ''])(path);
  });
  return Object.assign({}, ...fitting.map((each) => recordOf(recordOf(each).values)), front);
}
