import { UserError } from '../../base/errors.ts';
import type { Work } from '../../base/work.ts';
import type { RobotsFile } from '../../core/syntax/file.ts';
import type { Finding, Fix } from '../check/index.ts';
import { policyFor, setPolicy } from './policy.ts';

/** Returns a finding's fixes. The first one carries out its repair, if it has one and the edit can be proved. */
export function* fixesWithRepair(file: RobotsFile, { repair, fixes }: Finding): Work<Fix[]> {
  const own = [...(fixes?.() ?? [])];
  if (!repair) return own;
  try {
    const { edits } = yield* setPolicy(file, policyFor(file, repair.request));
    return edits.length > 0 ? [{ title: repair.title, preferred: true, edits }, ...own] : own;
  } catch (error) {
    if (error instanceof UserError) return own;
    throw error;
  }
}
