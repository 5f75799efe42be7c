// Computes the value that JavaScript code would produce, from its syntax tree alone. The project's code is never run.

import type * as acorn from 'acorn';
import { globalValue } from './globals.ts';
import { literalText } from './literals.ts';
import { memberOf, setMember } from './members.ts';
import { binary, concatenated, negated, typeName } from './operators.ts';
import { OverBudget } from './over-budget.ts';
import { unwrapped } from './parse.ts';
import { lazily, type Scope } from './scope.ts';
import { Text } from './text.ts';
import { forgetCallbacks, forgetEffects } from './unfollowed.ts';
import {
  type Callable,
  Dict,
  forget,
  isMissing,
  List,
  Thrown,
  textOf,
  Unknown,
  unknownIn,
  type Value,
} from './values.ts';

type Node = acorn.AnyNode;
/** How a statement ended. Undefined means that execution continues with the next statement. */
type Jump = { readonly kind: 'return'; readonly value: Value } | { readonly kind: 'break' | 'continue' } | undefined;

const DEPTH_LIMIT = 60;

function keyOf(key: Node, isComputed: boolean, scope: Scope): Value {
  return !isComputed && key.type === 'Identifier' ? Text.of(key.name) : evaluate(key, scope);
}

/** True if this link of a chain, or one to its left, uses `?.`, so that the result may be undefined. */
function isOptional(node: Node): boolean {
  const link = unwrapped(node);
  if (link.type === 'MemberExpression') return link.optional || isOptional(link.object);
  return link.type === 'CallExpression' && (link.optional || isOptional(link.callee));
}

function listOf(nodes: readonly (Node | null)[], scope: Scope): List {
  const list = new List([]);
  for (const node of nodes) {
    const added =
      node?.type === 'SpreadElement'
        ? scope.run.listOf(evaluate(node.argument, scope))
        : new List([node && evaluate(node, scope)]);
    scope.run.spend(added.items.length);
    for (const item of added.items) list.items.push(item);
    list.isPartial ||= added.isPartial;
  }
  return list;
}

function objectOf(node: acorn.ObjectExpression, scope: Scope): Dict {
  const dict = new Dict({}, scope.originOf(node));
  for (const property of node.properties) {
    if (property.type === 'SpreadElement') {
      dict.spread(evaluate(property.argument, scope));
      continue;
    }
    const key = keyOf(property.key, property.computed, scope);
    const work = (): Value => evaluate(property.value, scope);
    const read = property.kind === 'get' ? (): Value => scope.run.call(work()) : lazily(work);
    // Only properties inside a function or block are evaluated at once. An object at the top of a module is often a
    // config, most of which has nothing to do with robots.txt.
    if (scope.parent && property.kind === 'init') read();
    if (unknownIn(key)) dict.spread(unknownIn(key));
    else dict.properties.set(textOf(key).value, { read, key: scope.originOf(property.key) });
  }
  return dict;
}

function functionOf(node: acorn.Function, scope: Scope): Callable {
  const { run } = scope;
  const code = { node: node as Node, scope };
  const call: Callable = (...values) => {
    if (node.generator) {
      forgetEffects(code, values);
      return new Unknown('generator', run.place);
    }
    if (++run.depth > DEPTH_LIMIT) throw new OverBudget();
    try {
      const inner = scope.inner();
      inner.home = inner;
      bindItems(node.params, new List(values), inner, (name, value) => inner.declare(name, () => value));
      if (node.body.type !== 'BlockStatement') return evaluate(node.body, inner);
      const jump = executeAll(node.body.body, inner);
      return jump?.kind === 'return' ? jump.value : undefined;
    } finally {
      run.depth--;
    }
  };
  return Object.assign(call, { code });
}

/** Classes are not evaluated. An instance may keep its arguments and change them later, so those become unknown. */
function classOf(node: Node, scope: Scope): Callable {
  forgetEffects({ node, scope });
  return (...values) => {
    const instance = new Unknown('class', scope.run.place);
    for (const value of values) forget(value, instance);
    return scope.run.call(instance);
  };
}

type Binder = (name: string, value: Value) => void;

function bindItems(patterns: readonly (acorn.Pattern | null)[], list: Value, scope: Scope, set: Binder): void {
  for (const [at, pattern] of patterns.entries()) {
    const rest = (): Value => (list instanceof List ? new List(list.items.slice(at), list.isPartial) : unknownIn(list));
    if (pattern?.type === 'RestElement') bind(pattern.argument, rest(), scope, set);
    else if (pattern) bind(pattern, memberOf(list, at, scope.run), scope, set);
  }
}

/** Binds a value to a pattern, destructuring it as a declaration, a parameter or an assignment does. */
export function bind(target: Node, value: Value, scope: Scope, set: Binder): void {
  const pattern = unwrapped(target);
  const { run } = scope;
  run.place = scope.originOf(pattern);
  if (pattern.type === 'Identifier') set(pattern.name, value);
  else if (pattern.type === 'AssignmentPattern')
    bind(pattern.left, value === undefined ? evaluate(pattern.right, scope) : value, scope, set);
  else if (pattern.type === 'ArrayPattern') bindItems(pattern.elements, value, scope, set);
  else if (pattern.type === 'MemberExpression')
    setMember(evaluate(pattern.object, scope), keyOf(pattern.property, pattern.computed, scope), value, run);
  else if (pattern.type === 'ObjectPattern') {
    const rest = new Dict().spread(value);
    for (const property of pattern.properties) {
      if (property.type === 'RestElement') bind(property.argument, rest, scope, set);
      else {
        const key = keyOf(property.key, property.computed, scope);
        rest.properties.delete(textOf(key).value);
        run.place = scope.originOf(property);
        bind(property.value, memberOf(value, key, run), scope, set);
      }
    }
  }
}

function logical(operator: string, left: Value, right: () => Value, scope: Scope): Value {
  if (operator === '&&') return scope.run.isTrue(left) ? right() : left instanceof Unknown ? false : left;
  if (left instanceof Unknown && left.variable && scope.run.environment.triesAllValues) {
    const isSkipped = operator === '??' ? scope.run.equals(left, undefined) : !scope.run.isTrue(left);
    return isSkipped ? right() : left;
  }
  // Either side may be the result, and so the result is unknown too.
  if (left instanceof Unknown) return left.variable ? left : left.derive();
  return (operator === '??' ? isMissing(left) : !scope.run.isTrue(left)) ? right() : left;
}

function assignment({ operator, left, right }: acorn.AssignmentExpression, scope: Scope): Value {
  const sign = operator.slice(0, -1);
  const given = (): Value => evaluate(right, scope);
  const origins = [scope.originOf(left), scope.originOf(right)] as const;
  const combined = (): Value =>
    /^[&|?]{2}$/.test(sign)
      ? logical(sign, evaluate(left, scope), given, scope)
      : binary(sign, evaluate(left, scope), given(), origins, scope.run);
  const value = sign === '' ? given() : combined();
  bind(left, value, scope, (name, each) => scope.assign(name, each));
  return value;
}

function unary({ operator, argument }: acorn.UnaryExpression, scope: Scope): Value {
  if (operator === 'delete' && argument.type === 'MemberExpression') {
    const [owner, key] = [evaluate(argument.object, scope), keyOf(argument.property, argument.computed, scope)];
    setMember(owner, key, undefined, scope.run);
    return owner instanceof Dict ? owner.properties.delete(textOf(key).value) : true;
  }
  const value = evaluate(argument, scope);
  if (operator === '!') return negated(value, scope.run);
  // `window` is undefined, because a robots.txt is generated on a server.
  if (operator === 'typeof')
    return argument.type === 'Identifier' && argument.name === 'window' ? Text.of('undefined') : typeName(value);
  if (operator === 'void') return undefined;
  return operator === '-' && typeof value === 'number' ? -value : new Unknown('value', scope.originOf(argument));
}

export function evaluate(wrapped: Node, scope: Scope): Value {
  const node = unwrapped(wrapped);
  const { run, file } = scope;
  const here = scope.originOf(node);
  run.spend();
  run.place = here;
  switch (node.type) {
    case 'Literal':
      if (typeof node.value === 'string') return literalText(file, node.start + 1, node.end - 1);
      return typeof node.value === 'bigint' ? Number(node.value) : node.value;
    case 'TemplateLiteral': {
      const parts = node.quasis.flatMap(({ start, end }, at) => {
        const inner = node.expressions[at];
        return [
          literalText(file, start, end),
          ...(inner ? [textOf(evaluate(inner, scope), scope.originOf(inner))] : []),
        ];
      });
      return concatenated(parts, run);
    }
    case 'Identifier':
      return (scope.find(node.name) ?? (() => globalValue(node.name, run)))();
    case 'MetaProperty':
      return run.provided.get('import.meta');
    case 'ArrayExpression':
      return listOf(node.elements, scope);
    case 'ObjectExpression':
      return objectOf(node, scope);
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
    case 'FunctionDeclaration':
      return functionOf(node, scope);
    case 'ClassExpression':
    case 'ClassDeclaration':
      return classOf(node, scope);
    case 'MemberExpression': {
      const owner = evaluate(node.object, scope);
      if (isMissing(owner) && isOptional(node)) return undefined;
      if (isMissing(owner)) throw new Thrown(`Cannot read a property of ${owner}`, here);
      const key = keyOf(node.property, node.computed, scope);
      run.place = here;
      return memberOf(owner, key, run);
    }
    case 'NewExpression':
    case 'CallExpression': {
      const callee = evaluate(node.callee, scope);
      if (isMissing(callee) && isOptional(node)) return undefined;
      const { items } = listOf(node.arguments, scope);
      if (typeof callee !== 'function') forgetCallbacks(node.arguments, items, scope);
      run.place = here;
      return run.call(callee, ...items);
    }
    case 'ImportExpression':
      return run.call(scope.find('require')?.(), evaluate(node.source, scope));
    case 'ConditionalExpression':
      return evaluate(run.isTrue(evaluate(node.test, scope)) ? node.consequent : node.alternate, scope);
    case 'LogicalExpression':
      return logical(node.operator, evaluate(node.left, scope), () => evaluate(node.right, scope), scope);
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
      const after = binary(node.operator.charAt(0), before, 1, [here, here], run);
      bind(node.argument, after, scope, (name, value) => scope.assign(name, value));
      return node.prefix ? after : before;
    }
    case 'SequenceExpression':
      return listOf(node.expressions, scope).items.at(-1);
    default:
      return new Unknown('expression', here);
  }
}

function executeAll(statements: readonly Node[], scope: Scope): Jump {
  for (const node of statements) {
    if ((node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration') && node.id)
      scope.declare(
        node.id.name,
        lazily(() => evaluate(node, scope)),
      );
  }
  for (const node of statements) {
    const jump = execute(node, scope);
    if (jump) return jump;
  }
  return undefined;
}

/** Runs a loop's body once for each of these scopes. */
function repeat(body: Node, rounds: Iterable<Scope>): Jump {
  for (const scope of rounds) {
    scope.run.spend();
    const jump = execute(body, scope);
    if (jump && jump.kind !== 'continue') return jump.kind === 'return' ? jump : undefined;
  }
  return undefined;
}

function* roundsOver(
  { type, left, right }: acorn.ForOfStatement | acorn.ForInStatement,
  scope: Scope,
): Iterable<Scope> {
  const { run } = scope;
  const subject = evaluate(right, scope);
  const keys = (): Value => run.call(memberOf(globalValue('Object', run), Text.of('keys'), run), subject);
  const target = left.type === 'VariableDeclaration' ? left.declarations[0]?.id : left;
  for (const item of run.listOf(type === 'ForInStatement' ? keys() : subject).items) {
    const inner = scope.inner();
    const set: Binder = (name, value) =>
      target === left ? scope.assign(name, value) : inner.declare(name, () => value);
    if (target) bind(target, item, inner, set);
    yield inner;
  }
}

function* roundsWhile(node: acorn.ForStatement | acorn.WhileStatement, outer: Scope): Iterable<Scope> {
  let scope = outer.inner();
  if ('init' in node && node.init) execute(node.init, scope);
  while (!node.test || scope.run.isTrue(evaluate(node.test, scope))) {
    yield scope;
    scope = scope.nextRound();
    if ('update' in node && node.update) evaluate(node.update, scope);
  }
}

function switchOver({ discriminant, cases }: acorn.SwitchStatement, scope: Scope): Jump {
  const { run } = scope;
  const value = evaluate(discriminant, scope);
  const chosen =
    cases.find(({ test }) => test && run.isTrue(run.equals(value, evaluate(test, scope)))) ??
    cases.find(({ test }) => !test);
  const statements = chosen ? cases.slice(cases.indexOf(chosen)).flatMap(({ consequent }) => consequent) : [];
  const jump = executeAll(statements, scope.inner());
  return jump?.kind === 'break' ? undefined : jump;
}

function attempt({ block, handler, finalizer }: acorn.TryStatement, scope: Scope): Jump {
  const { run } = scope;
  const guarded = (): Jump => {
    const calls = run.unknownCalls;
    try {
      const jump = execute(block, scope);
      // A call to unknown code may throw, so the catch block is also a possible path.
      if (!handler || calls === run.unknownCalls || run.isTrue(new Unknown('no error', scope.originOf(block))))
        return jump;
    } catch (error) {
      if (!(error instanceof Thrown) || !handler) throw error;
    }
    const inner = scope.inner();
    if (handler.param)
      bind(handler.param, new Unknown('error'), inner, (name, value) => inner.declare(name, () => value));
    return execute(handler.body, inner);
  };
  let jump: Jump;
  try {
    jump = guarded();
  } catch (error) {
    const rescue = error instanceof Thrown && finalizer ? execute(finalizer, scope) : undefined;
    if (rescue) return rescue;
    throw error;
  }
  return (finalizer && execute(finalizer, scope)) ?? jump;
}

/**
 * A call whose result is unused is made for its side effects. If the called code is unknown, the lists and objects that
 * were passed to it become unknown too.
 */
function forgetChanged(result: Value, isHarmless: boolean): void {
  if (isHarmless || !(result instanceof Unknown)) return;
  for (const value of result.arguments ?? []) forget(value, result);
}

export function execute(node: Node, scope: Scope): Jump {
  switch (node.type) {
    case 'VariableDeclaration':
      for (const { id, init } of node.declarations) {
        const owner = node.kind === 'var' ? scope.home : scope;
        const isRepeat = node.kind === 'var' && !init && id.type === 'Identifier' && owner.find(id.name);
        if (!isRepeat)
          bind(id, init ? evaluate(init, scope) : undefined, scope, (name, value) => owner.declare(name, () => value));
      }
      return undefined;
    case 'ReturnStatement':
      return { kind: 'return', value: node.argument ? evaluate(node.argument, scope) : undefined };
    case 'BlockStatement':
      return executeAll(node.body, scope.inner());
    case 'IfStatement': {
      const branch = scope.run.isTrue(evaluate(node.test, scope)) ? node.consequent : node.alternate;
      return branch ? execute(branch, scope) : undefined;
    }
    case 'ForOfStatement':
    case 'ForInStatement':
      return repeat(node.body, roundsOver(node, scope));
    case 'ForStatement':
    case 'WhileStatement':
      return repeat(node.body, roundsWhile(node, scope));
    case 'SwitchStatement':
      return switchOver(node, scope);
    case 'TryStatement':
      return attempt(node, scope);
    case 'BreakStatement':
    case 'ContinueStatement':
      return { kind: node.type === 'BreakStatement' ? 'break' : 'continue' };
    case 'ThrowStatement': {
      const error = evaluate(node.argument, scope);
      throw new Thrown(textOf(error instanceof Dict ? error.get('message') : error).value, scope.originOf(node));
    }
    case 'DoWhileStatement':
    case 'LabeledStatement':
      // Skipping these statements would hide what they change, so the whole evaluation is abandoned.
      throw new OverBudget();
    case 'ExpressionStatement':
      if (scope.file.text.startsWith('this.', node.start)) throw new OverBudget();
      return void forgetChanged(evaluate(node.expression, scope), scope.file.text.startsWith('console.', node.start));
    default:
      return void evaluate(node, scope);
  }
}
