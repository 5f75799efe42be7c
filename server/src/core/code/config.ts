import { nameOfUri } from '../../base/uris.ts';
import { ABSENT, type Fact, knownFact, UnknownPart, unknownFact } from '../project/fact.ts';
import { resultOf, settled } from './calls.ts';
import { tryOut } from './deferred.ts';
import { type Exploration, explore } from './explore.ts';
import { asGiven } from './globals.ts';
import type { Modules } from './modules.ts';
import { OverBudget } from './over-budget.ts';
import { type SourceFile, SyntaxFault } from './parse.ts';
import { providePaths } from './paths.ts';
import { placeOf } from './places.ts';
import type { Run } from './run.ts';
import { firstLineOf, type Origin, Text } from './text.ts';
import type { Trace } from './trace.ts';
import { Dict, List, Promised, plain, propertyOf, Thrown, Unknown, unknownIn, type Value } from './values.ts';

const DEPTH_LIMIT = 16;
const MOST_LAYERS = 100;

/** A config may be an object, a function or a promise that gives one, or an object wrapped in calls to plugins. */
export function configIn(exports: Dict, run: Run, given: Value = new Unknown('phase')): Value {
  let config = exports.properties.has('default') ? exports.get('default') : exports;
  for (let layer = 0; layer < MOST_LAYERS; layer++) {
    if (config instanceof Unknown && config.wraps !== undefined) config = config.wraps;
    else if (typeof config === 'function') config = resultOf(run, config, given, new Unknown('context'));
    else if (config instanceof Promised) config = settled(config, run);
    else return config;
  }
  throw new OverBudget();
}

/** One option on one branch of the code, as plain JSON-like data. */
interface Reading {
  readonly data: unknown;
  readonly origin: Origin | undefined;
  /** The name of the first part that is unknown. */
  readonly gap: string | undefined;
}

function readingOf(config: Value, path: readonly string[], run: Run, partFor: (name: string) => UnknownPart): Reading {
  let gap: string | undefined;
  const dataOf = (value: Value, depth: number): unknown => {
    run.spend();
    if (plain(value) === false) return false;
    const unknown = unknownIn(value)?.name ?? (depth > DEPTH_LIMIT ? 'a deeply nested value' : undefined);
    gap ??= unknown;
    if (unknown) return partFor(unknown);
    if (value instanceof List) return value.items.map((item) => dataOf(item, depth + 1));
    if (!(value instanceof Dict)) return typeof value === 'function' ? undefined : plain(value);
    if (value.text) return dataOf(value.text, depth);
    gap ??= unknownIn(value.others?.(''))?.name;
    return Object.fromEntries([...value.properties].map(([name, { read }]) => [name, dataOf(read(), depth + 1)]));
  };
  const owner = path.slice(0, -1).reduce(propertyOf, config);
  const name = path.at(-1);
  const given = name === undefined ? owner : propertyOf(owner, name);
  const value = typeof given === 'function' ? resultOf(run, given) : given;
  const key = owner instanceof Dict ? owner.properties.get(name ?? '')?.key : undefined;
  const data = dataOf(value, 0);
  return { data, origin: (value instanceof Text && value.origin) || key, gap };
}

/** What two branches agree on. `elsewhere` gives the value for each part in which they differ. */
function common(a: unknown, b: unknown, elsewhere: () => UnknownPart): unknown {
  if (a === b || a instanceof UnknownPart) return a;
  if (Array.isArray(a) && Array.isArray(b) && a.length === b.length)
    return a.map((item, at) => common(item, b[at], elsewhere));
  if (Array.isArray(a) && Array.isArray(b)) {
    const inOther = new Set(b.map((item) => JSON.stringify(item)));
    return [...a.filter((item) => inOther.has(JSON.stringify(item))), elsewhere()];
  }
  const isRecord = (each: unknown): each is Record<string, unknown> => each?.constructor === Object;
  if (!isRecord(a) || !isRecord(b)) return elsewhere();
  return Object.fromEntries(Object.keys({ ...a, ...b }).map((key) => [key, common(a[key], b[key], elsewhere)]));
}

/** Gives the object to read options from. It may add what a framework provides to the run first. */
export type Opener = (run: Run, modules: Modules) => Value;

/** A file of options that is written as code. It is evaluated once, and each option is then a fact. */
export class Config {
  /** The files that it was read from. */
  readonly files: ReadonlySet<SourceFile>;
  /** The steps that evaluating it took. */
  readonly steps: number;
  private readonly file: SourceFile;
  private readonly branches: readonly { readonly run: Run; readonly config: Value }[];
  /** Why there are no branches, if there are none. */
  private readonly failure: string;

  private constructor(file: SourceFile, trace: Trace, branches: Config['branches'], failure: string) {
    this.file = file;
    this.files = trace.files.add(file);
    this.steps = trace.steps;
    this.branches = branches;
    this.failure = failure;
  }

  /** By default, the options are those of the file's default export. */
  static async read(file: SourceFile, exploration: Exploration, open?: Opener): Promise<Config> {
    let failure = `${nameOfUri(file.uri)} is too large to follow`;
    const { results, trace } = await explore(exploration, (run, modules) => {
      for (const name of ['defineConfig', 'defineNuxtConfig']) run.provided.set(name, asGiven);
      providePaths(run, exploration.folders.root);
      try {
        return [{ run, config: open ? open(run, modules) : configIn(modules.exportsOf(file), run) }];
      } catch (error) {
        if (error instanceof SyntaxFault) failure = error.message.replace(/\.$/, '');
        else if (error instanceof Thrown) failure = `the code in ${nameOfUri(file.uri)} fails (${error.message})`;
        else throw error;
        // A build that fails serves nothing, so the site comes from one of the other branches.
        return [];
      }
    });
    return new Config(file, trace, results.flat(), failure);
  }

  /** Reads an option such as `app.baseURL`, or all of them. If the option is a function, its result is used. */
  option(path?: string): Fact<unknown> {
    const subject = path ? `${path} in ${nameOfUri(this.file.uri)}` : nameOfUri(this.file.uri);
    const unknown = (reason: string, part: unknown = new UnknownPart(reason)): Fact<unknown> =>
      unknownFact(reason, part);
    if (this.branches.length === 0) return unknown(this.failure);
    const reasonFor = (name: string): string => `${subject} depends on ${name}, which is known only when the code runs`;
    const partFor = (name: string): UnknownPart => new UnknownPart(reasonFor(name));
    const [first, ...others] =
      this.onEachBranch((config, run) => readingOf(config, path?.split('.') ?? [], run, partFor)) ?? [];
    if (!first) return unknown(`the code of ${subject} cannot be followed`);
    let { data, gap } = first.value;
    for (const { value, condition = 'a condition' } of others) {
      gap ??= value.gap;
      data = common(data, value.data, () => {
        gap ??= condition;
        return partFor(condition);
      });
    }
    if (gap) return unknown(reasonFor(gap), data);
    return data === undefined || data === null
      ? ABSENT
      : knownFact(data, placeOf(first.value.origin ?? firstLineOf(this.file)));
  }

  /** Gives what `read` finds on each branch that does not fail. Undefined if the code cannot be followed. */
  onEachBranch<T>(read: (config: Value, run: Run) => T): { value: T; condition: string | undefined }[] | undefined {
    const found = [];
    try {
      for (const { run, config } of this.branches) {
        run.trace.restart();
        run.account = run.trace.accountOf(undefined);
        const outcomes = tryOut(run, () => read(config, run));
        if (typeof outcomes === 'string') return undefined;
        for (const { value, failure, decisions } of outcomes)
          if (!failure)
            found.push({
              value: value as T,
              condition: (decisions.at(-1) ?? run.decisions.main.taken.at(-1))?.subject.name,
            });
      }
    } catch (error) {
      // Code that is nested too deeply overflows the stack.
      if (error instanceof OverBudget || error instanceof RangeError) return undefined;
      throw error;
    }
    return found;
  }
}
