import { call } from './calls.ts';
import { forget } from './forget.ts';
import type { Run } from './run.ts';
import { Text } from './text.ts';
import {
  type Callable,
  isMissing,
  joined,
  List,
  plain,
  Thrown,
  textOf,
  Unknown,
  unknownIn,
  unknownOf,
  type Value,
} from './values.ts';

export type Methods = Readonly<Record<string, Callable>>;

/** Replaces each array among the values with its items, as `concat` and `flat` do. */
function flattened(values: readonly Value[], isPartial: boolean, run: Run): List {
  const lists = values.map((value) =>
    value instanceof List && value.kind === 'Array' ? value : new List([value], value instanceof Unknown),
  );
  const items = lists.flatMap((list) => list.items);
  run.spend(items.length);
  return new List(items, isPartial || lists.some((list) => list.isPartial));
}

/** Makes a Set. Unknown items may turn out to be equal, so the size of a Set that has one is unknown. */
export function distinct({ items, isPartial }: List): List {
  const seen = new Set<unknown>();
  const kept = items.filter((item) => unknownIn(item) || seen.size < seen.add(plain(item)).size);
  return new List(kept, isPartial || (kept.length > 1 && kept.some((item) => unknownIn(item))), 'Set');
}

/**
 * Implements `Boolean`. With `filter(Boolean)`, an unknown item stays in the list and is not treated as a condition.
 */
export const asBoolean: Callable = (value) => {
  const unknown = value instanceof Unknown && value.is !== 'falsy' ? value : undefined;
  if (unknown) return unknown.derive({ is: 'boolean', opposite: unknown.derive({ opposite: unknown }) });
  const isOpen = value instanceof Text && value.pieces.every(({ text, hole }) => hole || text === '');
  return (isOpen && unknownIn(value)) || Boolean(plain(value));
};

/** Calls a function for each item. Where the list is only partly known, so are the places of its items. */
export function visited(list: List, visit: Value, run: Run): Value[] {
  const place = (at: number): Value => (list.isPartial ? new Unknown('index', run.place) : at);
  return run.repeating(list.isPartial, () => list.items.map((item, at) => call(run, visit, item, place(at), list)));
}

/** Changes a list through `change`, or loses it if the change cannot be followed. */
export function changeList(list: List, added: readonly Value[], run: Run, change: (() => Value) | undefined): Value {
  if (change && !list.lostTo) {
    run.change(list);
    list.isPartial ||= run.isChangedOften(list);
    return change();
  }
  const unknown = list.lostTo?.derive() ?? unknownIn(...list.items, ...added) ?? new Unknown('list', run.place);
  forget([list, ...added], unknown, run);
  return unknown;
}

export function includes(list: List, wanted: Value, run: Run): Value {
  const answers = list.items.map((item) => run.equals(wanted, item));
  return answers.includes(true) || (unknownIn(...answers) ?? (list.isPartial && new Unknown('includes', run.place)));
}

/** Sorts a copy. Undefined if the order is unknown. */
function sorted({ items, isPartial }: List, compare: Value, run: Run): Value[] | undefined {
  let isKnown = !isPartial;
  const byText = (a: Text, b: Text): Value => unknownIn(a, b) ?? Number(a.value > b.value) - Number(a.value < b.value);
  const copy = items.toSorted((a, b) => {
    const order = compare === undefined ? byText(textOf(a), textOf(b)) : call(run, compare, a, b);
    isKnown &&= typeof order === 'number';
    return typeof order === 'number' ? order : 0;
  });
  return isKnown ? copy : undefined;
}

function readingMethods(list: List, name: string, run: Run): Methods {
  const { items, isPartial } = list;
  const unknown = (): Unknown => unknownOf([list], unknownIn(...items)?.name ?? name, run.place);
  /** JavaScript's own method does the work, if all the places that it takes are known. */
  const byPlace: Callable = (...values) => {
    if (isPartial || unknownIn(...values.slice(0, 2))) return unknownOf([list, ...values], unknown().name, run.place);
    const result = Reflect.apply(Array.prototype[name as 'slice'], items, values) as Value[] | Value;
    return Array.isArray(result) ? new List(result) : result;
  };
  const search: Callable = (test) => {
    if (!isPartial) return byPlace((item, at) => run.isTrue(call(run, test, item, at, list)));
    forget([test], unknown(), run);
    return unknown();
  };
  const placeOf: Callable = (wanted, ...from) =>
    isPartial || unknownIn(wanted, ...items, ...from)
      ? unknown()
      : (Reflect.apply(Array.prototype[name as 'indexOf'], items.map(plain), [plain(wanted), ...from]) as number);
  const reduce: Callable = (add, ...first) => {
    if (first.length + items.length === 0) throw new Thrown('Reduce of empty array with no initial value', run.place);
    const step = (sum: Value, item: Value, at: number): Value =>
      call(run, add, sum, item, isPartial ? unknown() : at - first.length, list);
    const sum = run.repeating(isPartial, () => [...first, ...items].reduce(step));
    return isPartial && typeof sum === 'number' ? unknown() : sum;
  };
  return {
    ...Object.fromEntries(['at', 'slice', 'toReversed', 'toSpliced'].map((each) => [each, byPlace])),
    ...Object.fromEntries(
      ['find', 'findLast', 'findIndex', 'findLastIndex', 'some', 'every'].map((each) => [each, search]),
    ),
    indexOf: placeOf,
    lastIndexOf: placeOf,
    reduce,
    map: (visit) => new List(visited(list, visit, run), isPartial),
    flatMap: (visit) => flattened(visited(list, visit, run), isPartial, run),
    forEach: (visit) => void visited(list, visit, run),
    filter(test) {
      const [all, answers] = [[...items], visited(list, test, run)];
      const isOpen = (at: number): boolean => test === asBoolean && answers[at] instanceof Unknown;
      return new List(
        all.filter((_, at) => isOpen(at) || run.isTrue(answers[at])),
        isPartial || all.some((_, at) => isOpen(at)),
      );
    },
    flat(depth = 1) {
      if (typeof depth !== 'number') return unknown();
      let flat = new List([...items], isPartial);
      for (let level = 0; level < depth && (level === 0 || flat.items.some((item) => item instanceof List)); level++)
        flat = flattened(flat.items, flat.isPartial, run);
      return flat;
    },
    concat: (...others) => flattened([list, ...others], false, run),
    join: (separator) => joined(list, separator === undefined ? Text.of(',') : textOf(separator)),
    toString: () => textOf(list),
    includes: (wanted, from) => (isMissing(from) ? includes(list, wanted, run) : unknown()),
    keys: () => (isPartial ? unknown() : new List([...items.keys()])),
    values: () => new List([...items], isPartial),
    entries: () =>
      new List(
        items.map((item, at) => new List([isPartial ? unknown() : at, item])),
        isPartial,
      ),
    toSorted(compare) {
      const copy = sorted(list, compare, run);
      return copy ? new List(copy) : unknown();
    },
  };
}

function changingMethods(list: List, name: string, run: Run): Methods {
  const { items } = list;
  const add: Callable = (...added) =>
    changeList(list, added, run, () => {
      const length = items[name as 'push'](...added);
      return list.isPartial ? new Unknown('length', run.place) : length;
    });
  const byPlace: Callable = (...values) => {
    const isKnown = !list.isPartial && !run.isChangedOften(list) && !unknownIn(...values.slice(0, 2));
    const change = (): Value => {
      const result = Reflect.apply(Array.prototype[name as 'splice'], items, values) as Value[] | Value;
      return result === items ? list : Array.isArray(result) ? new List(result) : result;
    };
    return changeList(list, values, run, isKnown ? change : undefined);
  };
  return {
    ...Object.fromEntries(['pop', 'shift', 'splice', 'reverse'].map((each) => [each, byPlace])),
    push: add,
    unshift: add,
    sort(compare) {
      const copy = sorted(list, compare, run);
      return changeList(list, [], run, copy && (() => Object.assign(items, copy) && list));
    },
  };
}

/** Implements a method of an array. Undefined for one that is not followed. */
export function arrayMethod(list: List, name: string, run: Run): Callable | undefined {
  const methods = (/^(?:push|unshift|pop|shift|splice|reverse|sort)$/.test(name) ? changingMethods : readingMethods)(
    list,
    name,
    run,
  );
  return Object.hasOwn(methods, name) ? methods[name] : undefined;
}
