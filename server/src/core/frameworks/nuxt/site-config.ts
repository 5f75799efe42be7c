// The settings that the Nuxt SEO modules share: https://nuxtseo.com/docs/site-config/guides/how-it-works

import type { Run } from '../../code/run.ts';
import { Text } from '../../code/text.ts';
import { isMissing, plain, Unknown, type Value } from '../../code/values.ts';
import { isGiven, optionAt } from '../../generators/options.ts';

/** A variable counts only if the user has given it, because few projects set one. */
function variable(name: string, run: Run): Value {
  return Object.hasOwn(run.environment.values, name) ? run.variable(name) : undefined;
}

function firstSet(values: readonly Value[]): Value {
  return values.find((value) => !isMissing(value) && plain(value) !== '');
}

function setting(name: 'url' | 'env' | 'indexable', config: Value, run: Run): Value {
  return firstSet([
    ...['NUXT_SITE_', 'NUXT_PUBLIC_SITE_'].map((prefix) => variable(prefix + name.toUpperCase(), run)),
    ...['runtimeConfig.public.site', 'runtimeConfig.site', 'site'].map((path) => optionAt(config, `${path}.${name}`)),
  ]);
}

/** `stated` is what a module sets, which outranks the config and the variables. */
export function isIndexable(config: Value, stated: Value, run: Run): boolean {
  const indexable = stated ?? setting('indexable', config, run);
  if (indexable === undefined)
    return run.isTrue(run.equals(setting('env', config, run) ?? run.variable('NODE_ENV'), Text.of('production')));
  const isText = indexable instanceof Text || (indexable instanceof Unknown && indexable.variable);
  return isText ? !run.isTrue(run.equals(indexable, Text.of('false'))) : run.isTrue(indexable);
}

/** Without an address in the project, it comes from the host or from the request. `stated` is as for `isIndexable`. */
export function siteUrl(config: Value, stated: readonly Value[], run: Run): Value {
  const url = firstSet([...stated, setting('url', config, run)]);
  if (!url || isGiven(optionAt(config, 'site.multiTenancy'))) return new Unknown('site.url');
  const lacksScheme = url instanceof Text && !url.pieces[0]?.hole && !/^(?:\w+:)?\/\//.test(url.value);
  return lacksScheme ? Text.join(['https://', url]) : url;
}
