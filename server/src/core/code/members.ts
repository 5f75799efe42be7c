import { invoke } from './calls.ts';
import { collectionMethod } from './collections.ts';
import { forget, READING_METHOD } from './forget.ts';
import { arrayMethod, changeList } from './lists.ts';
import { promiseMethod } from './promises.ts';
import type { Run } from './run.ts';
import { isQuick, stringMethod } from './strings.ts';
import { Text } from './text.ts';
import { type Callable, Dict, List, Promised, textOf, Unknown, unknownIn, unknownOf, type Value } from './values.ts';

const LOOPS = ['map', 'flatMap', 'forEach'];
const KEEPS_STAGE = ['trim', 'toLowerCase', 'toString'];

/** A member that is not followed. If it is called, it may change its owner, unless its name says that it only reads. */
function unknownMember(owner: Value, name: string, run: Run): Unknown {
  const spares = READING_METHOD.test(name) ? ('owner' as const) : undefined;
  return Object.assign(unknownOf([owner], name, run.place), { spares });
}

function memberOfUnknown(owner: Unknown, name: string, run: Run): Value {
  // The callback may add lines, so it must be evaluated even though the list is unknown.
  if (LOOPS.includes(name)) return (visit) => arrayMethod(run.listOf(owner), name, run)?.(visit);
  const { stageVariable, keepsName, aliases } = owner;
  if (stageVariable && KEEPS_STAGE.includes(name)) return () => owner.derive({ stageVariable });
  const member = unknownMember(owner, name, run);
  const shown = keepsName || /^\d/.test(name) ? { name: owner.name, origin: owner.origin } : {};
  const spares = owner.spares === 'all' ? owner.spares : member.spares;
  return (
    promiseMethod(owner, name, run) ??
    Object.assign(member, { ...shown, aliases, keepsName, spares, package: owner.package })
  );
}

function memberOfList(owner: List, name: string, run: Run): Value {
  const isArray = owner.kind === 'Array';
  const isIndex = /^-?\d+$/.test(name);
  if (isIndex || name === 'length' || name === 'size') {
    if (isArray === (name === 'size')) return undefined;
    if (owner.isPartial) return unknownOf(isIndex ? [owner] : [], unknownIn(...owner.items)?.name ?? name, run.place);
    return isIndex ? owner.items[Number(name)] : owner.items.length;
  }
  run.spend(owner.items.length >> 3);
  const method = (isArray ? arrayMethod : collectionMethod)(owner, name, run);
  return method
    ? Object.assign((...values: Value[]) => method(...values), { uses: [owner] })
    : unknownMember(owner, name, run);
}

function memberOfFunction(owner: Callable, name: string, run: Run): Value {
  const apply = (self: Value, values: Value[]): Value => invoke(owner, values, { owner: self }, run);
  if (owner.members?.properties.has(name)) return owner.members.get(name);
  if (name === 'call') return (self, ...values) => apply(self, values);
  if (name === 'bind')
    return (self, ...first) =>
      Object.assign((...rest: Value[]) => apply(self, [...first, ...rest]), { uses: [owner, self, ...first] });
  return unknownMember(owner, name, run);
}

function regExpTest(owner: RegExp, run: Run): Callable {
  return (value) => {
    const text = textOf(value);
    // With these flags, each match starts where the last one ended.
    const isFollowed = !owner.global && !owner.sticky && isQuick(owner, text.value.length);
    return unknownIn(text) ?? (isFollowed ? owner.test(text.value) : new Unknown('test', run.place));
  };
}

function memberAtUnknown(owner: Value, key: Value, unknown: Unknown, run: Run): Value {
  const isTable = owner instanceof Dict && !owner.others;
  if (!isTable || !(key instanceof Unknown) || !key.variable || !run.environment.triesAllValues)
    return unknown.derive({ aliases: [owner] });
  const name = [...owner.properties.keys()].find((each) => run.equals(key, Text.of(each)) === true);
  return name === undefined ? undefined : owner.get(name);
}

/** `owner[key]`, where `owner` is neither null nor undefined. */
export function memberOf(owner: Value, key: Value, run: Run): Value {
  const unknown = unknownIn(key);
  if (unknown) return memberAtUnknown(owner, key, unknown, run);
  const keyText = textOf(key);
  const name = keyText.value;
  for (const each of [owner, keyText]) run.spendOn(each);
  if (owner instanceof Unknown) return memberOfUnknown(owner, name, run);
  if (owner instanceof Dict)
    return name in Object.prototype ? (owner.get(name) ?? unknownMember(owner, name, run)) : owner.get(name);
  if (owner instanceof List) return memberOfList(owner, name, run);
  if (typeof owner === 'function') return memberOfFunction(owner, name, run);
  if (owner instanceof Promised)
    return promiseMethod(owner, name, run) ?? (name in Promise.prototype ? unknownMember(owner, name, run) : undefined);
  if (owner instanceof Text && name === 'length') return unknownIn(owner) ?? owner.value.length;
  if (owner instanceof Text) return stringMethod(owner, name, run) ?? unknownIn(owner) ?? new Unknown(name, run.place);
  return owner instanceof RegExp && name === 'test' ? regExpTest(owner, run) : new Unknown(name, run.place);
}

export function setMember(owner: Value, key: Value, given: Value, run: Run): void {
  const unknown = unknownIn(key);
  const isFollowed =
    owner instanceof Dict && !owner.lostTo && !unknown && !owner.properties.get(textOf(key).value)?.isLost;
  if (owner instanceof List) {
    const { items, kind, isPartial } = owner;
    const isKnown = kind === 'Array' && !isPartial && !run.isChangedOften(owner);
    const isIndex = typeof key === 'number' && Number.isInteger(key) && key >= 0 && key <= items.length;
    const isCut = textOf(key).value === 'length' && typeof given === 'number';
    const change = (): Value => void (isCut ? items.splice(given) : items.splice(Number(key), 1, given));
    changeList(owner, [given], run, isKnown && (isIndex || (isCut && given <= items.length)) ? change : undefined);
  } else if (isFollowed) {
    run.change(owner);
    const name = textOf(key).value;
    const isCount = typeof given === 'number' && run.isChangedOften(owner);
    owner.set(name, isCount ? new Unknown(name, run.place) : given, run.place);
    owner.text &&= Text.hole('URL', run.place);
  } else {
    // A property of a function is not followed, but setting one does not run the function.
    forget(
      [typeof owner === 'function' ? undefined : owner, given],
      unknown ?? new Unknown(textOf(key).value, run.place),
      run,
    );
  }
}
