import { UserError } from '../base/errors.ts';
import { isSameBytes } from '../base/streams.ts';
import { isWebUrl } from '../base/uris.ts';
import { uriOfPath } from '../io/files.ts';
import { projectFiles } from '../io/project-files.ts';
import { replaceFile } from '../io/replace-file.ts';
import { type RobotsInput, readRobotsInput } from './inputs.ts';
import type { Variables } from './options.ts';
import { tell, write } from './terminal.ts';

/** Reads the file that a command rewrites. `--write` is refused before anything is read or fetched. */
export async function readRewriteInput(
  argument: string,
  inPlace: boolean | undefined,
  env?: Variables,
): Promise<RobotsInput> {
  if (inPlace && (argument === '-' || isWebUrl(argument))) {
    const what = argument === '-' ? 'standard input' : 'a URL';
    throw new UserError(`--write cannot replace ${what}. Leave it out to print the result.`);
  }
  const input = await readRobotsInput(argument, env);
  if (!input.source) for (const note of input.notes) tell(note);
  return input;
}

/** Prints the new bytes or, for `--write`, replaces the file with them. `input` comes from `readRewriteInput`. */
export async function deliverRewrite(
  input: RobotsInput,
  bytes: Uint8Array,
  inPlace: boolean | undefined,
): Promise<void> {
  if (!inPlace) return write(bytes);
  const overwriter = isSameBytes(input.file.bytes, bytes) ? undefined : await overwriterFor(input.argument);
  if (overwriter) throw new UserError(`${input.argument} was not changed. ${overwriter}`);
  replaceFile(input.argument, input.file.bytes, bytes);
}

/** Why an edit to this file would be lost, if it would. */
export async function overwriterFor(path: string): Promise<string | undefined> {
  return (await import('./sources.ts')).overwriterOf(uriOfPath(path), projectFiles);
}
