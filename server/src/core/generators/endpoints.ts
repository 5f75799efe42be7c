// Routes whose own code returns the text.
import { asGiven, response } from '../code/globals.ts';
import { Text } from '../code/text.ts';
import { Dict, Thrown, Unknown, type Value } from '../code/values.ts';
import type { Build } from './build.ts';
import { type Generator, NoFile } from './generator.ts';
import { optionAt } from './options.ts';

export const PRECEDENCE_UNKNOWN = 'Only one of them is served.';

/** `prepare` sets up what the framework provides, and returns the handler's argument. */
export function endpoint(name: string, handlers: readonly string[], prepare: (build: Build) => Value): Generator {
  return {
    name,
    handlers,
    write(build) {
      build.provide({ NextResponse: response });
      const argument = prepare(build);
      const handler = handlers.map((each) => build.exports.get(each)).find((each) => each !== undefined);
      if (!handler) throw new NoFile(`${name} needs an export called ${handlers[0]} in this file`, undefined);
      const result = build.run.call(handler, argument);
      const status = result instanceof Dict ? result.get('status') : undefined;
      if (typeof status === 'number' && status !== 200) throw new Thrown(`It answers with status ${status}`);
      // Astro up to version 2 accepted a plain object with a `body`.
      const body = result instanceof Dict ? result.get('body') : result;
      return body instanceof Text || body instanceof Unknown ? body : new Unknown('response', build.run.place);
    },
  };
}

export const sveltekit = endpoint('SvelteKit', ['GET'], (build) => {
  const { run } = build;
  const [variables, environment] = [run.variables(), Dict.partly('environment')];
  environment.properties.set('dev', { read: () => optionAt(run.provided.get('import.meta'), 'env.DEV') });
  build.provide({ text: response, 'import $app/environment': environment });
  for (const access of ['public', 'private'])
    build.provide({
      [`import $env/static/${access}`]: variables,
      [`import $env/dynamic/${access}`]: new Dict({ env: variables }),
    });
  build.competesWith(['static/robots.txt'], PRECEDENCE_UNKNOWN);
  build.expectNoBase('svelte.config', 'kit.paths.base');
  return Dict.partly('context');
});

export const remix = endpoint('React Router', ['loader'], (build) => {
  build.competesWith(['public/robots.txt'], PRECEDENCE_UNKNOWN);
  build.expectNoBase('react-router.config', 'basename');
  return Dict.partly('context');
});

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

export const nuxtRoute = endpoint('Nuxt', ['default'], (build) => {
  build.provide({
    defineEventHandler: asGiven,
    defineCachedEventHandler: asGiven,
    cachedEventHandler: asGiven,
    eventHandler: asGiven,
    send: (_event, text) => text,
    useRuntimeConfig: () =>
      withOverrides(optionAt(build.config('nuxt.config'), 'runtimeConfig') ?? new Dict(), 'NUXT', build),
  });
  build.competesWith(['public/robots.txt'], PRECEDENCE_UNKNOWN);
  build.expectNoBase('nuxt.config', 'app.baseURL');
  return Dict.partly('context');
});
