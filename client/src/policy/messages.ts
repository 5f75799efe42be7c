import type { TextEdit } from '../../../server/src/protocol/shared.ts';
import { editorRequest } from '../pages/messages.ts';

export const isReadOnly = editorRequest<{ readonly uri: string }, boolean>('isReadOnly');

/**
 * Applies the edits as one undo step, and returns the new version. Fails if the document has changed since the preview.
 * A file that may not be open is known by its `text`, not by its `version`.
 */
export const applyPreview = editorRequest<
  { readonly uri: string; readonly version?: number; readonly text?: string; readonly edits: readonly TextEdit[] },
  number
>('applyPreview');

export const copyText = editorRequest<{ readonly text: string }, void>('copyText');

/** The version of an open document. */
export const getVersion = editorRequest<{ readonly uri: string }, number | undefined>('getVersion');
