// What is not followed is unknown. A list or an object that reaches unknown code can be changed at any later time, and
// so can everything that a function can reach once unknown code has that function.

import { writtenName } from './parse.ts';
import { type Reference, referencesIn } from './references.ts';
import type { Run } from './run.ts';
import { Text } from './text.ts';
import { type Code, Dict, List, partsOf, Unknown, type Value } from './values.ts';

/** The methods of arrays, Sets, Maps, strings and promises that do not change the value that they are called on. */
export const READING_METHOD =
  /^(?:at|concat|entries|every|filter|find(?:Last)?(?:Index)?|flat(?:Map)?|forEach|get|has(?:OwnProperty)?|includes|(?:lastI|i)ndexOf|join|keys|map|reduce(?:Right)?|slice|some|to[A-Z]\w+|values|with|trim\w*|(?:starts|ends)With|replace(?:All)?|split|match|test)$/;

function usesThis(value: Value): boolean {
  const node = typeof value === 'function' ? value.code?.node : undefined;
  return (
    node !== undefined &&
    'body' in node &&
    [node.body].flat().some((body) => referencesIn(body).some(({ name }) => name === 'this'))
  );
}

/** Hands values to one piece of unknown code. */
class Loss {
  private readonly cause: Unknown;
  private readonly run: Run;
  private readonly seen = new Set<Value>();

  constructor(cause: Unknown, run: Run) {
    this.cause = cause.derive({ aliases: [] });
    this.run = run;
  }

  value(value: Value): void {
    if (value instanceof Text || this.seen.has(value)) return;
    this.seen.add(value);
    this.run.spend();
    if (typeof value === 'function') {
      if (value.code) this.code(value.code);
      for (const used of value.uses ?? []) this.value(used);
      return;
    }
    const isContainer = value instanceof List || value instanceof Dict;
    if (isContainer && value.lostTo) return;
    const parts = [...partsOf(value)];
    if (isContainer && !(value instanceof Dict && value.isFixed)) this.empty(value);
    for (const part of parts) this.value(part);
  }

  code({ node, scope }: Code): void {
    for (const reference of referencesIn(node)) {
      const variable = scope.find(reference.name);
      this.run.spend();
      if (!variable) continue;
      if (reference.use === 'assigned' && reference.keys.length === 0 && !variable.lostTo) {
        this.run.change(variable);
        variable.lostTo = this.cause.derive({ name: reference.name });
      }
      variable.watchers ??= new Map();
      variable.watchers.set(reference, (value) => new Loss(this.cause, this.run).use(value, reference));
      for (const value of variable.possible()) this.use(value, reference);
    }
  }

  private empty(container: List | Dict): void {
    this.run.change(container);
    container.lostTo = this.cause;
    if (container instanceof List) {
      container.isPartial = true;
      container.items.splice(0, container.items.length, this.cause.derive());
    } else {
      container.spread(this.cause);
      container.text &&= Text.hole(this.cause.name, this.cause.origin);
    }
  }

  private property(owner: Dict, name: string): void {
    const earlier = owner.properties.get(name);
    if (owner.lostTo || earlier?.isLost) return;
    this.run.change(owner);
    const unknown = this.cause.derive({ name, aliases: earlier?.possible() ?? [] });
    owner.properties.set(name, { read: () => unknown.derive(), possible: () => unknown.aliases, isLost: true });
  }

  /** Forgets no more of a value than one use of it can change. Reading `paths.length` changes nothing. */
  private use(value: Value, { keys, use }: Pick<Reference, 'keys' | 'use'>): void {
    if (use === 'read') return;
    const [key, ...rest] = keys;
    const isMethodCall = use === 'called' && keys.length === 1;
    const changesList = value instanceof List && isMethodCall && !READING_METHOD.test(key ?? '');
    const changesObject = isMethodCall && partsOf(value, key).some(usesThis);
    const isWalkable = keys.length > 0 && (value instanceof List || value instanceof Dict);
    const isAssignment = use === 'assigned' && keys.length === 1;
    if (isAssignment && value instanceof Dict && key !== undefined) this.property(value, key);
    else if (!isWalkable || changesList || changesObject || isAssignment) this.value(value);
    else if (!(value instanceof List && (key === 'length' || key === 'size')))
      for (const part of partsOf(value, key)) this.use(part, { keys: rest, use });
  }
}

/** Makes everything unknown that unknown code can change through these values. */
export function forget(values: readonly Value[], cause: Unknown, run: Run): void {
  const loss = new Loss(cause, run);
  for (const value of values) loss.value(value);
}

/** Gives the value of code that is not evaluated, and makes everything unknown that the code can change. */
export function unfollowed(code: Code, name: string = writtenName(code.node, code.scope.file)): Unknown {
  const unknown = new Unknown(name, code.scope.originOf(code.node));
  new Loss(unknown, code.scope.run).code(code);
  return unknown;
}
