import type { Exploration } from '../code/explore.ts';
import type { SourceFile, SyntaxFault } from '../code/parse.ts';
import type { Origin, Text } from '../code/text.ts';
import type { Trace } from '../code/trace.ts';

/** Something in a source that its generator treats in a surprising way. */
export interface Remark {
  readonly code:
    | 'ignored-option'
    | 'generator-trap'
    | 'unreadable-source'
    | 'failing-branch'
    | 'unknown-output'
    | 'untested-version';
  readonly origin: Origin | undefined;
  readonly message: string;
  /** The option that was probably meant. */
  readonly meant?: string;
}

/** How a group is written in a generator's options: as an object with `userAgent`, `allow` and `disallow`. */
export interface GroupSyntax {
  /** The option that lists the groups. */
  readonly option: string;
  readonly takesAgentLists: boolean;
  /** How a group takes Content-Signal and Content-Usage: as options of its own, or by their names inside `other`. */
  readonly signals?: 'options' | 'other';
}

/** Where a source keeps its rules, and where its build puts them. */
export interface Anatomy {
  /** Where the list of groups is named or, if there is no list, the object or call to which one could be added. */
  groupsAt?: Origin;
  /** The option that must first be added at `groupsAt`, to contain the list. */
  groupsWithin?: string;
  /** Where a config file hands over the generator's options or, if it has none, the object that could take them. */
  optionsAt?: Origin;
  /** The project folder whose robots.txt each build overwrites. */
  overwrites?: string;
}

/** Thrown if, with these options, the generator makes no robots.txt. */
export class NoFile extends Error {
  readonly origin: Origin | undefined;
  /** A file can be turned off on purpose, by the options or by a route that answers with a status such as 404. */
  readonly kind: 'mistake' | 'failure' | 'turned off' | 'not found';

  constructor(message: string, origin: Origin | undefined, kind: NoFile['kind'] = 'mistake') {
    super(message);
    this.origin = origin;
    this.kind = kind;
  }
}

/** What a source makes on one way through its unknown conditions. */
export interface Rendering {
  /** Each piece of the text knows its place in the source. What cannot be known is a hole. */
  readonly result: Text | NoFile | SyntaxFault;
  /** The first unknown condition on the way. */
  readonly condition: { readonly name: string; readonly origin: Origin | undefined } | undefined;
  /** The answers to the conditions, which name this branch. */
  readonly branch: readonly boolean[];
  /** What the branch assumes about variables, in words. */
  readonly assumptions: readonly string[];
  readonly remarks: readonly Remark[];
  readonly anatomy: Anatomy;
}

/** A replacement of the text between two offsets. */
export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** The reader of one way to make a robots.txt. A framework's descriptor says where its source file is. */
export interface Generator {
  readonly name: string;
  /** The npm packages whose behaviour it follows, each with the range of versions that it was tested on. */
  readonly tested: Readonly<Record<string, string>>;
  /** Undefined if the source writes the text itself. */
  readonly groups?: GroupSyntax;
  /** The exports that the framework calls to get the text. Undefined if the source is a config file. */
  readonly handlers?: readonly string[];
  /** True if the source is a template, whose text outside its tags is printed as it is. */
  readonly isTemplate?: boolean;
  /** Adds lines to the `*` group, if the framework has a way of its own for that. */
  withRules?(entry: SourceFile, lines: readonly string[]): Splice | undefined;
  /** Gives what the real generator would write, on each branch. There are none if the source is too much to follow. */
  read(entry: SourceFile, exploration: Exploration): Promise<{ results: Rendering[]; trace: Trace }>;
}
