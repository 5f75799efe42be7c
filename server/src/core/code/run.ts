import { entry } from '../../base/collections.ts';
import { OverBudget } from './over-budget.ts';
import type { SourceFile } from './parse.ts';
import type { Snapshot } from './snapshot.ts';
import { type Origin, Text } from './text.ts';
import { Dict, isMissing, List, plain, Unknown, unknownIn, type Value } from './values.ts';

export interface Environment {
  readonly values: Readonly<Record<string, string>>;
  /** If true, a variable that is missing from `values` is unset. If false, its value is unknown. */
  readonly isComplete: boolean;
  /** If true, no stage is assumed. Each variable is tried with every value that the code tells apart. */
  readonly triesAllValues?: boolean;
}

/** A production build whose environment variables are otherwise unknown. */
export const PRODUCTION: Environment = { values: {}, isComplete: false };

/** Every build that the code can tell apart. An edit must be right in all of them. */
export const ANY_BUILD: Environment = { values: {}, isComplete: false, triesAllValues: true };

/** `stated` comes from the project file, and only adds knowledge. `exact` describes one build, with all its variables. */
export function environmentOf(stated: Environment['values'], exact?: Environment['values']): Environment {
  return { values: { ...stated, ...exact }, isComplete: exact !== undefined };
}

const PIECES_PER_STEP = 8;
const CHARACTERS_PER_STEP = 512;

const PRODUCTION_STAGE = /^(?:prod|production|prd|live|main|master)$/i;
const OTHER_STAGE =
  /^(?:(?:deploy-)?preview|branch-deploy|review|stag(?:e|ing)|stg|pre-?prod|dev|develop(?:ment)?|test(?:ing)?|local|qa|uat|sandbox|demo)$/i;

function isOtherStage(value: string): boolean {
  return OTHER_STAGE.test(value);
}

/** The state that all runs through one source share: what they have found, and how many steps remain. */
export class Trace {
  /** The variables that were read, each with the first place where that happened. */
  readonly variables = new Map<string, Origin | undefined>();
  /** For each variable that is compared with the name of a stage, the stages other than production to try. */
  readonly stages = new Map<string, Set<string>>();
  /** The files whose code was read. */
  readonly files = new Set<SourceFile>();
  steps = 400_000;
  /** True if the code was too much to follow, so that nothing is known of its output. */
  isAbandoned = false;
}

/**
 * One path through the code. At an unknown condition, the run uses the next of its `answers`, or true if none is left.
 * A later run gets the opposite answer, so that the runs together cover every path.
 */
export class Run {
  readonly snapshot: Snapshot;
  readonly environment: Environment;
  readonly trace: Trace;
  readonly answers: boolean[];
  /** The exports of each module, by URI. */
  readonly modules = new Map<string, Dict>();
  /** What the framework provides without an import, or from any of its packages. */
  readonly provided = new Dict();
  /** The location of the expression that is being evaluated. */
  place: Origin | undefined;
  depth = 0;
  unknownCalls = 0;
  /** The first unknown value that the run had to use as a condition. */
  firstCondition: Unknown | undefined;
  /** What this run assumes about variables, in words such as "VERCEL_ENV is preview". */
  readonly assumptions = new Map<string, string>();
  private readonly assumedValues = new Map<string, Text | undefined>();
  private readonly decided = new Map<Unknown | string, boolean>();

  constructor(snapshot: Snapshot, environment: Environment, trace: Trace, answers: readonly boolean[]) {
    this.snapshot = snapshot;
    this.environment = environment;
    this.trace = trace;
    this.answers = [...answers];
  }

  spend(steps = 1): void {
    this.trace.steps -= steps;
    if (this.trace.steps < 0) throw new OverBudget();
  }

  /** Charges for the size of a string, so that code which works on a huge one again and again runs out of steps. */
  spendOn(value: Value): void {
    if (value instanceof Text)
      this.spend(Math.floor(value.pieces.length / PIECES_PER_STEP + value.value.length / CHARACTERS_PER_STEP));
  }

  /** `process.env`, with the values that the framework adds to it. */
  variables(added: Readonly<Record<string, Value>> = {}): Dict {
    return Object.assign(new Dict(added), { others: (name: string) => this.variable(name) });
  }

  variable(name: string): Value {
    if (!this.trace.variables.has(name)) this.trace.variables.set(name, this.place);
    const { values, isComplete, triesAllValues } = this.environment;
    if (triesAllValues) {
      // Frameworks use NODE_ENV in many ways besides comparing it, so its usual values are always tried.
      if (name === 'NODE_ENV') ['production', 'development'].some((stage) => this.isValueOf(name, Text.of(stage)));
      return this.assumedValues.has(name) ? this.assumedValues.get(name) : this.unknownVariable(name);
    }
    if (name === 'NODE_ENV') entry(this.trace.stages, name, () => new Set()).add('development');
    const value = Object.hasOwn(values, name) ? values[name] : name === 'NODE_ENV' ? 'production' : undefined;
    if (value !== undefined) return Text.of(value, this.place);
    return isComplete ? undefined : this.unknownVariable(name);
  }

  private unknownVariable(name: string): Unknown {
    return Object.assign(new Unknown(name, this.place), { variable: name });
  }

  private decide(question: Unknown | string): boolean {
    return entry(this.decided, question, () => {
      if (this.answers.length === this.decided.size) this.answers.push(true);
      return this.answers[this.decided.size] as boolean;
    });
  }

  /** Decides whether a variable has this value, in agreement with all that the run has decided about it before. */
  private isValueOf(name: string, value: Text | undefined): boolean {
    if (this.assumedValues.has(name)) return this.assumedValues.get(name)?.value === value?.value;
    if (this.decided.get(name) === !value?.value) return false;
    const is = this.decide(value ? `${name}=${value.value}` : `${name} is unset`);
    if (is) this.assumedValues.set(name, value);
    if (value) this.assumptions.set(name, `${name} is ${is ? '' : 'not '}${value.value}`);
    else this.assumptions.set(name, `${name} is ${is ? 'not ' : ''}set`);
    return is;
  }

  isTrue(value: Value): boolean {
    if (value instanceof Text && value.pieces.some(({ text, hole }) => text !== '' && !hole)) return true;
    const unknown = value instanceof Unknown ? value : unknownIn(value);
    if (!unknown) return Boolean(plain(value));
    if (unknown.opposite) return !this.isTrue(unknown.opposite);
    this.firstCondition ??= unknown;
    const { variable } = unknown;
    if (variable === undefined) return this.decide(unknown);
    if (this.assumedValues.has(variable)) return Boolean(this.assumedValues.get(variable)?.value);
    const isSet = this.decide(variable);
    this.assumptions.set(variable, `${variable} is ${isSet ? '' : 'not '}set`);
    return isSet;
  }

  /**
   * Compares two values. An unknown environment variable is assumed to equal `production` and similar names, and not to
   * equal the name of any other stage.
   */
  equals(a: Value, b: Value, isLoose = false): Value {
    const [unknown, other] = a instanceof Unknown ? [a, b] : [b, a];
    if (unknown instanceof Unknown && unknown.variable && this.environment.triesAllValues) {
      if (other instanceof Text && other.isKnown) return this.isValueOf(unknown.variable, other);
      if (other === undefined || (other === null && isLoose)) return this.isValueOf(unknown.variable, undefined);
    } else if (unknown instanceof Unknown && unknown.variable && other instanceof Text) {
      const isProduction = PRODUCTION_STAGE.test(other.value);
      if (isProduction || isOtherStage(other.value)) {
        entry(this.trace.stages, unknown.variable, () => new Set()).add(isProduction ? 'preview' : other.value);
        return isProduction;
      }
    }
    if (isMissing(a) && isMissing(b)) return isLoose || a === b;
    // biome-ignore lint/suspicious/noDoubleEquals: this is the code's own operator
    return unknownIn(a, b) ?? (isLoose ? plain(a) == plain(b) : plain(a) === plain(b));
  }

  /** Returns the items to loop over. An unknown list is tried both as empty and with one unknown item. */
  listOf(value: Value): List {
    if (value instanceof List) return value;
    const unknown = unknownIn(value) ?? new Unknown('list', this.place);
    return new List(this.isTrue(unknown) ? [unknown.derive()] : [], true);
  }

  call(callee: Value, ...values: Value[]): Value {
    if (typeof callee === 'function') {
      const result = callee(...values);
      this.spendOn(result);
      return result;
    }
    if (!(callee instanceof Unknown && callee.name === 'console')) this.unknownCalls++;
    if (!(callee instanceof Unknown)) return new Unknown('call', this.place);
    return Object.assign(new Unknown(callee.name, this.place), { package: callee.package, arguments: values });
  }
}
