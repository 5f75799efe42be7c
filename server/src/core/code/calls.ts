import { forget } from './forget.ts';
import type { Run } from './run.ts';
import { Promised, Thrown, Unknown, unknownOf, type Value } from './values.ts';

/**
 * In a config file, these calls are trusted to hand on the config that they are given: `withSentryConfig(config)`, and
 * the plugins of Next.js. Any other unknown function may change its arguments.
 */
const WRAPPER_NAME = /(?:^|\.)(?:with|define)[A-Z]\w*$/;
const WRAPPER_PACKAGE = /^@next\/|(?:^|\/)next-|^nextra$/;
const CONFIG_FILE = /[./-]config\.\w+$/;

interface Call {
  /** The value of `this`. */
  readonly owner?: Value;
  /** The function's name as the call spells it. */
  readonly name?: string;
  /** If true, the call is awaited at once, so that an async function's steps come before all that follows. */
  readonly isAwaited?: boolean;
}

function callUnknown(callee: Unknown, values: Value[], name: string, run: Run): Unknown {
  const result = unknownOf([...callee.aliases, ...values], callee.keepsName ? callee.name : `${name}()`, run.place);
  const isWrapper =
    CONFIG_FILE.test(run.place?.file.uri ?? '') &&
    (WRAPPER_NAME.test(name) || WRAPPER_NAME.test(callee.name) || WRAPPER_PACKAGE.test(callee.package ?? ''));
  const isSpared = (value: Value): boolean =>
    isWrapper ? value === values[0] : callee.spares === 'all' && typeof value !== 'function';
  forget([...(callee.spares ? [] : callee.aliases), ...values.filter((value) => !isSpared(value))], result, run);
  if (callee.package !== 'console') run.mayThrow(result);
  return Object.assign(result, {
    package: callee.package,
    keepsName: callee.keepsName,
    wraps: isWrapper ? values[0] : undefined,
  });
}

/** Implements `await`. */
export function settled(value: Value, run: Run): Value {
  run.awaits++;
  if (value instanceof Unknown) run.mayThrow(value);
  return value instanceof Promised ? value.result.read() : value;
}

export function invoke(callee: Value, values: Value[], { owner, name, isAwaited }: Call, run: Run): Value {
  if (typeof callee !== 'function' && !(callee instanceof Unknown))
    throw new Thrown(`${name ?? 'This'} is not a function`, run.place);
  const result =
    callee instanceof Unknown
      ? callUnknown(callee, values, name ?? callee.name, run)
      : ((isAwaited && callee.awaited) || callee).apply(owner, values);
  run.spendOn(result);
  return isAwaited ? settled(result, run) : result;
}

export function call(run: Run, callee: Value, ...values: Value[]): Value {
  return invoke(callee, values, {}, run);
}

/** Calls a function and awaits its result, as a framework does with a handler. */
export function resultOf(run: Run, callee: Value, ...values: Value[]): Value {
  return invoke(callee, values, { isAwaited: true }, run);
}
