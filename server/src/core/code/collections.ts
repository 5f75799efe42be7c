// Sets and Maps.

import { call } from './calls.ts';
import { changeList, includes, type Methods } from './lists.ts';
import type { Run } from './run.ts';
import { type Callable, List, plain, unknownIn, unknownOf, type Value } from './values.ts';

/** Implements a method of a Set or a Map. Undefined for one that is not followed. */
export function collectionMethod(list: List, name: string, run: Run): Callable | undefined {
  const { items, kind, isPartial } = list;
  const part = (item: Value, at: number): Value => (kind === 'Map' && item instanceof List ? item.items[at] : item);
  const column = (at: number): List =>
    new List(
      items.map((item) => part(item, at)),
      isPartial,
    );
  const pairs = (): List[] => items.map((item) => new List([part(item, 0), part(item, 1)]));
  /** -1 if the key is not there, and undefined if that is unknown. */
  const placeOf = (key: Value): number | undefined => {
    const keys = column(0).items;
    return isPartial || unknownIn(key, ...keys) ? undefined : keys.map(plain).indexOf(plain(key));
  };
  const add: Callable = (key) =>
    changeList(list, [key], run, () => {
      const isThere = includes(list, key, run);
      if (isThere !== true) items.push(key);
      list.isPartial ||= typeof isThere !== 'boolean';
      return list;
    });
  const get: Callable = (key) => {
    const at = placeOf(key);
    return at === undefined ? unknownOf([list], name, run.place) : part(items[at], 1);
  };
  const set: Callable = (key, value) => {
    const at = placeOf(key);
    const change = (place: number) => (): Value => {
      items[place < 0 ? items.length : place] = new List([key, value]);
      return list;
    };
    return changeList(list, [key, value], run, at === undefined ? undefined : change(at));
  };
  const methods: Methods = {
    ...(kind === 'Set' ? { add } : { get, set }),
    has: (key) => includes(column(0), key, run),
    delete(key) {
      const at = placeOf(key);
      return changeList(list, [], run, at === undefined ? undefined : () => at >= 0 && items.splice(at, 1).length > 0);
    },
    clear: () => changeList(list, [], run, () => void items.splice(0)),
    keys: () => column(0),
    values: () => column(1),
    entries: () => new List(pairs(), isPartial),
    forEach(visit) {
      run.repeating(isPartial, () => {
        for (const item of items) call(run, visit, part(item, 1), part(item, 0), list);
      });
      return undefined;
    },
  };
  return Object.hasOwn(methods, name) ? methods[name] : undefined;
}

/** Implements `new Map`. */
export function mapOf(pairs: Value, run: Run): List {
  const map = new List([], false, 'Map');
  const given = pairs === undefined ? new List([]) : run.listOf(pairs);
  for (const pair of given.items) {
    run.spend(map.items.length >> 3);
    if (pair instanceof List && !pair.isPartial && !given.isPartial) collectionMethod(map, 'set', run)?.(...pair.items);
    else changeList(map, [pair], run, undefined);
  }
  return map;
}
