// Routes whose own code returns the text.

import { resultOf } from '../code/calls.ts';
import { response } from '../code/globals.ts';
import type { Run } from '../code/run.ts';
import { Text } from '../code/text.ts';
import { Dict, textOf, Unknown, type Value } from '../code/values.ts';
import { type Build, fromCode } from './build.ts';
import { type Generator, NoFile } from './generator.ts';

/** Throws unless a route's status is one whose body crawlers read. RFC 9309, section 2.3.1, says what the others mean. */
export function requireSuccess(status: Value, run: Run): void {
  if (status === undefined || status instanceof Unknown || (typeof status === 'number' && status < 300)) return;
  const isMissingFile = typeof status === 'number' && status >= 400 && status < 500 && status !== 429;
  throw new NoFile(
    `the route answers with status ${textOf(status).value}`,
    run.place,
    isMissingFile ? 'not found' : 'mistake',
  );
}

/** The text of what a handler returns, which is a Response or the text itself. */
export function bodyOf(result: Value, run: Run): Value {
  const status = result instanceof Dict ? result.get('status') : undefined;
  requireSuccess(status, run);
  if (status instanceof Unknown) return status;
  // Astro up to version 2 accepted a plain object with a `body`.
  const body = result instanceof Dict ? result.get('body') : result;
  return body instanceof Text || body instanceof Unknown ? body : new Unknown('response', run.place);
}

/** `prepare` sets up what the framework provides, and returns the handler's argument. */
export function endpoint(
  { name, tested }: Pick<Generator, 'name' | 'tested'>,
  handlers: readonly string[],
  prepare: (build: Build) => Value,
): Generator {
  return fromCode({
    name,
    tested,
    handlers,
    write(build) {
      build.provide({ NextResponse: response });
      const argument = prepare(build);
      const handler = handlers.map((each) => build.exports.get(each)).find((each) => each !== undefined);
      if (!handler) throw new NoFile(`${name} needs an export called ${handlers[0]} in this file`, undefined);
      return bodyOf(resultOf(build.run, handler, argument), build.run);
    },
  });
}
