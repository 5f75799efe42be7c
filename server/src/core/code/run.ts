import { entry } from '../../base/collections.ts';
import { Decisions, type Path } from './decisions.ts';
import { type Environment, stageAskedBy } from './environment.ts';
import type { Snapshot } from './snapshot.ts';
import { type Origin, Text } from './text.ts';
import type { Account, Trace } from './trace.ts';
import {
  Dict,
  isMissing,
  List,
  nextSerial,
  Promised,
  plain,
  Thrown,
  Unknown,
  unknownIn,
  type Value,
} from './values.ts';

const PIECES_PER_STEP = 8;
const CHARACTERS_PER_STEP = 512;

/** Ends a trial, just before its code would change something that was there before it. */
export class SideEffect {
  readonly trial: Path;

  constructor(trial: Path) {
    this.trial = trial;
  }
}

/** A `try` block that is being evaluated. */
interface Guard {
  readonly serial: number;
  /** Whether unknown code succeeds. All such calls between two changes share it, as they fail with the same outcome. */
  success?: Unknown;
}

/** The state of one evaluation, along one path through the code's unknown conditions. */
export class Run {
  readonly snapshot: Snapshot;
  readonly environment: Environment;
  readonly trace: Trace;
  readonly decisions: Decisions;
  /** The exports of each module, by URI. */
  readonly modules = new Map<string, Dict>();
  /** What the framework provides without an import, or from any of its packages. */
  readonly provided = new Dict();
  readonly process = Object.assign(Dict.partly('process', { env: this.variables() }), { isFixed: true });
  /** The serial number of each thing that was changed, in the order of the changes. */
  readonly changes: number[] = [];
  /** The location of the expression that is being evaluated. */
  place: Origin | undefined;
  /** The top-level statement that pays for the steps. */
  account: Account;
  guards: Guard[] = [];
  depth = 0;
  awaits = 0;
  /** How often the run has met unknown code that may throw. */
  risks = 0;
  private repeatsSince = 0;

  constructor(snapshot: Snapshot, environment: Environment, trace: Trace, answers: readonly boolean[]) {
    this.snapshot = snapshot;
    this.environment = environment;
    this.trace = trace;
    this.decisions = new Decisions(answers);
    this.account = trace.accountOf(undefined);
  }

  spend(steps = 1): void {
    this.trace.spend(this.account, steps);
  }

  /** Charges for the size of a string, so that code which works on a huge one again and again runs out of steps. */
  spendOn(value: Value): void {
    if (value instanceof Text)
      this.spend(Math.floor(value.pieces.length / PIECES_PER_STEP + value.value.length / CHARACTERS_PER_STEP));
  }

  /** Must be called before a list, an object or a scope is changed. */
  change({ serial }: { readonly serial: number }): void {
    const trial = this.decisions.trials.find((each) => serial < each.serial);
    if (trial) throw new SideEffect(trial);
    this.changes.push(serial);
    for (const guard of this.guards) if (serial < guard.serial) guard.success = undefined;
  }

  /** Evaluates code that really runs an unknown number of times, if `isRepeated` is set. */
  repeating<T>(isRepeated: boolean, work: () => T): T {
    if (!isRepeated) return work();
    const outer = this.repeatsSince;
    this.repeatsSince = nextSerial();
    try {
      return work();
    } finally {
      this.repeatsSince = outer;
    }
  }

  /** True if a change to this would really be made an unknown number of times. */
  isChangedOften({ serial }: { readonly serial: number }): boolean {
    return serial < this.repeatsSince;
  }

  /** Notes that unknown code runs here. Inside a `try` block, one path then goes on in `catch`. */
  mayThrow(cause: Unknown): void {
    this.risks++;
    const guard = this.guards.at(-1);
    if (!guard) return;
    guard.success ??= new Unknown(`${cause.name} succeeds`, this.place);
    if (!this.isTrue(guard.success)) throw new Thrown(`${cause.name} fails`, this.place);
  }

  /** `process.env`, or a framework's own view of it. */
  variables(): Dict {
    return Object.assign(new Dict(), { others: (name: string) => this.variable(name), isFixed: true });
  }

  variable(name: string): Value {
    if (!this.trace.variables.has(name)) this.trace.variables.set(name, this.place);
    const { values, isComplete, triesAllValues } = this.environment;
    const unknown = Object.assign(new Unknown(name, this.place), {
      variable: name,
      stageVariable: name,
      keepsName: true,
    });
    if (triesAllValues) {
      // Frameworks use NODE_ENV in many ways besides comparing it, so its usual values are always tried.
      if (name === 'NODE_ENV')
        ['production', 'development'].some((stage) => this.decisions.isValueOf(name, Text.of(stage)));
      return (this.decisions.valueOf(name) ?? { value: unknown }).value;
    }
    if (name === 'NODE_ENV') entry(this.trace.stages, name, () => new Set()).add('development');
    const value = Object.hasOwn(values, name) ? values[name] : name === 'NODE_ENV' ? 'production' : undefined;
    if (value !== undefined) return Text.of(value, this.place);
    return isComplete ? undefined : unknown;
  }

  isTrue(value: Value): boolean {
    if (value instanceof Text && value.pieces.some(({ text, hole }) => text !== '' && !hole)) return true;
    const unknown = value instanceof Unknown ? value : unknownIn(value);
    if (!unknown || unknown.is === 'falsy') return Boolean(plain(value));
    if (unknown.opposite) return !this.isTrue(unknown.opposite);
    if (this.decisions.trials.length === 0) this.account.decisions++;
    return this.decisions.isTrue(unknown);
  }

  /**
   * Compares two values. An unknown variable that names a stage is assumed to equal `production` and similar words, and
   * not to equal the name of any other stage.
   */
  equals(a: Value, b: Value, isLoose = false): Value {
    const [unknown, other] = a instanceof Unknown ? [a, b] : [b, a];
    const { variable, stageVariable, isNot } = unknown instanceof Unknown ? unknown : ({} as Partial<Unknown>);
    if (other instanceof Text && other.value === isNot) return false;
    if (this.environment.triesAllValues) {
      if (variable && other instanceof Text && other.isKnown) return this.decisions.isValueOf(variable, other);
      if (variable && (other === undefined || (other === null && isLoose)))
        return this.decisions.isValueOf(variable, undefined);
    } else if (stageVariable && other instanceof Text) {
      const stage = stageAskedBy(stageVariable, other.value);
      if (stage) {
        entry(this.trace.stages, stageVariable, () => new Set()).add(stage === 'other' ? other.value : 'preview');
        const own = this.environment.stage;
        return own ? stage === 'other' && other.value.includes(own) : stage === 'production';
      }
    }
    if (isMissing(a) && isMissing(b)) return isLoose || a === b;
    // A loose comparison converts a list or an object to text first.
    const converts = isLoose && [a, b].some((each) => each instanceof List) && !isMissing(a) && !isMissing(b);
    const open = unknownIn(a, b) ?? (converts ? new Unknown('==', this.place) : undefined);
    // biome-ignore lint/suspicious/noDoubleEquals: this is the code's own operator
    return open?.derive({ is: 'boolean', aliases: [] }) ?? (isLoose ? plain(a) == plain(b) : plain(a) === plain(b));
  }

  /** Returns the items to loop over. An unknown list is tried both as empty and with one unknown item. */
  listOf(value: Value): List {
    if (value instanceof List) return value;
    const unknown = unknownIn(value) ?? (value instanceof Dict ? value.lostTo : undefined);
    if (unknown) return new List(this.isTrue(unknown.derive()) ? [unknown.derive()] : [], true);
    if (value instanceof Text) return new List([...value.value].map((letter) => Text.of(letter, value.origin)));
    throw new Thrown(`${value instanceof Promised ? 'A promise' : 'This value'} is not a list`, this.place);
  }
}
