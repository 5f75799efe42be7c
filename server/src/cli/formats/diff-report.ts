import type { Diff } from '../../protocol/changes.ts';
import type { IndexingChange } from '../../services/application/index.ts';

/** What `diff` found over all URLs. */
export interface DiffReport extends Diff {
  readonly oldName: string;
  readonly newName: string;
  /** The pages that gain or lose a noindex. They are known only for a git revision. */
  readonly indexing: readonly IndexingChange[];
}

/** How much of a long report is listed. */
export interface Caps {
  readonly groups: number;
  /** Within each group. */
  readonly rows: number;
  readonly extras: number;
}
