import { asGiven } from '../../code/globals.ts';
import { Dict, Unknown, type Value } from '../../code/values.ts';
import type { Build } from '../../generators/build.ts';
import { endpoint } from '../../generators/endpoints.ts';
import { optionAt } from '../../generators/options.ts';
import { nuxtConfigOf } from './config.ts';

export { robotsModule } from './robots/module.ts';

/** A variable such as NUXT_PUBLIC_SITE_URL replaces `public.siteUrl` when the server starts. */
function withOverrides(config: Value, prefix: string, build: Build): Value {
  if (!(config instanceof Dict)) {
    const override = build.run.variable(prefix);
    if (override instanceof Unknown) return config instanceof Unknown ? config : override;
    return override ?? config;
  }
  const others = (name: string): Value => {
    const variable = `${prefix}_${name.replace(/(?<=[a-z\d])[A-Z]/g, '_$&').toUpperCase()}`;
    // A Nuxt module may add options that the config file does not have.
    return config.properties.has(name)
      ? withOverrides(config.get(name), variable, build)
      : new Unknown(name, build.run.place);
  };
  return Object.assign(new Dict(), { others });
}

export const route = endpoint({ name: 'Nuxt', tested: { nuxt: '3 - 4' } }, ['default'], (build) => {
  build.provide({
    defineEventHandler: asGiven,
    defineCachedEventHandler: asGiven,
    cachedEventHandler: asGiven,
    eventHandler: asGiven,
    send: (_event, text) => text,
    useRuntimeConfig: () => {
      const file = build.codeAt('nuxt.config');
      const config = file && nuxtConfigOf(file, build).options;
      return withOverrides(optionAt(config, 'runtimeConfig') ?? new Dict(), 'NUXT', build);
    },
  });
  return Dict.partly('context');
});
