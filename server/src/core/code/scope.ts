import type { AnyNode } from 'acorn';
import type { SourceFile } from './parse.ts';
import type { Run } from './run.ts';
import type { Origin } from './text.ts';
import { nextSerial, type Slot, slotOf, Unknown, type Value } from './values.ts';

export class Variable {
  readonly serial: number;
  /** Set if unknown code may assign to the variable at any time. */
  lostTo: Unknown | undefined;
  /** Unknown code that can see the variable also sees each later value. The key tells the same watcher from a new one. */
  watchers: Map<object, (value: Value) => void> | undefined;
  private slot: Slot;

  constructor(slot: Slot) {
    this.serial = nextSerial();
    this.slot = slot;
  }

  read(): Value {
    return this.lostTo?.derive() ?? this.slot.read();
  }

  possible(): readonly Value[] {
    return this.slot.possible();
  }

  hold(slot: Slot): void {
    this.slot = slot;
    for (const watch of this.watchers?.values() ?? []) for (const value of slot.possible()) watch(value);
  }
}

/** The variables of one block, function or module. */
export class Scope {
  readonly run: Run;
  readonly file: SourceFile;
  readonly parent: Scope | undefined;
  private readonly variables = new Map<string, Variable>();

  constructor(run: Run, file: SourceFile, parent?: Scope) {
    this.run = run;
    this.file = file;
    this.parent = parent;
  }

  inner(): Scope {
    return new Scope(this.run, this.file, this);
  }

  /** Each iteration of a loop has its own variables, which start with the values from the previous iteration. */
  nextRound(): Scope {
    const next = new Scope(this.run, this.file, this.parent);
    for (const [name, variable] of this.variables) next.declare(name, slotOf(variable.read()));
    return next;
  }

  originOf({ start, end }: AnyNode): Origin {
    return { file: this.file, start, end };
  }

  /** Gives one of this scope's own variables its first value. */
  declare(name: string, slot: Slot): void {
    const reserved = this.variables.get(name);
    if (reserved) reserved.hold(slot);
    else this.variables.set(name, new Variable(slot));
  }

  /** Makes a variable whose declaration is still to come. Until then, only code that runs later can be reading it. */
  reserve(name: string): void {
    if (!this.variables.has(name)) this.declare(name, { read: () => new Unknown(name), possible: () => [] });
  }

  find(name: string): Variable | undefined {
    return this.variables.get(name) ?? this.parent?.find(name);
  }

  assign(name: string, value: Value): void {
    const variable = this.find(name);
    if (!variable) {
      // An assignment to an undeclared name makes a global variable.
      this.run.change(this.run.provided);
      this.run.provided.set(name, value);
      return;
    }
    this.run.change(variable);
    const isCount = typeof value === 'number' && this.run.isChangedOften(variable);
    variable.hold(slotOf(isCount ? new Unknown(name, this.run.place) : value));
  }
}
