import type { AnyNode } from 'acorn';
import { entry } from '../../base/collections.ts';
import type { Scope } from './scope.ts';
import { type Origin, Text } from './text.ts';

let lastSerial = 0;

/** Values and scopes are numbered as they are made. That tells what a piece of code made from what was there before. */
export function nextSerial(): number {
  return ++lastSerial;
}

/**
 * A value that cannot be determined by reading the code, such as the request, a database result or a package's
 * function.
 */
export class Unknown {
  readonly serial = nextSerial();
  name: string;
  origin: Origin | undefined;
  /** The known values that this may be, or be a part of. Whatever changes this value may change them. */
  aliases: readonly Value[] = [];
  /** The environment variable that this is the exact value of. */
  variable?: string;
  /** The environment variable that this stands for when it is compared with the name of a stage. */
  stageVariable?: string;
  /** True if it was computed from an environment variable, whose name then says most about it. */
  keepsName?: boolean;
  /** If set, this value is the negation of `opposite`. */
  opposite?: Unknown;
  is?: 'boolean' | 'falsy';
  /** A text that the value is known to differ from. */
  isNot?: string;
  /** The package that the value comes from. */
  package?: string;
  /** For a function, what a call to it is known to leave unchanged: the object it is called on, or its arguments too. */
  spares?: 'owner' | 'all';
  /** For the result of a config wrapper, the config that it was given. */
  wraps?: Value;

  constructor(name: string, origin?: Origin) {
    this.name = name;
    this.origin = origin;
  }

  /** Returns a new unknown, for a value that is computed from this one. */
  derive(details: Partial<Unknown> = {}): Unknown {
    const { aliases, keepsName } = this;
    return Object.assign(new Unknown(this.name, this.origin), { aliases, keepsName }, details);
  }
}

/** An array, a Set or a Map. The items of a Map are lists of a key and a value. */
export class List {
  readonly serial = nextSerial();
  readonly items: Value[];
  readonly kind: 'Array' | 'Set' | 'Map';
  /** True if one of the items represents an unknown number of items. */
  isPartial: boolean;
  /** Set once unknown code has the list, and so can change it at any time. */
  lostTo: Unknown | undefined;

  constructor(items: Value[], isPartial = false, kind: List['kind'] = 'Array') {
    this.items = items;
    this.isPartial = isPartial;
    this.kind = kind;
  }
}

/** What a variable or a property holds. */
export interface Slot {
  /** If the value depends on an unknown condition, reading it decides that condition. */
  readonly read: () => Value;
  /** Every value that `read` may give, found without deciding anything. */
  readonly possible: () => readonly Value[];
}

export function slotOf(value: Value): Slot {
  return { read: () => value, possible: () => [value] };
}

export interface Property extends Slot {
  /** Where the property's name is written in the source. */
  readonly key?: Origin;
  /** True for a getter and for an export, which can give another value each time. */
  readonly isLive?: boolean;
  /** True if unknown code may assign to the property at any time. */
  readonly isLost?: boolean;
}

/** An object. */
export class Dict {
  readonly serial = nextSerial();
  readonly properties = new Map<string, Property>();
  readonly origin: Origin | undefined;
  /** Returns the value of a property that is not in `properties`. Undefined if there are no such properties. */
  others: ((name: string) => Value) | undefined;
  /** The text that the object converts to in a string, such as a URL's address. */
  text: Text | undefined;
  /** True for a module's exports and for the environment, whose properties no other code replaces. */
  isFixed = false;
  /** Set once unknown code has the object, and so can change it at any time. */
  lostTo: Unknown | undefined;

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
    this.properties.set(name, { ...slotOf(value), key });
  }

  /** Adds a property that a framework provides, and that is worked out only if the code reads it. */
  offer(name: string, read: () => Value): void {
    this.properties.set(name, { read, possible: () => [] });
  }

  /** Copies properties as `...source` does. An unknown source may replace any property. */
  spread(source: Value): this {
    const open = source instanceof List || source instanceof Text ? unknownOf([source], 'items') : source;
    const others =
      open instanceof Unknown && open.is !== 'falsy' ? (): Value => open.derive() : open instanceof Dict && open.others;
    if (others) {
      this.others = others;
      for (const [name, { possible }] of this.properties) {
        const read = (): Value => {
          const other = others(name);
          return other instanceof Unknown ? unknownOf([other, ...possible()], other.name, other.origin) : other;
        };
        this.properties.set(name, { read, possible });
      }
    }
    for (const [name, property] of source instanceof Dict ? source.properties : []) {
      if (property.isLive) this.set(name, property.read(), property.key);
      else this.properties.set(name, property);
    }
    return this;
  }
}

/** A promise. Reading its result throws if the promise is rejected. */
export class Promised {
  readonly result: Slot;

  constructor(result: Slot) {
    this.result = result;
  }
}

/** A piece of the project's code, and the variables that it can see. */
export interface Code {
  readonly node: AnyNode;
  readonly scope: Scope;
}

export interface Callable {
  (this: unknown, ...values: Value[]): Value;
  /** Only the project's own functions have it. */
  readonly code?: Code;
  /** The values that a function without `code` can reach, such as the list that it is a method of. */
  readonly uses?: readonly Value[];
  /** The properties of a function that a library provides. */
  readonly members?: Dict;
  /** An async function has it. It gives the result of a call that is awaited at once. */
  readonly awaited?: Callable;
}

export type Value = Text | number | boolean | null | undefined | RegExp | List | Dict | Callable | Promised | Unknown;

/** An exception thrown by the code that is being evaluated. It is no `Error`, because a stack trace is slow to make. */
export class Thrown {
  readonly message: string;
  readonly origin: Origin | undefined;
  /** What the code threw, if it did so itself. */
  readonly value: Value;

  constructor(message: string, origin?: Origin, value?: Value) {
    this.message = message;
    this.origin = origin;
    this.value = value;
  }
}

export function isMissing(value: Value): value is null | undefined {
  return value === undefined || value === null;
}

/** An unknown value that may be any of these, or any part of one. */
export function unknownOf(aliases: readonly Value[], name: string, origin?: Origin): Unknown {
  return Object.assign(new Unknown(name, origin), { aliases });
}

/**
 * Converts a value to text, as a template literal does. `origin` is used if the value has none, as with `undefined`.
 */
export function textOf(value: Value, origin?: Origin): Text {
  if (value instanceof Text) return value;
  if (value instanceof Unknown) return Text.hole(value.name, value.origin ?? origin);
  if (value instanceof Promised) return Text.of('[object Promise]', origin);
  if (value instanceof List)
    return value.kind === 'Array' ? joined(value, Text.of(',')) : Text.of(`[object ${value.kind}]`, origin);
  if (value instanceof Dict) {
    const ownWay = value.get('toString') ?? value.get('valueOf');
    return value.text ?? (ownWay ? textOf(ownWay, origin) : Text.of('[object Object]', origin));
  }
  return typeof value === 'function' ? Text.hole('function', origin) : Text.of(String(value), origin);
}

/** A list can hold one other list many times over, so each inner list is converted only once. */
export function joined({ items }: List, separator: Text, done = new Map<List, Text>()): Text {
  const textOfItem = (item: Value): Text | string => {
    if (item instanceof List && item.kind === 'Array') return entry(done, item, () => joined(item, Text.of(','), done));
    return isMissing(item) ? '' : textOf(item);
  };
  return Text.join(items.flatMap((item, at) => [at > 0 ? separator : '', textOfItem(item)]));
}

/** Returns the first unknown part of the values, or undefined if there is none. */
export function unknownIn(...values: Value[]): Unknown | undefined {
  for (const value of values) {
    if (value instanceof Unknown) return value.derive();
    const hole = value instanceof Text ? value.pieces.find((piece) => piece.hole) : undefined;
    if (hole?.hole) return Object.assign(new Unknown(hole.hole, hole.origin), { keepsName: true });
  }
  return undefined;
}

/** Converts a `Text` to a native string, so that JavaScript's own operators work on it. */
export function plain(value: Value): unknown {
  if (value instanceof Unknown && value.is === 'falsy') return false;
  return value instanceof Text ? value.value : value;
}

export function propertyOf(owner: Value, name: string): Value {
  return owner instanceof Dict ? owner.get(name) : owner instanceof Unknown ? owner.derive() : undefined;
}

/** Every value that a container may hold under a key, or under any key if there is none. Nothing is decided. */
export function partsOf(owner: Value, key?: string): readonly Value[] {
  if (owner instanceof List) return owner.items;
  if (owner instanceof Promised) return owner.result.possible();
  if (owner instanceof Unknown) return owner.aliases;
  if (!(owner instanceof Dict)) return [];
  if (key !== undefined) return owner.properties.get(key)?.possible() ?? [];
  return [...owner.properties.values()].flatMap(({ possible }) => possible());
}
