import { tryOut } from './deferred.ts';
import type { Run } from './run.ts';
import { type Origin, Text } from './text.ts';
import { Dict, isMissing, List, Promised, plain, textOf, Unknown, unknownIn, type Value } from './values.ts';

export function negated(value: Value, run: Run): Value {
  const isOpen = value instanceof Unknown && value.is !== 'falsy';
  return isOpen ? value.derive({ opposite: value, is: 'boolean' }) : !run.isTrue(value);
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

/** Implements `||`, `??` and the default value in a pattern. */
export function fallingBack(operator: string, left: Value, right: () => Value, run: Run): Value {
  const isReplaced = (): boolean =>
    operator === '||' ? !run.isTrue(left) : run.isTrue(run.equals(left, undefined, operator === '??'));
  const choose = (): Value => (isReplaced() ? right() : left);
  if (!(left instanceof Unknown)) return operator !== '||' && left instanceof Text ? left : choose();
  if (left.is === 'boolean' && operator !== '||') return left;
  if (left.is || (left.variable && run.environment.triesAllValues)) return choose();
  // One hole says more than two branches do: `process.env.SITE || 'localhost'` is simply the site.
  const outcomes = tryOut(run, right);
  if (typeof outcomes === 'string' || outcomes.some(({ failure }) => failure)) return choose();
  const aliases = [...left.aliases, ...outcomes.map(({ value }) => value)];
  return left.derive({ aliases, stageVariable: left.stageVariable });
}

export function logical(operator: string, left: Value, right: () => Value, run: Run): Value {
  if (operator !== '&&') return fallingBack(operator, left, right, run);
  if (run.isTrue(left)) return right();
  return left instanceof Unknown ? left.is !== 'boolean' && left.derive({ is: 'falsy' }) : left;
}

function isObject(value: Value): boolean {
  return typeof value === 'function' || [Dict, List, Promised, RegExp].some((kind) => value instanceof kind);
}

export function binary(operator: string, a: Value, b: Value, origins: readonly [Origin, Origin], run: Run): Value {
  if (/^[=!]==?$/.test(operator)) {
    const isEqual = run.equals(a, b, operator.length === 2);
    return operator.startsWith('!') ? negated(isEqual, run) : isEqual;
  }
  if (operator === '+' && [a, b].some((value) => value instanceof Text || isObject(value)))
    return concatenated([textOf(a, origins[0]), textOf(b, origins[1])], run);
  const unknown = unknownIn(a, b);
  if (unknown) return unknown;
  if (operator === 'in' && b instanceof Dict && !b.others) return b.properties.has(textOf(a).value);
  if (operator === 'instanceof' && (isMissing(a) || !isObject(a))) return false;
  const [x, y] = [plain(a), plain(b)] as [number, number];
  const results: Record<string, Value> = [a, b].some(isObject)
    ? {}
    : {
        '+': x + y,
        '-': x - y,
        '*': x * y,
        '/': x / y,
        '%': x % y,
        '**': x ** y,
        '<': x < y,
        '<=': x <= y,
        '>': x > y,
        '>=': x >= y,
      };
  return results[operator] ?? new Unknown(operator, run.place);
}
