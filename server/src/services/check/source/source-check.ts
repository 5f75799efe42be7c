import type { Origin } from '../../../core/code/text.ts';
import type { RobotsSource } from '../../../core/generators/source.ts';
import type { CheckInfo } from '../check.ts';

export interface SourceContext {
  readonly source: RobotsSource;
  /**
   * The output of a production build with no variables set. It is absent if the source reads no variables, or if their
   * values are given.
   */
  readonly unset: RobotsSource | undefined;
  /** The output of the dev server. It is absent unless NODE_ENV is the only stage that the source asks for. */
  readonly development: RobotsSource | undefined;
}

export interface SourceReport {
  /** The place in the code. If it is undefined, the finding is shown at the top of the source. */
  readonly origin: Origin | undefined;
  readonly message: string;
  /** The text that should replace the reported code. */
  readonly meant?: string;
}

/** A check on code that makes a robots.txt. */
export interface SourceCheck extends CheckInfo {
  readonly inSource: (context: SourceContext) => readonly SourceReport[];
}
