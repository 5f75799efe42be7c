import { sep } from 'node:path';
import type { Finding } from '../../services/check/index.ts';

export interface CheckedFile {
  /** As people should see it: a path, a URL or `-`. */
  readonly path: string;
  readonly findings: readonly Finding[];
  /** The text that the findings point into, where there is any. */
  readonly lines?: readonly { readonly text: string }[];
  /** True if `check --fix` can change the file. */
  readonly isFixable?: boolean;
  /** Shown with the findings, such as what a live file's status means. */
  readonly notes?: readonly string[];
}

export function withForwardSlashes(path: string): string {
  return path.replaceAll(sep, '/').replace(/^(?:\.\/)+/, '');
}
