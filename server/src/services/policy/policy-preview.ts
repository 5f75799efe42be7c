import { shorten } from '../../base/words.ts';
import type { Work } from '../../base/work.ts';
import type { RobotsDocument } from '../../core/project/document.ts';
import type { KnownSite } from '../../core/routes/known-site.ts';
import type { RobotsFile } from '../../core/syntax/file.ts';
import type { PolicyPreview, PolicyRequest, PreviewLine } from '../../protocol/policy.ts';
import { brokenExpectations } from './broken-expectations.ts';
import { instructionsFor } from './by-hand.ts';
import { type Hunk, sizeOf } from './draft.ts';
import { policyFor, setPolicy } from './policy.ts';

const SHOWN_LINE_LIMIT = 1000;

export function marked(kind: PreviewLine['kind'], texts: readonly string[]): PreviewLine[] {
  return texts.map((text) => ({ kind, text: shorten(text, 200) }));
}

export function previewLines({ lines }: RobotsFile, hunks: readonly Hunk[]): PreviewLine[] {
  const texts = (from: number, to: number): string[] => lines.slice(Math.max(from, 0), to).map(({ text }) => text);
  const all = hunks.flatMap(({ start, end, added }, index) => {
    const shownUpTo = (hunks[index - 1]?.end ?? -2) + 1;
    const above = start > shownUpTo ? texts(start - 1, start) : [];
    return [
      ...marked('place', start - 1 > shownUpTo ? [`Line ${Math.max(start, 1)}`] : []),
      ...marked('kept', above),
      ...marked('removed', texts(start, end)),
      ...marked('added', added),
      ...marked('kept', lines[end]?.ending || lines[end]?.text ? texts(end, end + 1) : []),
    ];
  });
  const rest = all.length > SHOWN_LINE_LIMIT ? ['Further changes are not shown'] : [];
  return [...all.slice(0, SHOWN_LINE_LIMIT), ...marked('place', rest)];
}

/** Shows what a request would change in a document. For a template that is not followed, it returns instructions for editing by hand. */
export function* previewPolicy(
  { file, project }: Pick<RobotsDocument, 'file' | 'project'>,
  request: PolicyRequest,
  site: KnownSite,
): Work<PolicyPreview> {
  const policy = policyFor(file, request, project.knownTokens);
  if (file.isTemplate) {
    const { lines, steps } = instructionsFor(file, policy);
    return {
      kind: 'by-hand',
      cause:
        'Robotsmith cannot follow the tags in this file, or does not know what renders them, so no edit can be proved.',
      lines: marked('added', lines),
      steps,
    };
  }
  const { after, edits, hunks, report } = yield* setPolicy(file, policy, site);
  const warnings = yield* brokenExpectations(file, after, project);
  return { kind: 'edit', edits, lines: previewLines(file, hunks), ...sizeOf(hunks), report, warnings };
}
