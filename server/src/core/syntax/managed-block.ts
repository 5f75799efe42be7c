import { derived } from '../../base/derived.ts';
import type { TextEdit } from './edits.ts';
import type { RobotsFile } from './file.ts';

// Cloudflare can add its own lines above a site's robots.txt when it serves the file:
// https://developers.cloudflare.com/bots/additional-configurations/managed-robots-txt/
// Newer accounts get Bot Preference Sync, which has markers of its own:
// https://blog.cloudflare.com/bot-preference-sync/

const BEGIN = /^\s*#\s*BEGIN Cloudflare (?:Managed content|Bot Preference Sync)/i;
const END = /^\s*#\s*END Cloudflare (?:Managed content|Bot Preference Sync)/i;

/** Completes a sentence such as "This line comes …". */
export const FROM_CLOUDFLARE = "from Cloudflare's dashboard, not from your robots.txt";

/** The indexes of the first and last lines of the block that Cloudflare adds. */
export interface ManagedBlock {
  readonly first: number;
  readonly last: number;
}

/** Finds Cloudflare's block. If there are only comments above its BEGIN marker, they are part of the block too. */
export const managedBlockOf = derived(({ lines }: RobotsFile): ManagedBlock | undefined => {
  const begin = lines.findIndex(({ comment, text }) => comment && BEGIN.test(text));
  const last = begin < 0 ? -1 : lines.findIndex(({ index, text }) => index > begin && END.test(text));
  if (last < 0) return undefined;
  return { first: lines.slice(0, begin).every(({ key }) => key.text === '') ? 0 : begin, last };
});

export function isManaged(file: RobotsFile, index: number | undefined): boolean {
  const block = managedBlockOf(file);
  return block !== undefined && index !== undefined && block.first <= index && index <= block.last;
}

/** True if the edit changes Cloudflare's block. An edit that only adds lines below the block does not change it. */
export function touchesManaged(file: RobotsFile, { range: { start, end }, newText }: TextEdit): boolean {
  const block = managedBlockOf(file);
  if (!block) return false;
  const isAppended = start.line === block.last && start.character > 0 && /^[\r\n]/.test(newText);
  return !isAppended && start.line <= block.last && end.line >= block.first;
}
