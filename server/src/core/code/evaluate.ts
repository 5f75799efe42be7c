// Computes the value that JavaScript code would produce, from its syntax tree alone. The project's code is never run.

import type * as acorn from 'acorn';
import { invoke, settled } from './calls.ts';
import { deferred } from './deferred.ts';
import { unfollowed } from './forget.ts';
import { globalValue } from './globals.ts';
import { literalText } from './literals.ts';
import { memberOf, setMember } from './members.ts';
import { binary, concatenated, logical, negated, typeName } from './operators.ts';
import { OverBudget } from './over-budget.ts';
import { withoutTypes, writtenName } from './parse.ts';
import { type Binder, bind, bindItems, keyOf } from './patterns.ts';
import { asynchronous } from './promises.ts';
import { varNamesIn } from './references.ts';
import type { Scope } from './scope.ts';
import { Statements } from './statements.ts';
import { Text } from './text.ts';
import {
  type Callable,
  Dict,
  isMissing,
  List,
  nextSerial,
  type Slot,
  slotOf,
  Thrown,
  textOf,
  Unknown,
  unknownIn,
  unknownOf,
  type Value,
} from './values.ts';

type Node = acorn.AnyNode;

const DEPTH_LIMIT = 60;

function assigning(scope: Scope): Binder {
  return { scope, evaluate, set: (name, value) => scope.assign(name, value) };
}

/** True if this link of a chain, or one to its left, uses `?.`, so that the result may be undefined. */
function isOptional(node: Node): boolean {
  const link = withoutTypes(node);
  if (link.type === 'MemberExpression') return link.optional || isOptional(link.object);
  return link.type === 'CallExpression' && (link.optional || isOptional(link.callee));
}

function listOf(nodes: readonly (Node | null)[], scope: Scope): List {
  const list = new List([]);
  for (const node of nodes) {
    const added =
      node?.type === 'SpreadElement'
        ? scope.run.listOf(evaluate(node.argument, scope))
        : new List([node ? evaluate(node, scope) : undefined]);
    scope.run.spend(added.items.length);
    for (const item of added.items) list.items.push(item);
    list.isPartial ||= added.isPartial;
  }
  return list;
}

/** A config is one large object. Each of its options has a budget of its own, so a costly one takes no other with it. */
function propertySlot(node: Node, scope: Scope): Slot {
  const { run, parent } = scope;
  if (run.trace.unfollowed.has(node)) return slotOf(unfollowed({ node, scope }));
  const { account } = run;
  if (!parent) run.account = run.trace.accountOf(node);
  const slot = deferred({ node, scope }, () => evaluate(node, scope));
  run.account = account;
  return slot;
}

function objectOf(node: acorn.ObjectExpression, scope: Scope): Value {
  const dict = new Dict({}, scope.originOf(node));
  if (node.properties.some((each) => each.type === 'Property' && each.kind === 'set'))
    return unfollowed({ node, scope });
  for (const property of node.properties) {
    if (property.type === 'SpreadElement') {
      dict.spread(evaluate(property.argument, scope));
      continue;
    }
    const name = keyOf(property.key, property.computed, { scope, evaluate });
    const slot = propertySlot(property.value, scope);
    const getter = { read: (): Value => invoke(slot.read(), [], { owner: dict }, scope.run), isLive: true };
    const unknown = unknownIn(name);
    if (unknown) dict.spread(unknown.derive({ aliases: slot.possible() }));
    else
      dict.properties.set(textOf(name).value, {
        ...slot,
        ...(property.kind === 'get' && getter),
        key: scope.originOf(property.key),
      });
  }
  return dict;
}

/** A class or a generator function is not followed. Each use of it is a call to unknown code. */
function unfollowedFunction(node: Node, scope: Scope): Unknown {
  const code = { node, scope };
  const runsAtOnce = (member: Node): boolean =>
    member.type === 'StaticBlock' || (member.type === 'PropertyDefinition' && member.static);
  if (node.type.startsWith('Class') && (node as acorn.Class).body.body.some(runsAtOnce)) unfollowed(code);
  return unknownOf(
    [Object.assign((): Value => undefined, { code })],
    writtenName(node, scope.file),
    scope.originOf(node),
  );
}

function functionOf(node: acorn.Function, scope: Scope): Callable {
  const { run } = scope;
  function body(this: unknown, ...values: Value[]): Value {
    if (run.depth >= DEPTH_LIMIT) throw new OverBudget();
    run.depth++;
    try {
      const inner = scope.inner();
      const set = (name: string, value: Value): void => inner.declare(name, slotOf(value));
      if (node.type === 'FunctionExpression' && node.id) set(node.id.name, whole);
      if (node.type !== 'ArrowFunctionExpression') set('this', this as Value);
      if (node.type !== 'ArrowFunctionExpression') set('arguments', new List(values));
      for (const name of varNamesIn(node as Node)) set(name, undefined);
      bindItems(node.params, new List(values), { scope: inner, evaluate, set });
      if (node.body.type !== 'BlockStatement') return evaluate(node.body, inner);
      const jump = statements.executeAll(node.body.body, inner);
      return jump?.kind === 'return' ? jump.value : undefined;
    } finally {
      run.depth--;
    }
  }
  const plainFunction = Object.assign(body, { code: { node: node as Node, scope } });
  const whole: Callable = node.async ? asynchronous(plainFunction, run) : plainFunction;
  return whole;
}

function assignment({ operator, left, right }: acorn.AssignmentExpression, scope: Scope): Value {
  const sign = operator.slice(0, -1);
  const origins = [scope.originOf(left), scope.originOf(right)] as const;
  const assigned = (value: Value): Value => {
    bind(left, value, assigning(scope));
    return value;
  };
  if (sign === '') return assigned(evaluate(right, scope));
  const before = evaluate(left, scope);
  return /^[&|?]{2}$/.test(sign)
    ? assigned(logical(sign, before, () => evaluate(right, scope), scope.run))
    : assigned(binary(sign, before, evaluate(right, scope), origins, scope.run));
}

function unary({ operator, argument }: acorn.UnaryExpression, scope: Scope): Value {
  const target = withoutTypes(argument);
  if (operator === 'delete' && target.type === 'MemberExpression') {
    const [owner, key] = [evaluate(target.object, scope), keyOf(target.property, target.computed, { scope, evaluate })];
    setMember(owner, owner instanceof List ? new Unknown('delete') : key, undefined, scope.run);
    if (owner instanceof Dict && !owner.others) owner.properties.delete(textOf(key).value);
    return true;
  }
  const value = evaluate(argument, scope);
  if (operator === '!') return negated(value, scope.run);
  // `window` is undefined, because a robots.txt is generated on a server.
  if (operator === 'typeof')
    return target.type === 'Identifier' && target.name === 'window' ? Text.of('undefined') : typeName(value);
  if (operator === 'void') return undefined;
  return operator === '-' && typeof value === 'number'
    ? -value
    : new Unknown(writtenName(argument, scope.file), scope.originOf(argument));
}

/** Gives the object that a member is read from too, because a call passes it on as `this`. */
function memberWithOwner(node: acorn.MemberExpression, scope: Scope): [member: Value, owner: Value] {
  const owner = evaluate(node.object, scope);
  if (isMissing(owner) && isOptional(node)) return [undefined, undefined];
  if (isMissing(owner)) throw new Thrown(`Cannot read a property of ${owner}`, scope.originOf(node));
  const key = keyOf(node.property, node.computed, { scope, evaluate });
  scope.run.place = scope.originOf(node);
  return [memberOf(owner, key, scope.run), owner];
}

function callOf(node: acorn.CallExpression | acorn.NewExpression, scope: Scope, isAwaited: boolean): Value {
  const { run } = scope;
  const target = withoutTypes(node.callee);
  const [callee, owner] =
    target.type === 'MemberExpression' ? memberWithOwner(target, scope) : [evaluate(target, scope)];
  if (isMissing(callee) && isOptional(node)) return undefined;
  const { items, isPartial } = listOf(node.arguments, scope);
  const name = writtenName(target, scope.file);
  // Neither a constructor of the project nor a call with an unknown number of arguments is followed.
  const isOwn = typeof callee === 'function' && callee.code !== undefined;
  const isUnfollowed =
    (isOwn && (node.type === 'NewExpression' || isPartial)) || (callee instanceof Dict && callee.others);
  run.place = scope.originOf(node);
  const called = isUnfollowed ? unknownOf([callee], name, run.place) : callee;
  return run.repeating(isPartial, () => invoke(called, items, { owner, name, isAwaited }, run));
}

function templateParts({ quasis, expressions }: acorn.TemplateLiteral, scope: Scope, isRaw = false): Text {
  const parts = quasis.flatMap(({ start, end }, at) => {
    const inner = expressions[at];
    const { file } = scope;
    const text = isRaw ? Text.of(file.text.slice(start, end), { file, start, end }) : literalText(file, start, end);
    return [text, ...(inner ? [textOf(evaluate(inner, scope), scope.originOf(inner))] : [])];
  });
  return concatenated(parts, scope.run);
}

function tagged({ tag, quasi }: acorn.TaggedTemplateExpression, scope: Scope): Value {
  const name = writtenName(tag, scope.file);
  if (name === 'String.raw') return templateParts(quasi, scope, true);
  const strings = new List(quasi.quasis.map(({ start, end }) => literalText(scope.file, start, end)));
  return invoke(evaluate(tag, scope), [strings, ...listOf(quasi.expressions, scope).items], { name }, scope.run);
}

/** An unknown value that this expression has just made is named after it, so a hole shows what the user wrote. */
function named(node: Node, scope: Scope, work: () => Value): Value {
  const serial = nextSerial();
  const value = work();
  if (value instanceof Unknown && value.serial > serial && !value.keepsName)
    Object.assign(value, { name: writtenName(node, scope.file), origin: scope.originOf(node) });
  return value;
}

export function evaluate(wrapped: Node, scope: Scope): Value {
  const node = withoutTypes(wrapped);
  const { run, file } = scope;
  const here = scope.originOf(node);
  run.spend();
  run.place = here;
  switch (node.type) {
    case 'Literal':
      if (typeof node.value === 'string') return literalText(file, node.start + 1, node.end - 1);
      return typeof node.value === 'bigint' ? Number(node.value) : node.value;
    case 'TemplateLiteral':
      return templateParts(node, scope);
    case 'TaggedTemplateExpression':
      return tagged(node, scope);
    case 'Identifier': {
      const variable = scope.find(node.name);
      return variable ? variable.read() : globalValue(node.name, run);
    }
    case 'ThisExpression':
      return scope.find('this')?.read() ?? new Unknown('this', here);
    case 'MetaProperty':
      return run.provided.get('import.meta') ?? new Unknown('import.meta', here);
    case 'ArrayExpression':
      return listOf(node.elements, scope);
    case 'ObjectExpression':
      return objectOf(node, scope);
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
    case 'FunctionDeclaration':
      return node.generator ? unfollowedFunction(node, scope) : functionOf(node, scope);
    case 'ClassExpression':
    case 'ClassDeclaration':
      return unfollowedFunction(node, scope);
    case 'MemberExpression':
      return named(node, scope, () => memberWithOwner(node, scope)[0]);
    case 'NewExpression':
    case 'CallExpression':
      return named(node, scope, () => callOf(node, scope, false));
    case 'AwaitExpression': {
      const inner = withoutTypes(node.argument);
      if (inner.type === 'CallExpression') return named(inner, scope, () => callOf(inner, scope, true));
      return settled(evaluate(inner, scope), run);
    }
    case 'ImportExpression':
      return invoke(scope.find('import')?.read(), [evaluate(node.source, scope)], {}, run);
    case 'ConditionalExpression':
      return evaluate(run.isTrue(evaluate(node.test, scope)) ? node.consequent : node.alternate, scope);
    case 'LogicalExpression':
      return logical(node.operator, evaluate(node.left, scope), () => evaluate(node.right, scope), run);
    case 'BinaryExpression': {
      const origins = [scope.originOf(node.left), scope.originOf(node.right)] as const;
      return binary(node.operator, evaluate(node.left, scope), evaluate(node.right, scope), origins, run);
    }
    case 'UnaryExpression':
      return unary(node, scope);
    case 'AssignmentExpression':
      return assignment(node, scope);
    case 'UpdateExpression': {
      const before = evaluate(node.argument, scope);
      const after = binary('-', before, node.operator === '++' ? -1 : 1, [here, here], run);
      bind(node.argument, after, assigning(scope));
      return node.prefix ? after : before;
    }
    case 'SequenceExpression':
      return listOf(node.expressions, scope).items.at(-1);
    default:
      return unfollowed({ node, scope });
  }
}

export const statements = new Statements(evaluate);
