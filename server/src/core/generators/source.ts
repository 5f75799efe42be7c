import type { ProjectFolders } from '../code/imports.ts';
import { OverBudget } from '../code/over-budget.ts';
import { type SourceFile, SyntaxFault } from '../code/parse.ts';
import { type Environment, Run, Trace } from '../code/run.ts';
import type { Snapshot } from '../code/snapshot.ts';
import { type Origin, Text } from '../code/text.ts';
import { Thrown, textOf } from '../code/values.ts';
import { Build } from './build.ts';
import { type Generator, NoFile, type Remark } from './generator.ts';
import { type Output, outputOf, type Way } from './output.ts';

const RUN_LIMIT = 64;
/** A proof assumes no stage, so it meets more conditions. */
const PROOF_RUN_LIMIT = 256;

/** Code that makes a robots.txt, with everything that is needed to evaluate it. */
export interface SourceInput {
  readonly entry: SourceFile;
  readonly generator: Generator;
  readonly folders: ProjectFolders;
  readonly snapshot: Snapshot;
  readonly environment: Environment;
  /** If set, only the branch with these answers to the unknown conditions is read. */
  readonly branch?: readonly boolean[];
}

/** What a source makes in one environment. */
export interface RobotsSource
  extends SourceInput,
    Output,
    Readonly<Pick<Build, 'groupsAt' | 'groupsWithin' | 'optionsAt' | 'overwrites'>> {
  /** A sentence that says why the source makes no robots.txt. If it is set, `file` is empty and has no meaning. */
  readonly absence: string | undefined;
  readonly fault: SyntaxFault | undefined;
  readonly remarks: readonly Remark[];
  readonly trace: Trace;
}

type Failure = Thrown | NoFile | SyntaxFault;

/** Returns the answers for the next run, in which the last true becomes false. Returns undefined if no path is left. */
function nextAnswers(answers: readonly boolean[]): boolean[] | undefined {
  const last = answers.lastIndexOf(true);
  return last < 0 ? undefined : [...answers.slice(0, last), false];
}

function failureRemarks(failure: Failure, message: string): Remark[] {
  if (failure instanceof SyntaxFault) {
    const { file, offset } = failure;
    return [{ code: 'unreadable-source', origin: { file, start: offset, end: offset + 1 }, message }];
  }
  const isMistake = failure instanceof Thrown || failure.isMistake;
  return isMistake ? [{ code: 'generator-trap', origin: failure.origin, message }] : [];
}

function absenceBy(failure: Failure): string {
  if (failure instanceof SyntaxFault) return `${failure.message} Nothing can be checked until that is fixed.`;
  const cause = failure instanceof Thrown ? `the code fails (${failure.message})` : failure.message;
  return `This makes no robots.txt: ${cause}.`;
}

/** One run through the code, which ends in a text or a failure. */
type Attempt = { readonly build: Build } & ({ readonly way: Way } | { readonly failure: Failure });

/** Runs every branch of the code, or only the one that `input` names. */
function attemptsAt(input: SourceInput, trace: Trace): Attempt[] {
  const { entry, generator, folders, environment, branch } = input;
  const snapshot = input.snapshot.with(entry);
  const attempts: Attempt[] = [];
  for (let answers: readonly boolean[] | undefined = branch ?? []; answers; ) {
    const run: Run = new Run(snapshot, environment, trace, answers);
    const build = new Build(run, generator, entry, folders);
    try {
      if (attempts.length >= (environment.triesAllValues ? PROOF_RUN_LIMIT : RUN_LIMIT)) throw new OverBudget();
      attempts.push({ way: { text: textOf(generator.write(build)), condition: run.firstCondition }, build });
    } catch (error) {
      // Code that is nested too deeply overflows the stack.
      if (error instanceof OverBudget || error instanceof RangeError) {
        trace.isAbandoned = true;
        return [{ way: { text: Text.hole('too much code', undefined), condition: undefined }, build }];
      }
      if (error instanceof SyntaxFault) return [{ failure: error, build }];
      if (!(error instanceof Thrown || error instanceof NoFile)) throw error;
      attempts.push({ failure: error, build });
    }
    answers = branch ? undefined : nextAnswers(run.answers);
  }
  return attempts;
}

function sourceOf(input: SourceInput, attempts: readonly Attempt[], trace: Trace): RobotsSource {
  // A branch that fails produces no file, so the served file must come from one of the other branches.
  const runs = attempts.filter((attempt) => 'way' in attempt);
  const failure = attempts.findLast((attempt) => 'failure' in attempt)?.failure;
  const build = runs[0]?.build;
  const absence = build || !failure ? undefined : absenceBy(failure);
  const code = [...trace.files].map(({ text }) => text).join('\0');
  return {
    ...input,
    ...outputOf(build ? runs.map(({ way }) => way) : [{ text: Text.of(''), condition: undefined }], code),
    absence,
    fault: failure instanceof SyntaxFault ? failure : undefined,
    remarks: [
      ...(build ? runs : attempts).flatMap((each) => each.build.remarks),
      ...(failure && absence ? failureRemarks(failure, absence) : []),
    ],
    trace,
    groupsAt: build?.groupsAt,
    groupsWithin: build?.groupsWithin,
    optionsAt: build?.optionsAt,
    overwrites: build?.overwrites,
  };
}

/** What a source makes on one way through its conditions. */
export interface Branch extends RobotsSource {
  readonly branch: readonly boolean[];
  /** What the branch assumes about variables, in words. */
  readonly assumptions: readonly string[];
}

/** Computes the robots.txt of each branch separately. The order of the branches depends only on the conditions. */
export function renderBranches(whole: SourceInput): Promise<Branch[]> {
  const input = { ...whole, branch: undefined };
  return input.snapshot.complete(() => {
    const trace = new Trace();
    return attemptsAt(input, trace).map((attempt) => {
      const { answers, assumptions } = attempt.build.run;
      return { ...sourceOf(input, [attempt], trace), branch: answers, assumptions: [...assumptions.values()] };
    });
  });
}

/**
 * Computes the robots.txt that a source makes. To try an edit or another environment, pass an earlier result with that
 * field changed.
 */
export function renderSource(input: SourceInput): Promise<RobotsSource> {
  return input.snapshot.complete(() => {
    const trace = new Trace();
    return sourceOf(input, attemptsAt(input, trace), trace);
  });
}

/** Returns the variables that the code reads and that nobody has given a value, each with the place of its first use. */
export function unknownVariablesOf({ trace, environment }: RobotsSource): [string, Origin | undefined][] {
  return [...trace.variables].filter(([name]) => name !== 'NODE_ENV' && !Object.hasOwn(environment.values, name));
}
