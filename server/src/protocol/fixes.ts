import { request } from './message.ts';

/** Commands of Robotsmith's own client. Each takes the file's URI first. */
export const SAVE_AS_UTF8_COMMAND = 'robotsmith.saveAsUtf8';
/** After the URI, this command takes the version that the edits were made for, and the edits. */
export const APPLY_EDITS_COMMAND = 'robotsmith.applyEdits';
/** After the URI, this command takes the file's new URI. */
export const MOVE_COMMAND = 'robotsmith.moveFile';

/**
 * Returns the real text of an open file, in which the editor may show placeholders for bytes that it could not decode.
 */
export const recoveredText = request<{ readonly uri: string }, { readonly text: string; readonly version?: number }>(
  'recoveredText',
);
