import { Option } from '@commander-js/extra-typings';
import { LEVELS, type Level } from '../../core/project/settings.ts';
import type { Finding } from '../../services/check/index.ts';
import { reaches } from '../../services/check/index.ts';
import { formatOption } from '../options.ts';
import { tell, writeCommands, writeJson, writeLines } from '../terminal.ts';
import type { CheckedFile } from './checked-file.ts';
import { findingsAsGithub } from './findings-github.ts';
import { findingsAsJson } from './findings-json.ts';
import { findingsAsSarif } from './findings-sarif.ts';
import { findingsAsText } from './findings-text.ts';

const FORMATS = ['text', 'json', 'sarif', 'github'] as const;

export const findingsFormatOption = formatOption('the findings', FORMATS);

export const failOnOption = new Option('--fail-on <level>', 'give exit status 1 for findings of this level or worse')
  .choices([...LEVELS, 'never'] as const)
  .default('warning' as const);

export const allOption = new Option('--all', 'list the hints too, which text and github output only count');

export interface FindingsOptions {
  readonly all?: boolean;
  readonly format: (typeof FORMATS)[number];
  readonly failOn: Level | 'never';
}

/** Hints that make the command fail must be shown. */
export function listsHints({ all, failOn }: FindingsOptions): boolean {
  return all === true || failOn === 'hint';
}

export function setExitStatus(files: readonly CheckedFile[], failOn: FindingsOptions['failOn']): void {
  const fails = ({ level }: Finding): boolean => failOn !== 'never' && reaches(level, failOn);
  if (files.some(({ findings }) => findings.some(fails))) process.exitCode = 1;
}

/** Prints settled findings and sets the exit status. `extraJson` adds fields to the JSON's top level, and `remarks` say the same in the other formats. */
export function reportFindings(
  files: readonly CheckedFile[],
  options: FindingsOptions,
  extraJson: object = {},
  remarks: readonly string[] = [],
): Promise<void> {
  const { format, failOn } = options;
  setExitStatus(files, failOn);
  if (format === 'text') return writeLines(findingsAsText(files, listsHints(options), remarks));
  if (format === 'json') return writeJson({ ...findingsAsJson(files), ...extraJson });
  for (const { path, notes = [] } of files) for (const note of notes) tell(`${path}: ${note}`);
  for (const remark of remarks) tell(remark);
  return format === 'sarif'
    ? writeJson(findingsAsSarif(files))
    : writeCommands(findingsAsGithub(files, listsHints(options)));
}
