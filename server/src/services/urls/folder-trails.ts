import type { FolderEntry } from '../../io/interfaces.ts';

/** How a folder or file was reached from the root of a site's files. */
export interface Trail {
  /** The segments of its real path from the root, with symbolic links resolved. */
  readonly steps: readonly string[];
  readonly isBehindLink: boolean;
}

export const ROOT_TRAIL: Trail = { steps: [], isBehindLink: false };

/**
 * Returns the trail to an entry of a folder, or undefined for a symbolic link that may lead out of the root. A trail
 * follows at most one link to a folder, so it cannot loop.
 */
export function trailTo(
  { name, kind, isLink, target }: FolderEntry,
  { steps, isBehindLink }: Trail,
): Trail | undefined {
  if (!isLink) return { steps: [...steps, name], isBehindLink };
  if (!target) return undefined;
  const down = target.filter((step) => step !== '..');
  const depth = steps.length - (target.length - down.length);
  if (depth < 0 || (kind === 'folder' && (isBehindLink || down.length === 0))) return undefined;
  return { steps: [...steps.slice(0, depth), ...down], isBehindLink: true };
}
