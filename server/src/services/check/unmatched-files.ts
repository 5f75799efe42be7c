import { joinUri, parentUri, pathBelow } from '../../base/uris.ts';
import { listNames, shorten } from '../../base/words.ts';
import type { Project } from '../../core/project/project.ts';
import { isRobotsFileName } from '../../core/syntax/file-names.ts';
import type { Files } from '../../io/interfaces.ts';
import type { CheckInfo, Finding } from './check.ts';

export const unmatchedFiles: CheckInfo = {
  code: 'unmatched-files',
  level: 'warning',
  summary: 'A `files` pattern in `robotsmith.json` matches no file.',
  explanation: `An expectation or an override with \`files\` applies only to the files that match. After a typo or a move,
it applies to nothing, and so it can never fail.

Correct the pattern, or remove the entry. Patterns are written as in \`.gitignore\`, from the folder of
\`robotsmith.json\`. A path that git ignores, such as \`dist/robots.txt\`, is not reported, because a build may make it.`,
  sources: [],
};

/**
 * Returns findings in the project file. `knownUris` are robots.txt files that are at hand. If they match every pattern,
 * the project is not searched.
 */
export async function unmatchedFilesIn(
  { uri, text }: NonNullable<Project['source']>,
  knownUris: readonly string[],
  files: Files,
): Promise<Finding[]> {
  // These are imported lazily to keep start-up fast, because most runs have no project file.
  const [{ filePatternsIn }, { fileMatcher }] = await Promise.all([
    import('../../core/project/parse.ts'),
    import('../../core/project/overrides.ts'),
  ]);
  const root = parentUri(uri);
  const matchingNone = (paths: readonly string[]) => (each: { pattern: string }) =>
    !paths.some(fileMatcher([each.pattern]));
  const known = knownUris.filter((each) => each.startsWith(joinUri(root, '/'))).map((each) => pathBelow(root, each));
  const doubtful = filePatternsIn(text)
    .filter(({ pattern }) => !pattern.startsWith('!'))
    .filter(matchingNone(known));
  const found =
    doubtful.length > 0 ? await (await import('../../core/project/tree.ts')).pathsInProject(root, files) : undefined;
  if (!found) return [];
  const robots = new Set([...known, ...found.paths.filter((path) => isRobotsFileName(path.split('/').at(-1) ?? ''))]);
  const hint = robots.size > 0 ? ` The project has ${listNames([...robots].map((path) => shorten(path, 60)))}.` : '';
  const { code, level } = unmatchedFiles;
  return doubtful
    .filter(matchingNone(found.paths))
    .filter(({ pattern }) => !found.isIgnored(pattern.replace(/^\.?\//, '')))
    .map(({ pattern, range, owner }) => ({
      code,
      level,
      range,
      message: `No file matches "${shorten(pattern, 60)}", so this ${owner} does not apply where you meant it to. Correct the pattern, or remove it.${hint}`,
    }));
}
