import type { Statements } from '../../core/indexing/statements.ts';
import type { Choice } from '../../core/matching/choice.ts';
import type { TestUrl } from '../../core/matching/url.ts';

/** Prints the `test` command's results as they come. Each part is whole lines, or goes on with the next. */
export interface VerdictFormat {
  readonly opening: string;
  /** `statements` is what the project's sources say about indexing the URL. */
  result(url: TestUrl, statements?: Statements): string;
  closing(notes: readonly string[]): string;
}

export interface Tested {
  readonly choices: readonly Choice[];
  /** The user named the crawlers, and so wants to hear of each. */
  readonly areNamed: boolean;
}
