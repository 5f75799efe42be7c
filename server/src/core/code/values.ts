import type { AnyNode } from 'acorn';
import { entry } from '../../base/collections.ts';
import { SyntaxFault } from './parse.ts';
import type { Scope } from './scope.ts';
import { type Origin, Text } from './text.ts';

/**
 * A value that cannot be determined by reading the code, such as the request, a database result or a package's
 * function.
 */
export class Unknown {
  readonly name: string;
  readonly origin: Origin | undefined;
  /** The name of the environment variable, if this is the value of one. */
  variable?: string;
  /** If set, this value is the negation of `opposite`. */
  opposite?: Unknown;
  /**
   * The package that the value comes from. If the value is the result of a call, `arguments` has that call's arguments.
   */
  package?: string;
  arguments?: readonly Value[];

  constructor(name: string, origin?: Origin) {
    this.name = name;
    this.origin = origin;
  }

  /** Returns a new unknown, for a value that is computed from this one. */
  derive(): Unknown {
    return new Unknown(this.name, this.origin);
  }
}

/** An array or a Set. */
export class List {
  readonly items: Value[];
  /** True if one of the items represents an unknown number of items. */
  isPartial: boolean;

  constructor(items: Value[], isPartial = false) {
    this.items = items;
    this.isPartial = isPartial;
  }
}

export interface Property {
  readonly read: () => Value;
  /** Where the property's name is written in the source. */
  readonly key?: Origin;
}

/** An object. */
export class Dict {
  readonly properties = new Map<string, Property>();
  readonly origin: Origin | undefined;
  /** Returns the value of a property that is not in `properties`. Undefined if there are no such properties. */
  others: ((name: string) => Value) | undefined;
  /** The text that the object converts to in a string, such as a URL's address. */
  text: Text | undefined;

  constructor(values: Readonly<Record<string, Value>> = {}, origin?: Origin) {
    for (const [name, value] of Object.entries(values)) this.set(name, value);
    this.origin = origin;
  }

  /** An object of which only some properties are known. */
  static partly(name: string, values: Readonly<Record<string, Value>> = {}): Dict {
    return Object.assign(new Dict(values), { others: (key: string) => new Unknown(`${name}.${key}`) });
  }

  get(name: string): Value {
    const property = this.properties.get(name);
    return property ? property.read() : this.others?.(name);
  }

  set(name: string, value: Value, key?: Origin): void {
    this.properties.set(name, { read: () => value, key });
  }

  /** Copies properties as `...source` does. An unknown source may replace any property. */
  spread(source: Value): this {
    const others = source instanceof Unknown ? (): Value => source.derive() : source instanceof Dict && source.others;
    if (others) {
      this.others = others;
      for (const name of this.properties.keys()) this.properties.set(name, { read: () => others(name) });
    }
    if (source instanceof Dict) for (const [name, property] of source.properties) this.properties.set(name, property);
    return this;
  }
}

/** A piece of the project's code, and the variables that it can see. */
export interface Code {
  readonly node: AnyNode;
  readonly scope: Scope;
}

/** A function. Only the project's own functions have `code`. */
export type Callable = ((...values: Value[]) => Value) & { readonly code?: Code };
export type Value = Text | number | boolean | null | undefined | RegExp | List | Dict | Callable | Unknown;

/** An exception thrown by the code that is being evaluated. */
export class Thrown extends Error {
  readonly origin: Origin | undefined;

  constructor(message: string, origin?: Origin) {
    super(message);
    this.origin = origin;
  }
}

/** Reads a value that the robots.txt may not need at all, so a failure to compute it must not stop the run. */
export function unlessThrown(read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    if (error instanceof Thrown || error instanceof SyntaxFault) return undefined;
    throw error;
  }
}

export function isMissing(value: Value): value is null | undefined {
  return value === undefined || value === null;
}

/**
 * Converts a value to text, as a template literal does. `origin` is used if the value has none, as with `undefined`.
 */
export function textOf(value: Value, origin?: Origin): Text {
  if (value instanceof Text) return value;
  if (value instanceof Unknown) return Text.hole(value.name, value.origin ?? origin);
  if (value instanceof List) return joined(value, Text.of(','));
  if (value instanceof Dict) return value.text ?? Text.of('[object Object]', origin);
  return typeof value === 'function' ? Text.hole('function', origin) : Text.of(String(value), origin);
}

/** A list can hold one other list many times over, so each inner list is converted only once. */
export function joined({ items }: List, separator: Text, done = new Map<List, Text>()): Text {
  const textOfItem = (item: Value): Text | string => {
    if (item instanceof List) return entry(done, item, () => joined(item, Text.of(','), done));
    return isMissing(item) ? '' : textOf(item);
  };
  return Text.join(items.flatMap((item, at) => [at > 0 ? separator : '', textOfItem(item)]));
}

/** Returns the first unknown part of the values, or undefined if there is none. */
export function unknownIn(...values: Value[]): Unknown | undefined {
  for (const value of values) {
    if (value instanceof Unknown) return value.derive();
    const hole = value instanceof Text ? value.pieces.find((piece) => piece.hole) : undefined;
    if (hole?.hole) return new Unknown(hole.hole, hole.origin);
  }
  return undefined;
}

/** Converts a `Text` to a native string, so that JavaScript's own operators work on it. Other values are unchanged. */
export function plain(value: Value): unknown {
  return value instanceof Text ? value.value : value;
}

/** Makes all that is in a list or an object unknown, at any depth, because it may have been changed. */
export function forget(value: Value, unknown: Unknown): void {
  // Each container is emptied before its contents are, so one that contains itself ends the recursion.
  if (value instanceof Dict) {
    const properties = [...value.properties.values()];
    value.spread(unknown);
    for (const { read } of properties) forget(unlessThrown(read), unknown);
  } else if (value instanceof List) {
    value.isPartial = true;
    for (const item of value.items.splice(0, value.items.length, unknown.derive())) forget(item, unknown);
  }
}

export function propertyOf(owner: Value, name: string): Value {
  return owner instanceof Dict ? owner.get(name) : owner instanceof Unknown ? owner.derive() : undefined;
}
