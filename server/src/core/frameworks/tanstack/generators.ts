// https://tanstack.com/start/latest/docs/framework/react/guide/server-routes

import { call, resultOf } from '../../code/calls.ts';
import { asGiven } from '../../code/globals.ts';
import type { Run } from '../../code/run.ts';
import { type Callable, Dict, propertyOf, type Value } from '../../code/values.ts';
import { type Build, fromCode } from '../../generators/build.ts';
import { bodyOf } from '../../generators/endpoints.ts';
import { type Generator, NoFile } from '../../generators/generator.ts';
import { givenItems, keyOf } from '../../generators/options.ts';

const PACKAGES = ['@tanstack/react-start', '@tanstack/solid-start', '@tanstack/start'];
/** The export of the current form comes last, because a file of an older form may have a `Route` for its page too. */
const EXPORTS = ['APIRoute', 'ServerRoute', 'Route'];

/** The `api` of `methods((api) => ({ GET: api.handler(answer) }))`. It makes a handler of the current form. */
function methodBuilder(middleware?: Value): Dict {
  return new Dict({
    middleware: (list) => methodBuilder(list),
    handler: (handler) => new Dict({ handler, middleware }),
  });
}

/** The result of `createServerFileRoute()`. It makes a route of the current form. */
function routeBuilder(run: Run, middleware?: Value, handlers?: Value): Dict {
  return new Dict({
    server: new Dict({ middleware, handlers }),
    middleware: (list) => routeBuilder(run, list, handlers),
    methods: (given) =>
      routeBuilder(run, middleware, typeof given === 'function' ? call(run, given, methodBuilder()) : given),
  });
}

/** The path may be left out, in which case the first call gets the options. */
function factory(make: Callable): Callable {
  return (first) => (first instanceof Dict ? make(first) : make);
}

function provideFactories(build: Build): void {
  build.provide({
    createFileRoute: factory(asGiven),
    createServerFileRoute: () => routeBuilder(build.run),
    createAPIFileRoute: factory((handlers) => new Dict({ server: new Dict({ handlers }) })),
  });
}

/** Returns the `server` option of the file's route. */
function serverOf(build: Build): Value {
  const name = EXPORTS.find((each) => build.exports.properties.has(each)) ?? 'Route';
  const route = build.exports.get(name);
  const server = propertyOf(route, 'server');
  const start = PACKAGES.find((each) => build.version(each).isStated);
  if (name === 'Route' && server instanceof Dict && start && build.isBefore(start, '1.132.0'))
    throw new NoFile('TanStack Start reads "server" only since version 1.132', keyOf(route, 'server'));
  return server;
}

export const route: Generator = fromCode({
  name: 'TanStack Start',
  tested: Object.fromEntries(PACKAGES.map((name) => [name, '1'])),
  handlers: EXPORTS,
  write(build) {
    const { run } = build;
    provideFactories(build);
    const server = serverOf(build);
    const given = propertyOf(server, 'handlers');
    const handlers = typeof given === 'function' ? call(run, given, new Dict({ createHandlers: asGiven })) : given;
    const method = propertyOf(handlers, 'GET') ?? propertyOf(handlers, 'ANY');
    const handler = method instanceof Dict ? method.get('handler') : method;
    if (!handler)
      throw new NoFile(
        'TanStack Start needs a GET handler in the route that this file exports',
        keyOf(server, 'handlers'),
      );
    const guarded = [server, method].find(
      (each) => each instanceof Dict && givenItems(each.get('middleware')).length > 0,
    );
    if (guarded) {
      const message =
        'The middleware of this route is not read, and it may give another answer than the handler. Check the address of your dev server too.';
      build.remark('unknown-output', keyOf(guarded, 'middleware'), message);
    }
    return bodyOf(resultOf(run, handler, Dict.partly('context')), run);
  },
});
