import { UserError } from '../base/errors.ts';
import { isSameBytes } from '../base/streams.ts';
import { isWebUrl } from '../base/uris.ts';
import { replaceFile } from '../io/replace-file.ts';
import { SOURCE_LEFT_ALONE } from '../services/rewrite/index.ts';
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
  for (const note of input.fetchNotes) tell(note);
  return input;
}

/** Prints the new bytes or, for `--write`, replaces the file with them. `input` comes from `readRewriteInput`. */
export async function deliverRewrite(
  input: RobotsInput,
  bytes: Uint8Array,
  inPlace: boolean | undefined,
  before: Uint8Array = input.file.bytes,
): Promise<void> {
  if (!inPlace) return write(bytes);
  const overwriter = isSameBytes(before, bytes) ? undefined : await input.robots.overwriter();
  if (overwriter) throw new UserError(`${input.argument} was not changed. ${overwriter}`);
  replaceFile(input.argument, before, bytes);
}

/** Reads the file for a command that rewrites all its text. */
export async function readTextToRewrite(argument: string, inPlace: boolean | undefined): Promise<RobotsInput> {
  const input = await readRewriteInput(argument, inPlace);
  const robots = input.robots.asWritten;
  if (!robots) throw new UserError(SOURCE_LEFT_ALONE);
  return { ...input, robots, file: robots.file };
}
