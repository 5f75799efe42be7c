import type { Finisher } from '../../base/work.ts';
import { type Branch, type RobotsSource, renderBranches } from '../../core/generators/source.ts';
import { chooseGroup, profileFor } from '../../core/matching/choice.ts';
import { isBlanket, type Rule } from '../../core/matching/rule.ts';
import type { Project } from '../../core/project/project.ts';
import type { KnownSite } from '../../core/routes/known-site.ts';
import { type RobotsFile, readRobots } from '../../core/syntax/file.ts';
import type { PolicyPreview, PolicyReport, PolicyRequest } from '../../protocol/policy.ts';
import {
  brokenExpectations,
  instructionsFor,
  marked,
  type PolicyEdit,
  policyFor,
  previewLines,
  setPolicy,
  sizeOf,
} from '../policy/index.ts';
import { groupsIn, printedGroup } from './group-edits.ts';
import { lineChanges } from './line-diff.ts';
import { whereIs } from './other-branches.ts';
import { rewriteSource, type SourceEdit } from './rewrite.ts';

interface PolicyContext {
  readonly project: Project;
  readonly site: KnownSite;
}

function snippetOf({ entry, generator: { groups } }: RobotsSource, lines: readonly string[]): readonly string[] {
  if (!groups) return lines;
  const objects = groupsIn(readRobots(lines.join('\n'))).flatMap((group) => printedGroup(entry, group, groups));
  return objects.flatMap((object) => `${object},`.split('\n'));
}

/** Returns the branch to plan an edit on: the most open one, because a closed one is usually a preview. */
function mainOf(branches: readonly Branch[]): Branch | undefined {
  const blocksIn = ({ file }: Branch): Rule[] =>
    chooseGroup(file, profileFor('*')).rules.rules.filter(({ allow }) => !allow);
  const isClosed = (branch: Branch): number => Number(blocksIn(branch).some(isBlanket));
  return branches.toSorted((a, b) => isClosed(a) - isClosed(b) || blocksIn(a).length - blocksIn(b).length)[0];
}

/** Returns the proved edit with its report, or a sentence that says why there is none. */
async function plan(
  source: RobotsSource,
  request: PolicyRequest,
  { project, site }: PolicyContext,
  finish: Finisher,
): Promise<(SourceEdit & { before: RobotsFile; report: PolicyReport }) | string> {
  const filesOf = async (each: RobotsSource): Promise<Branch[]> =>
    (await renderBranches(each)).filter(({ absence }) => !absence);
  // Any remaining holes are outside the rules, so they can be treated as plain text.
  const editOf = async ({ file: { bytes } }: Branch): Promise<PolicyEdit> => {
    const file = readRobots(bytes, { served: true });
    return finish(setPolicy(file, policyFor(file, request, project.knownTokens), site));
  };
  const branches = await filesOf(source);
  const main = mainOf(branches);
  if (!main || branches.some(({ file }) => file.isTemplate))
    return 'Some rules are known only when this code runs, so no edit to it can be proved.';
  // Any of these branches may be the one that is served, so each must do what was asked.
  const unmetBranch = async (after: RobotsSource): Promise<string | undefined> => {
    for (const branch of branches.length > 1 ? await filesOf(after) : []) {
      if (branch.file.isTemplate || (await editOf(branch)).edits.length > 0)
        return `${whereIs(branch)}, the rules are different, and one edit cannot change them all.`;
    }
    return undefined;
  };
  const planned = await editOf(main);
  const edit = await rewriteSource(main, planned.after, unmetBranch);
  return typeof edit === 'string' ? edit : { ...edit, before: main.file, report: planned.report };
}

/** Shows what a request would change in the code. If no edit can be proved, it returns code to paste by hand. */
export async function previewSourcePolicy(
  source: RobotsSource,
  request: PolicyRequest,
  around: PolicyContext,
  finish: Finisher,
): Promise<PolicyPreview> {
  const { file, entry, generator } = source;
  const { project } = around;
  const edit = await plan(source, request, around, finish);
  if (typeof edit === 'string') {
    const place = generator.groups
      ? `Add these to "${generator.groups.option}", before your other groups.`
      : 'Add these lines to the text, above the first group.';
    const { lines, steps } = instructionsFor(file, policyFor(file, request, project.knownTokens), place);
    return { kind: 'by-hand', cause: edit, lines: marked('added', snippetOf(source, lines)), steps };
  }
  const hunks = lineChanges(entry.text.split(/\r?\n/), edit.after.entry.text.split(/\r?\n/)) ?? [];
  return {
    kind: 'edit',
    edits: edit.edits,
    lines: previewLines(readRobots(entry.text, { served: true }), hunks),
    ...sizeOf(hunks),
    report: edit.report,
    warnings: await finish(brokenExpectations(edit.before, edit.after.file, project)),
  };
}
