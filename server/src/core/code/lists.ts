import type { Run } from './run.ts';
import { Text } from './text.ts';
import { type Callable, forget, joined, List, plain, textOf, Unknown, unknownIn, type Value } from './values.ts';

/** Replaces each list among the values with its items, as `concat` and `flat` do. */
function flattened(values: readonly Value[], isPartial: boolean, run: Run): List {
  const lists = values.map((value) => (value instanceof List ? value : new List([value], value instanceof Unknown)));
  const items = lists.flatMap((list) => list.items);
  run.spend(items.length);
  return new List(items, isPartial || lists.some((list) => list.isPartial));
}

export function distinct({ items, isPartial }: List): List {
  const seen = new Set<unknown>();
  return new List(
    items.filter((item) => unknownIn(item) || seen.size < seen.add(plain(item)).size),
    isPartial,
  );
}

/**
 * Implements `Boolean`. With `filter(Boolean)`, an unknown item stays in the list and is not treated as a condition.
 */
export const asBoolean: Callable = (value) => (value instanceof Unknown ? value : Boolean(plain(value)));

/**
 * Implements a method of an array or a Set. A method that is not listed here is assumed to change the list in an
 * unknown way.
 */
export function listMethod(list: List, name: string, run: Run): Callable {
  const { items, isPartial } = list;
  const each = (visit: Value): Value[] => [...items].map((item, at) => run.call(visit, item, at, list));
  const passing = (test: Value): Value[] => {
    if (test === asBoolean) return items.filter((item) => item instanceof Unknown || run.isTrue(item));
    return items.filter((item, at) => run.isTrue(run.call(test, item, at, list)));
  };
  const unknown = (): Unknown => new Unknown(name, run.place);
  const ifWhole = (answer: () => Value): Value => (isPartial ? unknown() : answer());
  const includes: Callable = (wanted) => {
    const answers = items.map((item) => run.equals(wanted, item));
    return answers.includes(true) || (unknownIn(...answers) ?? ifWhole(() => false));
  };
  const methods: Record<string, Callable> = {
    map: (visit) => new List(each(visit), isPartial),
    flatMap: (visit) => flattened(each(visit), isPartial, run),
    flat: (depth = 1) => (depth === 1 ? flattened(items, isPartial, run) : unknown()),
    concat: (...others) => flattened([list, ...others], false, run),
    forEach: (visit) => void each(visit),
    filter: (test) => new List(passing(test), isPartial),
    find: (test) => ifWhole(() => items.find((item, at) => run.isTrue(run.call(test, item, at, list)))),
    some: (test) => ifWhole(() => passing(test).length > 0),
    every: (test) => ifWhole(() => passing(test).length === items.length),
    reduce: (add, ...first) =>
      [...first, ...items].reduce((sum, item, at) => run.call(add, sum, item, at - first.length)),
    join: (separator) => joined(list, separator === undefined ? Text.of(',') : textOf(separator)),
    push: (...added) => items.push(...added),
    unshift: (...added) => items.unshift(...added),
    add(added) {
      if (includes(added) !== true) items.push(added);
      return list;
    },
    includes,
    has: includes,
    values: () => list,
    slice: (...ends) => unknownIn(...ends) ?? ifWhole(() => new List(items.slice(...(ends as number[])))),
    sort(compare) {
      if (compare !== undefined || items.some((item) => item instanceof List)) return changeInAnyWay();
      items.sort((a, b) => (textOf(a).value < textOf(b).value ? -1 : 1));
      return list;
    },
  };
  function changeInAnyWay(): Value {
    forget(list, unknown());
    return unknown();
  }
  run.spend(items.length >> 3);
  return Object.hasOwn(methods, name) ? (methods[name] as Callable) : changeInAnyWay;
}
