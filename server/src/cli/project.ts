import { UserError } from '../base/errors.ts';
import { isWebUrl } from '../base/uris.ts';
import type { Project } from '../core/project/project.ts';
import { displayPath, uriOfPath } from '../io/files.ts';
import { projectFiles } from '../io/project-files.ts';
import { projectOf } from '../services/check/index.ts';

/** The project of a file; standard input and URLs get the current folder's. A mistake in it stops the command. */
export async function projectFor(argument: string): Promise<Project> {
  const path = argument === '-' || isWebUrl(argument) ? 'robots.txt' : argument;
  const project = await projectOf(uriOfPath(path), projectFiles);
  const [problem] = project.problems;
  if (!problem || !project.source) return project;
  const { line, character } = problem.range.start;
  throw new UserError(`${displayPath(project.source.uri)}:${line + 1}:${character + 1}: ${problem.message}`);
}
