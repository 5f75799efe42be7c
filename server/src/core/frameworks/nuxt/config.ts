// https://nuxt.com/docs/getting-started/configuration#environment-overrides, and /docs/getting-started/layers

import { joinUri, parentUri } from '../../../base/uris.ts';
import { configIn, type Opener } from '../../code/config.ts';
import { findModule } from '../../code/imports.ts';
import type { Modules } from '../../code/modules.ts';
import type { SourceFile } from '../../code/parse.ts';
import type { Run } from '../../code/run.ts';
import { Text } from '../../code/text.ts';
import { Dict, List, propertyOf, textOf, Unknown, type Value } from '../../code/values.ts';
import type { Build } from '../../generators/build.ts';
import { givenItems, itemsOf } from '../../generators/options.ts';
import type { Fact } from '../../project/fact.ts';
import type { Version } from '../../project/versions.ts';
import type { App } from '../../routes/route-reader.ts';
import { merged, type Order } from './merge.ts';

/** A Nuxt config as a build sees it. */
export interface NuxtConfig {
  readonly options: Value;
  /** The config file of the application, and then that of each layer in the repository. */
  readonly files: readonly SourceFile[];
  /** The layers that come from a registry or another repository. */
  readonly unread: readonly Unknown[];
}

/** Only keys that are written out count, so that spreading an unknown object leaves the later options known. */
function written(config: Value, name: string): Value {
  return config instanceof Dict && config.properties.has(name) ? config.get(name) : undefined;
}

/** Applies `$production`, or `$env.production`, and likewise for any other stage. */
function forStage(config: Value, run: Run, order: Order): Value {
  const env = written(config, '$env');
  const [own = [], named = []] = [config, env].map((each) => (each instanceof Dict ? [...each.properties.keys()] : []));
  const stages = [...own.flatMap((key) => /^\$(?!env$|meta$|schema$)(.+)/.exec(key)?.[1] ?? []), ...named];
  const stage = stages.find((name) => run.isTrue(run.equals(run.variable('NODE_ENV'), Text.of(name))));
  if (stage === undefined) return env instanceof Unknown ? env : config;
  const overrides = new Dict().spread(written(config, `$${stage}`)).spread(propertyOf(env, stage));
  return merged(overrides, config, order);
}

/** A layer that is not read may add modules and route rules. It is trusted not to move the application or its folders. */
function additionsOf(layer: Unknown): Dict {
  return new Dict({ modules: new List([layer], true), routeRules: new Dict().spread(layer) });
}

function configOf(entry: SourceFile, run: Run, modules: Modules, order: Order): NuxtConfig {
  const [configs, files, unread]: [Value[], SourceFile[], Unknown[]] = [[], [], []];
  const layerAt = (source: Text, from: SourceFile): SourceFile | undefined => {
    const [, path] = /^(?:~~?|@@?)\/(.*)/.exec(source.value) ?? [];
    const specifier = (path ?? source.value).replace(/\/$/, '');
    const places = [`./${specifier}/nuxt.config`, specifier, `${specifier}/nuxt.config`];
    return places.map((place) => modules.fileOf(place, path ? entry : from)).find(Boolean);
  };
  const add = (file: SourceFile, local: readonly SourceFile[] = []): void => {
    if (files.some(({ uri }) => uri === file.uri)) return;
    const config = forStage(configIn(modules.exportsOf(file), run), run, order);
    files.push(file);
    configs.push(config);
    for (const layer of local) add(layer);
    for (const item of ['theme', 'extends'].flatMap((name) => givenItems(written(config, name)))) {
      const source = textOf(item instanceof Dict ? item.get('source') : itemsOf(item)[0]);
      const layer = source.isKnown ? layerAt(source, file) : undefined;
      if (layer) add(layer);
      else unread.push(new Unknown(`layer ${source.isKnown ? source.value : 'in extends'}`, source.origin));
    }
  };
  const folder = joinUri(parentUri(entry.uri), 'layers');
  const names = run.snapshot.namesIn(folder).toSorted((a, b) => b.localeCompare(a));
  add(
    entry,
    names.flatMap((name) => findModule(joinUri(folder, `${name}/nuxt.config`), run.snapshot) ?? []),
  );
  const options = [...configs, ...unread.map(additionsOf)].reduce((strong, weak) => merged(strong, weak, order));
  return { options, files, unread };
}

function orderIn(nuxt: Version): Order {
  return nuxt.isBefore('4.0.0') ? 'strong first' : 'weak first';
}

export function nuxtConfigOf(file: SourceFile, build: Build): NuxtConfig {
  return configOf(file, build.run, build.modules, orderIn(build.version('nuxt')));
}

/** The config file of each layer in the repository. */
export function layersOf(file: SourceFile, run: Run, modules: Modules): SourceFile[] {
  return configOf(file, run, modules, 'weak first').files.slice(1);
}

/** An application keeps one evaluation for each opener, so they are made only once. */
const OPENERS: Readonly<Record<Order, (file: SourceFile) => Opener>> = {
  'strong first': (file) => (run, modules) => configOf(file, run, modules, 'strong first').options,
  'weak first': (file) => (run, modules) => configOf(file, run, modules, 'weak first').options,
};

/** Reads an option such as `app.baseURL`, after the layers and the overrides for production are merged in. */
export async function nuxtOption(app: App, name: string): Promise<Fact<unknown>> {
  return app.option('nuxt.config', name, OPENERS[orderIn(await app.version('nuxt'))]);
}
