import type * as acorn from 'acorn';
import { call, settled } from './calls.ts';
import { deferred } from './deferred.ts';
import { namesIn } from './effects.ts';
import { unfollowed } from './forget.ts';
import { globalValue } from './globals.ts';
import { OverBudget } from './over-budget.ts';
import { type Binder, bind } from './patterns.ts';
import { guarded, thrownFor } from './promises.ts';
import { isVar, namesDeclaredBy, withoutExport } from './references.ts';
import type { Scope } from './scope.ts';
import { Text } from './text.ts';
import { Dict, List, partsOf, propertyOf, slotOf, Thrown, Unknown, type Value } from './values.ts';

type Node = acorn.AnyNode;
/** How a statement ended. Undefined means that execution continues with the next statement. */
type Jump = { readonly kind: 'return'; readonly value: Value } | { readonly kind: 'break' | 'continue' } | undefined;

/** Acorn's own types do not include TypeScript's syntax. */
interface EnumDeclaration {
  readonly id: acorn.Identifier;
  readonly members: readonly { readonly id: acorn.Identifier | acorn.Literal; readonly initializer?: Node }[];
}

/** Executes statements. Expressions hold functions, which hold statements, so `evaluate` is passed in. */
export class Statements {
  private readonly evaluate: Binder['evaluate'];

  constructor(evaluate: Binder['evaluate']) {
    this.evaluate = evaluate;
  }

  /** Makes the variables and functions of a block, which exist before its first statement runs. */
  hoist(statements: readonly Node[], scope: Scope): void {
    for (const node of statements.map(withoutExport)) {
      if (node.type === 'FunctionDeclaration' && node.id)
        scope.declare(node.id.name, slotOf(this.evaluate(node, scope)));
      else if (!isVar(node)) for (const name of namesDeclaredBy(node)) scope.reserve(name);
    }
  }

  executeAll(statements: readonly Node[], scope: Scope): Jump {
    this.hoist(statements, scope);
    for (const node of statements) {
      const jump = this.execute(node, scope);
      if (jump) return jump;
    }
    return undefined;
  }

  execute(node: Node, scope: Scope): Jump {
    const { evaluate } = this;
    switch (node.type) {
      case 'VariableDeclaration':
        for (const declarator of node.declarations) this.declare(declarator, node.kind, scope);
        return undefined;
      case 'FunctionDeclaration':
      case 'EmptyStatement':
        return undefined;
      case 'ClassDeclaration':
        return void scope.declare(node.id?.name ?? '', slotOf(evaluate(node, scope)));
      case 'ReturnStatement':
        return { kind: 'return', value: node.argument ? evaluate(node.argument, scope) : undefined };
      case 'BlockStatement':
        return this.executeAll(node.body, scope.inner());
      case 'IfStatement': {
        const branch = scope.run.isTrue(evaluate(node.test, scope)) ? node.consequent : node.alternate;
        return branch ? this.execute(branch, scope) : undefined;
      }
      case 'ForOfStatement':
      case 'ForInStatement':
        return this.loopOver(node, scope);
      case 'ForStatement':
      case 'WhileStatement':
      case 'DoWhileStatement':
        return this.repeat(node.body, this.roundsWhile(node, scope));
      case 'SwitchStatement':
        return this.switchOver(node, scope);
      case 'TryStatement':
        return this.attempt(node, scope);
      case 'BreakStatement':
      case 'ContinueStatement':
        return { kind: node.type === 'BreakStatement' ? 'break' : 'continue' };
      case 'ThrowStatement': {
        const error = evaluate(node.argument, scope);
        scope.run.place = scope.originOf(node);
        throw thrownFor(error, scope.run);
      }
      case 'LabeledStatement':
        // The statement may return from its function, so it cannot be taken as unknown code by itself.
        throw new OverBudget();
      case 'ExpressionStatement':
        return void evaluate(node.expression, scope);
      default:
        if ((node.type as string) === 'TSEnumDeclaration') this.declareEnum(node as unknown as EnumDeclaration, scope);
        else this.skip(node, scope);
        return undefined;
    }
  }

  /** Takes a statement as unknown code. Each name that it declares gets an unknown value of that name. */
  skip(node: Node, scope: Scope): Unknown {
    const names = namesDeclaredBy(node);
    const unknown = unfollowed({ node, scope }, names[0]);
    for (const name of names) scope.declare(name, slotOf(unknown.derive({ name })));
    return unknown;
  }

  private declaring(scope: Scope): Binder {
    return { scope, evaluate: this.evaluate, set: (name, value) => scope.declare(name, slotOf(value)) };
  }

  private assigning(scope: Scope): Binder {
    return { scope, evaluate: this.evaluate, set: (name, value) => scope.assign(name, value) };
  }

  private declare({ id, init }: acorn.VariableDeclarator, kind: string, scope: Scope): void {
    const value = (): Value => (init ? this.evaluate(init, scope) : undefined);
    if (kind === 'var') {
      if (init) bind(id, value(), this.assigning(scope));
    } else if (id.type === 'Identifier') {
      scope.declare(id.name, deferred({ node: init ?? id, scope }, value));
    } else {
      const all = deferred({ node: init ?? id, scope }, () => {
        const inner = scope.inner();
        bind(id, value(), this.declaring(inner));
        return new Dict(Object.fromEntries(namesIn(id).map((name) => [name, inner.find(name)?.read()])));
      });
      for (const name of namesIn(id)) {
        const possible = (): Value[] => all.possible().flatMap((values) => partsOf(values, name));
        scope.declare(name, { read: () => propertyOf(all.read(), name), possible });
      }
    }
  }

  private declareEnum({ id, members }: EnumDeclaration, scope: Scope): void {
    const [values, inner] = [Object.assign(new Dict(), { isFixed: true }), scope.inner()];
    let next: Value = 0;
    for (const member of members) {
      const name = member.id.type === 'Identifier' ? member.id.name : String(member.id.value);
      const value: Value = member.initializer ? this.evaluate(member.initializer, inner) : next;
      values.set(name, value, scope.originOf(member.id));
      inner.declare(name, slotOf(value));
      // A member with a number can also be looked up by that number.
      if (typeof value === 'number') values.set(String(value), Text.of(name, scope.originOf(member.id)));
      next = typeof value === 'number' ? value + 1 : new Unknown(name);
    }
    scope.declare(id.name, slotOf(values));
  }

  /** Runs a loop's body once for each of these scopes. */
  private repeat(body: Node, rounds: Iterable<Scope>): Jump {
    for (const scope of rounds) {
      scope.run.spend();
      const jump = this.execute(body, scope);
      if (jump && jump.kind !== 'continue') return jump.kind === 'return' ? jump : undefined;
    }
    return undefined;
  }

  private loopOver(node: acorn.ForOfStatement | acorn.ForInStatement, scope: Scope): Jump {
    const { run } = scope;
    const subject = this.evaluate(node.right, scope);
    const keys = (): Value => call(run, propertyOf(globalValue('Object', run), 'keys'), subject ?? new List([]));
    const list = run.listOf(node.type === 'ForInStatement' ? keys() : subject);
    return run.repeating(list.isPartial, () => this.repeat(node.body, this.roundsOver(node, list, scope)));
  }

  private *roundsOver(node: acorn.ForOfStatement | acorn.ForInStatement, list: List, scope: Scope): Iterable<Scope> {
    const { left } = node;
    const target = left.type === 'VariableDeclaration' ? (left.declarations[0]?.id ?? left) : left;
    for (const item of list.items) {
      const inner = scope.inner();
      const value = node.type === 'ForOfStatement' && node.await ? settled(item, scope.run) : item;
      bind(target, value, target === left || isVar(left) ? this.assigning(scope) : this.declaring(inner));
      yield inner;
    }
  }

  private *roundsWhile(
    node: acorn.ForStatement | acorn.WhileStatement | acorn.DoWhileStatement,
    outer: Scope,
  ): Iterable<Scope> {
    let scope = outer.inner();
    const init = node.type === 'ForStatement' ? node.init : undefined;
    if (init?.type === 'VariableDeclaration') this.execute(init, scope);
    else if (init) this.evaluate(init, scope);
    if (node.type === 'DoWhileStatement') yield scope;
    while (!node.test || scope.run.isTrue(this.evaluate(node.test, scope))) {
      yield scope;
      scope = scope.nextRound();
      if ('update' in node && node.update) this.evaluate(node.update, scope);
    }
  }

  private switchOver({ discriminant, cases }: acorn.SwitchStatement, scope: Scope): Jump {
    const { run } = scope;
    const value = this.evaluate(discriminant, scope);
    const chosen =
      cases.find(({ test }) => test && run.isTrue(run.equals(value, this.evaluate(test, scope)))) ??
      cases.find(({ test }) => !test);
    const statements = chosen ? cases.slice(cases.indexOf(chosen)).flatMap(({ consequent }) => consequent) : [];
    const jump = this.executeAll(statements, scope.inner());
    return jump?.kind === 'break' ? undefined : jump;
  }

  private attempt({ block, handler, finalizer }: acorn.TryStatement, scope: Scope): Jump {
    const work = (): Jump => this.execute(block, scope);
    const rescue = (error: Value): Jump => {
      const inner = scope.inner();
      if (handler?.param) bind(handler.param, error, this.declaring(inner));
      return handler ? this.execute(handler.body, inner) : undefined;
    };
    let jump: Jump;
    try {
      jump = handler ? guarded(work, rescue, scope.run) : work();
    } catch (error) {
      const overruling = error instanceof Thrown && finalizer ? this.execute(finalizer, scope) : undefined;
      if (overruling) return overruling;
      throw error;
    }
    return (finalizer && this.execute(finalizer, scope)) ?? jump;
  }
}
