import type { Run } from './run.ts';
import { type Origin, Text } from './text.ts';
import { Dict, List, plain, textOf, Unknown, unknownIn, type Value } from './values.ts';

export function negated(value: Value, run: Run): Value {
  return value instanceof Unknown ? Object.assign(value.derive(), { opposite: value }) : !run.isTrue(value);
}

/** Joins strings and charges steps for their length, so that code which keeps doubling a string runs out of budget. */
export function concatenated(parts: readonly Text[], run: Run): Text {
  for (const part of parts) run.spendOn(part);
  return Text.join(parts);
}

export function typeName(value: Value): Value {
  if (value instanceof Unknown) return value.derive();
  return Text.of(value instanceof Text ? 'string' : typeof value);
}

export function binary(operator: string, a: Value, b: Value, origins: readonly [Origin, Origin], run: Run): Value {
  if (/^[=!]==?$/.test(operator)) {
    const isEqual = run.equals(a, b, operator.length === 2);
    return operator.startsWith('!') ? negated(isEqual, run) : isEqual;
  }
  const isText = (value: Value): boolean => value instanceof Text || value instanceof Dict || value instanceof List;
  if (operator === '+' && (isText(a) || isText(b)))
    return concatenated([textOf(a, origins[0]), textOf(b, origins[1])], run);
  const unknown = unknownIn(a, b);
  if (unknown) return unknown;
  if (operator === 'in' && b instanceof Dict && !b.others) return b.properties.has(textOf(a).value);
  const [x, y] = [plain(a), plain(b)] as [number, number];
  const results: Record<string, Value> = {
    '+': x + y,
    '-': x - y,
    '*': x * y,
    '/': x / y,
    '%': x % y,
    '<': x < y,
    '<=': x <= y,
    '>': x > y,
    '>=': x >= y,
  };
  return results[operator] ?? new Unknown('value', run.place);
}
