import { listMethod } from './lists.ts';
import { OverBudget } from './over-budget.ts';
import type { Run } from './run.ts';
import { isQuick, stringMethod } from './strings.ts';
import { Text } from './text.ts';
import { Dict, List, textOf, Unknown, unknownIn, type Value } from './values.ts';

const LOOPS = ['map', 'flatMap', 'forEach'];
const KEEPS_STAGE = ['trim', 'toLowerCase', 'toString'];

function memberOfUnknown(owner: Unknown, name: string, run: Run): Value {
  // The callback may add lines, so it must be evaluated even though the list is unknown.
  if (LOOPS.includes(name)) return (visit) => listMethod(run.listOf(owner), name, run)(visit);
  if (name === 'then') return (next) => run.call(next, owner.derive());
  if (owner.variable && KEEPS_STAGE.includes(name) && !run.environment.triesAllValues) return () => owner;
  return Object.assign(owner.derive(), { package: owner.package });
}

/** `owner[key]`, where `owner` is neither null nor undefined. */
export function memberOf(owner: Value, key: Value, run: Run): Value {
  if (
    key instanceof Unknown &&
    key.variable &&
    run.environment.triesAllValues &&
    owner instanceof Dict &&
    !owner.others
  ) {
    const name = [...owner.properties.keys()].find((each) => run.equals(key, Text.of(each)) === true);
    return name === undefined ? undefined : owner.get(name);
  }
  const unknown = unknownIn(key);
  if (unknown) return unknown;
  const keyText = textOf(key);
  const name = keyText.value;
  for (const each of [owner, keyText]) run.spendOn(each);
  if (owner instanceof Unknown) return memberOfUnknown(owner, name, run);
  if (owner instanceof Dict)
    return name in Object.prototype ? (owner.get(name) ?? new Unknown(name, run.place)) : owner.get(name);
  if (typeof owner === 'function' && ['call', 'apply', 'bind'].includes(name)) throw new OverBudget();
  const isIndex = /^\d+$/.test(name);
  if (owner instanceof List) {
    if (!isIndex && name !== 'length' && name !== 'size') return listMethod(owner, name, run);
    if (owner.isPartial) return new Unknown('list', run.place);
    return isIndex ? owner.items[Number(name)] : owner.items.length;
  }
  if (owner instanceof Text && !isIndex)
    return name === 'length' ? (unknownIn(owner) ?? owner.value.length) : stringMethod(owner, name, run);
  if (owner instanceof RegExp && name === 'test') {
    return (value) => {
      const text = textOf(value);
      return (
        unknownIn(text) ??
        (isQuick(owner, text.value.length) ? text.value.search(owner) >= 0 : new Unknown(name, run.place))
      );
    };
  }
  return new Unknown(name, run.place);
}

export function setMember(owner: Value, key: Value, value: Value, run: Run): void {
  const unknown = unknownIn(key);
  if (owner instanceof Dict) {
    if (unknown) owner.spread(unknown);
    else owner.set(textOf(key).value, value, run.place);
    if (owner.text) owner.text = Text.hole('URL', run.place);
  } else if (owner instanceof List) {
    if (typeof key === 'number' && key <= owner.items.length) owner.items[key] = value;
    else listMethod(owner, 'change', run)();
  }
}
