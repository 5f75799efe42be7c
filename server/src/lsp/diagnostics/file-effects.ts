// The effects of fixes that go beyond the text of the open file. Each is undefined if the editor cannot have it.

import type { CodeAction, WorkspaceEdit } from 'vscode-languageserver';
import type { ProjectEdit } from '../../core/project/edit.ts';
import { MOVE_COMMAND } from '../../protocol/fixes.ts';
import { EDIT_PROJECT_COMMAND } from '../../protocol/workspace.ts';
import type { Server } from '../server.ts';

export type Effect = Pick<CodeAction, 'edit' | 'command'>;

function supports({ capabilities }: Server, operation: 'create' | 'rename'): boolean {
  return capabilities.workspace?.workspaceEdit?.resourceOperations?.includes(operation) ?? false;
}

function projectWorkspaceEdit({ uri, oldText, newText }: ProjectEdit): WorkspaceEdit {
  const lines = (oldText ?? '').split(/\r\n|\r|\n/);
  const end = { line: lines.length - 1, character: lines.at(-1)?.length ?? 0 };
  const edits = [{ range: { start: { line: 0, character: 0 }, end }, newText }];
  if (oldText !== undefined) return { changes: { [uri]: edits } };
  return {
    documentChanges: [
      { kind: 'create', uri },
      { textDocument: { uri, version: null }, edits },
    ],
  };
}

export function moveEffect(server: Server, title: string, oldUri: string, newUri: string): Effect | undefined {
  if (server.client) return { command: { title, command: MOVE_COMMAND, arguments: [oldUri, newUri] } };
  return supports(server, 'rename') ? { edit: { documentChanges: [{ kind: 'rename', oldUri, newUri }] } } : undefined;
}

export function fileEditEffect(server: Server, title: string, edit: ProjectEdit): Effect | undefined {
  if (server.client) return { command: { title, command: EDIT_PROJECT_COMMAND, arguments: [edit] } };
  return edit.oldText !== undefined || supports(server, 'create') ? { edit: projectWorkspaceEdit(edit) } : undefined;
}
