import { propertyOf, textOf, Unknown, type Value } from '../../code/values.ts';
import { isGiven, itemsOf } from '../../generators/options.ts';
import { merged } from './merge.ts';

/** The modules of a config by name, each with the options that are written beside it. */
export type Listed = ReadonlyMap<string, Value>;

/** `isComplete` is false if the config may list more modules than can be read. */
export function modulesOf(config: Value): { modules: Listed; isComplete: boolean } {
  const entries = ['modules', 'buildModules'].flatMap((name) => itemsOf(propertyOf(config, name))).map(itemsOf);
  const modules = new Map<string, Value>();
  for (const [name, options] of entries) modules.set(textOf(name).value, modules.get(textOf(name).value) ?? options);
  return { modules, isComplete: !entries.some(([name]) => name instanceof Unknown && isGiven(name)) };
}

/** A module's options are those beside its name, over those below its key in the config. */
export function optionsOf(config: Value, key: string, inline: Value): Value {
  const given = propertyOf(config, key);
  return given === false ? false : merged(inline, given);
}
