import type { Origin } from '../code/text.ts';
import type { Value } from '../code/values.ts';
import type { Build } from './build.ts';

/** Something in a source that its generator treats in a surprising way. */
export interface Remark {
  readonly code: 'ignored-option' | 'generator-trap' | 'competing-source' | 'below-base-path' | 'unreadable-source';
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
}

/** One way to make a robots.txt from code. `core/syntax/source-names.ts` says where its source file is. */
export interface Generator {
  readonly name: string;
  /** Undefined if the code writes the text itself. */
  readonly groups?: GroupSyntax;
  /** The exports that the framework calls to get the text. Undefined if the source is a config file. */
  readonly handlers?: readonly string[];
  /** Returns the text that the real generator would write. */
  write(build: Build): Value;
}

/** Thrown if, with these options, the generator makes no robots.txt. */
export class NoFile extends Error {
  readonly origin: Origin | undefined;
  /** False if the options turn the file off on purpose. */
  readonly isMistake: boolean;

  constructor(message: string, origin: Origin | undefined, isMistake = true) {
    super(message);
    this.origin = origin;
    this.isMistake = isMistake;
  }
}
