import { joinUri } from '../../base/uris.ts';
import { asGiven } from './globals.ts';
import type { ProjectFolders } from './imports.ts';
import { findModule } from './imports.ts';
import { Modules } from './modules.ts';
import { OverBudget } from './over-budget.ts';
import { SyntaxFault } from './parse.ts';
import type { Environment } from './run.ts';
import { Run, Trace } from './run.ts';
import type { Snapshot } from './snapshot.ts';
import { Text } from './text.ts';
import type { Value } from './values.ts';
import { Dict, List, propertyOf, Thrown, Unknown } from './values.ts';

const DEPTH_LIMIT = 8;

/** A config may be an object, a function that returns one, or an object wrapped in calls to plugins. */
export function configIn(exports: Dict, run: Run): Value {
  let config = exports.properties.has('default') ? exports.get('default') : exports;
  while (config instanceof Unknown && config.arguments?.length) config = config.arguments[0];
  return typeof config === 'function' ? run.call(config, new Unknown('phase')) : config;
}

/** Converts a value to plain JSON-like data. Anything unknown becomes undefined. */
function dataOf(value: Value, run: Run, depth: number): unknown {
  run.spend();
  if (value instanceof Text) return value.isKnown ? value.value : undefined;
  if (depth > DEPTH_LIMIT) return undefined;
  if (value instanceof List) return value.items.map((item) => dataOf(item, run, depth + 1));
  if (!(value instanceof Dict)) return typeof value === 'boolean' || typeof value === 'number' ? value : undefined;
  if (value.text) return dataOf(value.text, run, depth);
  return Object.fromEntries([...value.properties].map(([name, { read }]) => [name, dataOf(read(), run, depth + 1)]));
}

export interface OptionRequest {
  /** The config file's path in the application, without its extension. */
  readonly file: string;
  /** The option's path, such as `app.baseURL`. If undefined, the whole config is read. */
  readonly option?: string;
  /** The exports of the framework's packages that the file may import, by package name. */
  readonly packages?: Readonly<Record<string, Dict>>;
}

/**
 * Reads one option of a config file as plain data. If the option is a function, its result is used. Each option is
 * evaluated in a separate run, so one that is hard to read does not affect the others. Returns undefined if the value
 * cannot be determined.
 */
export function readOption(
  { file, option, packages = {} }: OptionRequest,
  folders: ProjectFolders,
  snapshot: Snapshot,
  environment: Environment,
): Promise<unknown> {
  return snapshot.complete(() => {
    const source = findModule(joinUri(folders.root, file), snapshot);
    if (!source) return undefined;
    const run = new Run(snapshot, environment, new Trace(), []);
    for (const name of ['defineConfig', 'defineNuxtConfig']) run.provided.set(name, asGiven);
    for (const [name, exports] of Object.entries(packages)) run.provided.set(`import ${name}`, exports);
    try {
      const config = configIn(new Modules(run, folders).exportsOf(source), run);
      const value = (option?.split('.') ?? []).reduce(propertyOf, config);
      const data = dataOf(typeof value === 'function' ? run.call(value) : value, run, 0);
      return run.firstCondition ? undefined : data;
    } catch (error) {
      // Code that is nested too deeply overflows the stack.
      if ([Thrown, SyntaxFault, OverBudget, RangeError].some((kind) => error instanceof kind)) return undefined;
      throw error;
    }
  });
}
