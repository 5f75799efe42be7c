import { parseUrl } from '../../base/uris.ts';
import { call } from './calls.ts';
import { mapOf } from './collections.ts';
import { forget } from './forget.ts';
import { asBoolean, distinct, visited } from './lists.ts';
import { setMember } from './members.ts';
import { OverBudget } from './over-budget.ts';
import { promiseGlobal } from './promises.ts';
import type { Run } from './run.ts';
import { Text } from './text.ts';
import {
  type Callable,
  Dict,
  List,
  propertyOf,
  Thrown,
  textOf,
  Unknown,
  unknownIn,
  unknownOf,
  type Value,
} from './values.ts';

const URL_PARTS = ['href', 'origin', 'protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash'] as const;

/** Implements `new URL`. The URL's text is traced to the place in the source that names the host. */
export function urlValue(address: Value, base?: Value): Value {
  const [path, root] = [textOf(address), base === undefined ? undefined : textOf(base)];
  const unknown = unknownIn(path, root);
  if (unknown) return unknown;
  const url = parseUrl(path.value, root?.value);
  if (!url) throw new Thrown('Invalid URL', path.origin);
  const origin = (parseUrl(path.value) ? path : root)?.origin;
  const dict = new Dict();
  dict.text = Text.of(url.href, origin);
  // Setting one part of a URL can change the others, so after any assignment they are all unknown.
  const isUntouched = (): boolean => dict.properties.size === 0;
  dict.others = (name) => {
    if (name === 'toString' || name === 'toJSON') return () => dict.get('href');
    if (name === 'searchParams') {
      dict.set(name, new Unknown('URL', origin));
      dict.text = Text.hole('URL', origin);
    }
    const part = URL_PARTS.find((each) => each === name);
    return part && isUntouched() ? Text.of(url[part], origin) : new Unknown(`URL.${name}`, origin);
  };
  return dict;
}

export const asGiven: Callable = (value) => value;

/** Implements `new Response`. Only the body and the status matter. */
export const response: Callable = (body, options) =>
  Dict.partly('response', { body, status: propertyOf(options, 'status') });

/** A global function or object that is not followed, but is known to change nothing that it is given. */
function readingOnly(name: string, run: Run): Unknown {
  return Object.assign(new Unknown(name, run.place), { spares: 'all' as const, package: name });
}

function listing(run: Run, itemOf: (name: Text, read: () => Value) => Value): Callable {
  return (owner) => {
    if (owner instanceof List && owner.kind === 'Array' && !owner.isPartial)
      return new List(owner.items.map((item, at) => itemOf(Text.of(String(at)), () => item)));
    if (!(owner instanceof Dict) || owner.others) return unknownOf([owner], 'object', run.place);
    const names = Object.keys(Object.fromEntries(owner.properties));
    // A module lists its exports in alphabetical order. Only an export's property is live in a fixed object.
    if (owner.isFixed && owner.properties.get(names[0] ?? '')?.isLive) names.sort();
    return new List(names.map((name) => itemOf(Text.of(name, owner.properties.get(name)?.key), () => owner.get(name))));
  };
}

function objectGlobal(run: Run): Dict {
  return Dict.partly('Object', {
    freeze: asGiven,
    hasOwn: readingOnly('Object.hasOwn', run),
    keys: listing(run, (name) => name),
    values: listing(run, (_, read) => read()),
    entries: listing(run, (name, read) => new List([name, read()])),
    assign(target, ...sources) {
      if (target instanceof Dict && !target.lostTo) {
        run.change(target);
        for (const source of sources) target.spread(source);
      } else forget([target, ...sources], new Unknown('Object.assign()', run.place), run);
      return target;
    },
    fromEntries(entries) {
      const [dict, pairs] = [new Dict({}, run.place), mapOf(entries, run)];
      if (pairs.lostTo) return pairs.lostTo.derive();
      for (const pair of pairs.items) if (pair instanceof List) setMember(dict, pair.items[0], pair.items[1], run);
      return dict;
    },
  });
}

function arrayGlobal(run: Run): Dict {
  const itemsOf = (source: Value): List => {
    const length = source instanceof Dict ? source.get('length') : undefined;
    if (typeof length !== 'number') return run.listOf(length ?? source);
    run.spend(Math.max(0, length));
    return new List(Array.from({ length }));
  };
  return Dict.partly('Array', {
    isArray: (value) =>
      value instanceof Unknown ? value.derive({ is: 'boolean' }) : value instanceof List && value.kind === 'Array',
    from(source, change) {
      const list = itemsOf(source);
      return new List(change ? visited(list, change, run) : [...list.items], list.isPartial);
    },
  });
}

function valueOfJson(data: unknown, source: Text): Value {
  if (typeof data === 'string') return Text.of(data, source.origin);
  if (Array.isArray(data)) return new List(data.map((item) => valueOfJson(item, source)));
  if (typeof data !== 'object' || data === null) return data as Value;
  return new Dict(Object.fromEntries(Object.entries(data).map(([name, item]) => [name, valueOfJson(item, source)])));
}

function jsonGlobal(run: Run): Dict {
  const unfollowed = readingOnly('JSON', run);
  return Dict.partly('JSON', {
    stringify: unfollowed,
    parse(text, reviver) {
      if (!(text instanceof Text) || !text.isKnown || reviver) return call(run, unfollowed, text, reviver);
      run.spend(text.value.length >> 3);
      try {
        return valueOfJson(JSON.parse(text.value), text);
      } catch (error) {
        throw error instanceof SyntaxError ? new Thrown('Invalid JSON', run.place) : error;
      }
    },
  });
}

function escaping(encode: (text: string) => string): Callable {
  return (value) => textOf(value).map((text) => encode(text.toWellFormed()));
}

/** Implements the JavaScript and Node globals that are used to make robots.txt files. Any other name is unknown. */
export function globalValue(name: string, run: Run): Value {
  switch (name) {
    case 'undefined':
      return undefined;
    case 'Infinity':
      return Number.POSITIVE_INFINITY;
    case 'process':
      return run.process;
    case 'URL':
      return (address, base) => {
        const url = urlValue(address, base);
        if (url instanceof Unknown) run.mayThrow(url);
        return url;
      };
    case 'Response':
      return response;
    case 'String':
      return (value) =>
        value instanceof Unknown ? value.derive({ stageVariable: value.stageVariable }) : textOf(value, run.place);
    case 'Boolean':
      return asBoolean;
    case 'Set':
      return (items) => distinct(run.listOf(items ?? new List([])));
    case 'Map':
      return (pairs) => mapOf(pairs, run);
    case 'Error':
      return (message) => Dict.partly('error', { message });
    case 'encodeURI':
      return escaping(encodeURI);
    case 'encodeURIComponent':
      return escaping(encodeURIComponent);
    case 'Promise':
      return promiseGlobal(run);
    case 'Array':
      return arrayGlobal(run);
    case 'Object':
      return objectGlobal(run);
    case 'JSON':
      return jsonGlobal(run);
    case 'console':
    case 'Math':
    case 'Number':
    case 'Headers':
    case 'structuredClone':
      return readingOnly(name, run);
    case 'eval':
      // Code in a string can change any variable.
      throw new OverBudget();
    default:
      return run.provided.properties.has(name) ? run.provided.get(name) : new Unknown(name, run.place);
  }
}
