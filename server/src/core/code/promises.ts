// An async function that is awaited at once is evaluated like any other. Otherwise its steps mix with those of its
// caller in an order that is not followed, so its result is known only if that order cannot matter.

import { resultOf, settled } from './calls.ts';
import { oneOf, tryOut } from './deferred.ts';
import { forget } from './forget.ts';
import type { Run } from './run.ts';
import {
  type Callable,
  Dict,
  List,
  nextSerial,
  Promised,
  slotOf,
  Thrown,
  textOf,
  Unknown,
  unknownOf,
  type Value,
} from './values.ts';

/** `uses` has all that `work` can reach. */
function promiseOf(work: () => Value, uses: readonly Value[], run: Run): Promised {
  const { guards, awaits, risks } = run;
  const serial = nextSerial();
  const unknown = new Unknown(uses.find((each) => each instanceof Unknown)?.name ?? 'promise', run.place);
  // A failure rejects the promise, and reaches no `catch` block until the promise is awaited.
  run.guards = [];
  try {
    const outcomes = tryOut(run, () => {
      const result = work();
      return result instanceof Promised ? settled(result, run) : result;
    });
    if (typeof outcomes === 'string') {
      forget(uses, unknown, run);
      return new Promised({ read: () => settled(unknown, run), possible: () => [] });
    }
    const [{ read, possible }, pauses, isRisky] = [oneOf(outcomes), run.awaits > awaits, run.risks > risks];
    const changes = run.changes.length;
    const readLater = (): Value => {
      if (isRisky) run.mayThrow(unknown);
      run.spend((run.changes.length - changes) >> 6);
      const mayHaveSeenChange = pauses && run.changes.slice(changes).some((changed) => changed < serial);
      return mayHaveSeenChange ? unknownOf([...possible(), ...uses], unknown.name, unknown.origin) : read();
    };
    return new Promised({ read: readLater, possible });
  } finally {
    run.guards = guards;
  }
}

/** Makes an async function from the function that its body would be. */
export function asynchronous(body: Callable, run: Run): Callable {
  function start(this: unknown, ...values: Value[]): Value {
    return promiseOf(() => body.apply(this, values), [body, this as Value, ...values], run);
  }
  return Object.assign(start, { code: body.code, uses: body.uses, awaited: body });
}

/** Implements `try` with `catch`. */
export function guarded<T>(work: () => T, rescue: (error: Value) => T, run: Run): T {
  const { guards } = run;
  let failure: Thrown;
  try {
    run.guards = [...guards, { serial: nextSerial() }];
    return work();
  } catch (error) {
    if (!(error instanceof Thrown)) throw error;
    failure = error;
  } finally {
    run.guards = guards;
  }
  return rescue(failure.value ?? new Unknown('error', failure.origin));
}

export function thrownFor(error: Value, run: Run): Thrown {
  return new Thrown(textOf(error instanceof Dict ? error.get('message') : error).value, run.place, error);
}

/** Implements `then` and `catch`. Undefined for any other name. */
export function promiseMethod(promise: Promised | Unknown, name: string, run: Run): Callable | undefined {
  const chain = (next: Value, rescue: Value): Value => {
    const rest = (value: Value): Value => (next ? resultOf(run, next, value) : value);
    if (!rescue) return rest(settled(promise, run));
    const first = guarded(
      () => ({ value: settled(promise, run), isRescued: false }),
      (error) => ({ value: resultOf(run, rescue, error), isRescued: true }),
      run,
    );
    return first.isRescued ? first.value : rest(first.value);
  };
  const body: Callable | undefined =
    name === 'then' ? chain : name === 'catch' ? (rescue) => chain(undefined, rescue) : undefined;
  return body && asynchronous(Object.assign(body, { uses: [promise] }), run);
}

/** The global `Promise`. */
export function promiseGlobal(run: Run): Dict {
  return Dict.partly('Promise', {
    resolve: (value) => (value instanceof Promised ? value : new Promised(slotOf(value))),
    reject: (error) => new Promised(oneOf([{ decisions: [], failure: thrownFor(error, run) }])),
    all(promises) {
      const { items, isPartial } = run.listOf(promises);
      const all = [...items];
      const read = (): Value =>
        new List(
          all.map((each) => settled(each, run)),
          isPartial,
        );
      return new Promised({ read, possible: () => all });
    },
  });
}
