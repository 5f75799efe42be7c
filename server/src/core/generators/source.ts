import { nameOfUri } from '../../base/uris.ts';
import type { Exploration } from '../code/explore.ts';
import { type SourceFile, SyntaxFault } from '../code/parse.ts';
import { type Origin, Text } from '../code/text.ts';
import type { Trace } from '../code/trace.ts';
import { type Anatomy, type Generator, NoFile, type Remark, type Rendering } from './generator.ts';
import { type Output, outputOf } from './output.ts';

/** A file that makes a robots.txt, with everything that is needed to read it. */
export interface SourceInput extends Exploration {
  readonly entry: SourceFile;
  readonly generator: Generator;
  /** Set if edits go into a file that the source imports. `users` has the project's other files that may import it too. */
  readonly editing?: { readonly file: SourceFile; readonly users: readonly SourceFile[] };
}

/** The file that an edit is written into. */
export function editableOf({ editing, entry }: SourceInput): SourceFile {
  return editing?.file ?? entry;
}

/** True if the file that is edited holds its lines as text: a template, or a robots.txt that a generator merges. */
export function editsText(source: SourceInput): boolean {
  return source.generator.isTemplate === true || editableOf(source).uri.endsWith('.txt');
}

/** What a source makes in one environment. */
export interface RobotsSource extends SourceInput, Output, Readonly<Anatomy> {
  /** A sentence that says why the source makes no robots.txt. If it is set, `file` is empty and has no meaning. */
  readonly absence: string | undefined;
  readonly fault: SyntaxFault | undefined;
  readonly remarks: readonly Remark[];
  readonly trace: Trace;
}

type Failure = NoFile | SyntaxFault;

function causeOf({ kind, message }: NoFile): string {
  return kind === 'failure' ? `the code fails (${message})` : message;
}

function absenceBy(failure: Failure): string {
  if (failure instanceof SyntaxFault) return `${failure.message} Nothing can be checked until that is fixed.`;
  return `This makes no robots.txt: ${causeOf(failure)}.`;
}

function absenceRemarks(failure: Failure): Remark[] {
  const message = absenceBy(failure);
  if (failure instanceof NoFile)
    return failure.kind === 'turned off' ? [] : [{ code: 'generator-trap', origin: failure.origin, message }];
  const { file, offset } = failure;
  return [{ code: 'unreadable-source', origin: { file, start: offset, end: offset + 1 }, message }];
}

/** A branch that fails serves no rules, so it is no part of the text. It is shown where it fails. */
function failingBranchRemarks({ result, condition, assumptions }: Rendering): Remark[] {
  if (!(result instanceof NoFile) || result.kind === 'turned off' || result.kind === 'not found') return [];
  const when = assumptions.length > 0 ? `If ${assumptions.join(' and ')}` : `Depending on ${condition?.name}`;
  const message = `${when}, this makes no robots.txt: ${causeOf(result)}. The results are those of the other branches. Make sure that production never takes this one.`;
  return [{ code: 'failing-branch', origin: result.origin, message }];
}

/** Crawlers take a missing robots.txt as an empty one, so such a branch has verdicts like any other. */
function servedText({ result }: Rendering): Text | undefined {
  if (result instanceof Text) return result;
  if (!(result instanceof NoFile) || result.kind !== 'not found') return undefined;
  return Text.of(`# Here ${result.message}, so crawlers may fetch everything.\n`, result.origin);
}

function sourceOf(input: SourceInput, renderings: readonly Rendering[], trace: Trace): RobotsSource {
  const failures = renderings.flatMap(({ result }) => (result instanceof Text ? [] : result));
  const fault = failures.find((failure) => failure instanceof SyntaxFault);
  const made = fault ? [] : renderings.filter(({ result }) => result instanceof Text);
  const failure = fault ?? (made.length > 0 ? undefined : failures.at(-1));
  const texts = failure ? [Text.of('')] : renderings.flatMap((each) => servedText(each) ?? []);
  const code = [...trace.files].map(({ text }) => text).join('\0');
  const { groupsAt, groupsWithin, optionsAt, overwrites } = made[0]?.anatomy ?? {};
  return {
    ...input,
    ...outputOf(texts, renderings.find(({ condition }) => condition)?.condition, code),
    absence: failure && absenceBy(failure),
    fault,
    remarks: [
      ...(failure ? renderings : made).flatMap(({ remarks }) => remarks),
      ...(failure ? absenceRemarks(failure) : renderings.flatMap(failingBranchRemarks)),
    ],
    trace,
    groupsAt,
    groupsWithin,
    optionsAt,
    overwrites,
  };
}

/** What a source makes on one way through its conditions. */
export interface Branch extends RobotsSource, Pick<Rendering, 'assumptions'> {
  readonly branch: readonly boolean[];
}

async function renderingsOf({ entry, generator, ...exploration }: SourceInput): Promise<[Rendering[], Trace]> {
  const { results, trace } = await generator.read(entry, {
    ...exploration,
    snapshot: exploration.snapshot.with(entry),
  });
  const result = Text.hole(nameOfUri(entry.uri), undefined);
  const unknown = { result, condition: undefined, branch: [], assumptions: [], remarks: [], anatomy: {} };
  return [results.length > 0 ? results : [unknown], trace];
}

/** Computes the robots.txt of each branch separately. The order of the branches depends only on the conditions. */
export async function renderBranches(whole: SourceInput): Promise<Branch[]> {
  const input = { ...whole, branch: undefined };
  const [renderings, trace] = await renderingsOf(input);
  return renderings.map((each) => ({
    ...sourceOf(input, [each], trace),
    branch: each.branch,
    assumptions: each.assumptions,
  }));
}

/**
 * Computes the robots.txt that a source makes. To try an edit or another environment, pass an earlier result with that
 * field changed.
 */
export async function renderSource(input: SourceInput): Promise<RobotsSource> {
  return sourceOf(input, ...(await renderingsOf(input)));
}

/** Returns the variables that the code reads and that nobody has given a value, each with the place of its first use. */
export function unknownVariablesOf({ trace, environment }: RobotsSource): [string, Origin | undefined][] {
  return [...trace.variables].filter(([name]) => name !== 'NODE_ENV' && !Object.hasOwn(environment.values, name));
}
