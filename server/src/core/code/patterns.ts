import type * as acorn from 'acorn';
import { memberOf, setMember } from './members.ts';
import { fallingBack } from './operators.ts';
import { unwrapped } from './parse.ts';
import type { Scope } from './scope.ts';
import { Text } from './text.ts';
import { Dict, isMissing, List, Thrown, textOf, Unknown, unknownIn, unknownOf, type Value } from './values.ts';

type Node = acorn.AnyNode;

/** Where a pattern's names get their values, and how its defaults and computed keys are evaluated. */
export interface Binder {
  readonly scope: Scope;
  readonly evaluate: (node: Node, scope: Scope) => Value;
  readonly set: (name: string, value: Value) => void;
}

export function keyOf(key: Node, isComputed: boolean, { scope, evaluate }: Omit<Binder, 'set'>): Value {
  return !isComputed && key.type === 'Identifier' ? Text.of(key.name) : evaluate(key, scope);
}

export function bindItems(patterns: readonly (acorn.Pattern | null)[], given: Value, binder: Binder): void {
  const list = given instanceof Unknown ? undefined : binder.scope.run.listOf(given);
  const unknown = (): Value => unknownOf([given], unknownIn(given, ...(list?.items ?? []))?.name ?? 'item');
  const items = list && !list.isPartial ? [...list.items] : undefined;
  for (const [at, pattern] of patterns.entries()) {
    if (pattern?.type !== 'RestElement') {
      if (pattern) bind(pattern, items ? items[at] : unknown(), binder);
    } else if (items || (list && at === 0))
      bind(pattern.argument, new List(list?.items.slice(at) ?? [], !items), binder);
    else bind(pattern.argument, unknown(), binder);
  }
}

function bindProperties({ properties }: acorn.ObjectPattern, value: Value, binder: Binder): void {
  const { scope } = binder;
  if (isMissing(value)) throw new Thrown(`Cannot read a property of ${value}`, scope.run.place);
  const taken: Value[] = [];
  for (const property of properties) {
    if (property.type === 'RestElement') {
      const rest = new Dict().spread(value).spread(unknownIn(...taken));
      for (const key of taken) rest.properties.delete(textOf(key).value);
      bind(property.argument, rest, binder);
    } else {
      const key = keyOf(property.key, property.computed, binder);
      taken.push(key);
      scope.run.place = scope.originOf(property);
      bind(property.value, memberOf(value, key, scope.run), binder);
    }
  }
}

/** Binds a value to a pattern, destructuring it as a declaration, a parameter or an assignment does. */
export function bind(target: Node, value: Value, binder: Binder): void {
  const pattern = unwrapped(target);
  const { scope, evaluate, set } = binder;
  const { run } = scope;
  run.place = scope.originOf(pattern);
  if (pattern.type === 'Identifier') set(pattern.name, value);
  else if (pattern.type === 'AssignmentPattern')
    bind(
      pattern.left,
      fallingBack('default', value, () => evaluate(pattern.right, scope), run),
      binder,
    );
  else if (pattern.type === 'ArrayPattern') bindItems(pattern.elements, value, binder);
  else if (pattern.type === 'ObjectPattern') bindProperties(pattern, value, binder);
  else if (pattern.type === 'MemberExpression')
    setMember(evaluate(pattern.object, scope), keyOf(pattern.property, pattern.computed, binder), value, run);
}
