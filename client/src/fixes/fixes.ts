import * as vscode from 'vscode';
import {
  APPLY_EDITS_COMMAND,
  MOVE_COMMAND,
  recoveredText,
  SAVE_AS_UTF8_COMMAND,
} from '../../../server/src/protocol/fixes.ts';
import type { TextEdit } from '../../../server/src/protocol/shared.ts';
import { notificationText } from '../../../server/src/protocol/shared.ts';
import { nameOf } from '../documents.ts';
import { changedMeanwhile, editDocument } from '../edits.ts';
import { type Extension, registerCommand } from '../extension.ts';
import { registerExplanations } from './explanations.ts';

/** Reloads the file with `command`. Returns true if the editor then shows the text that was saved. */
async function reload(uri: vscode.Uri, text: string, command: string): Promise<boolean> {
  const { viewColumn, selection } = await vscode.window.showTextDocument(uri);
  await vscode.commands.executeCommand(command);
  const { document } = await vscode.window.showTextDocument(uri, { viewColumn, selection, preview: false });
  return document.getText() === text;
}

/**
 * VS Code has no API for a document's encoding, and saves a file in the encoding in which it read it. So this writes
 * the bytes directly to the file, and then makes the editor reload it.
 */
async function saveAsUtf8({ server }: Extension, target: string): Promise<void> {
  const uri = vscode.Uri.parse(target);
  const document = await vscode.workspace.openTextDocument(uri);
  const { text, version } = await server.request(recoveredText, { uri: target });
  if (version !== document.version) throw changedMeanwhile(uri);
  await vscode.workspace.fs.writeFile(uri, new TextEncoder().encode(text));
  // If the user chose an encoding for this editor, reverting keeps that choice. Closing the editor resets it.
  const isShown =
    (await reload(uri, text, 'workbench.action.files.revert')) ||
    (await reload(uri, text, 'workbench.action.revertAndCloseActiveEditor'));
  // Tell the server directly, because no file watcher covers a file outside the workspace.
  await server.fileChanged(uri);
  if (isShown) return;
  const choice = await vscode.window.showWarningMessage(
    'The file is now saved as UTF-8, but the editor still reads it in another encoding. Reopen it as UTF-8 before you edit it.',
    'Change File Encoding',
  );
  if (choice) await vscode.commands.executeCommand('workbench.action.editor.changeEncoding');
}

async function move(target: string, destination: string): Promise<void> {
  const [uri, renamed] = [vscode.Uri.parse(target), vscode.Uri.parse(destination)];
  const [folder, name] = [vscode.Uri.joinPath(renamed, '..'), nameOf(renamed)];
  await vscode.workspace.fs.createDirectory(folder);
  // On a case-insensitive file system, only a folder listing can distinguish robots.txt from Robots.txt.
  if ((await vscode.workspace.fs.readDirectory(folder)).some(([other]) => other === name)) {
    const message = `This folder already has a ${name}, so ${nameOf(uri)} was not renamed. Crawlers read only ${name}: move the rules that you need into it.`;
    if (await vscode.window.showWarningMessage(notificationText(message), 'Compare the files'))
      await vscode.commands.executeCommand('vscode.diff', uri, renamed);
    return;
  }
  const edit = new vscode.WorkspaceEdit();
  edit.renameFile(uri, renamed);
  if (!(await vscode.workspace.applyEdit(edit))) throw new Error(`Cannot rename ${nameOf(uri)} to ${name}.`);
}

export function registerFixes(extension: Extension): void {
  registerCommand(extension, APPLY_EDITS_COMMAND, (uri: string, version: number, edits: readonly TextEdit[]) =>
    editDocument(vscode.Uri.parse(uri), version, edits),
  );
  registerCommand(extension, MOVE_COMMAND, move);
  registerCommand(extension, SAVE_AS_UTF8_COMMAND, (uri: string) => saveAsUtf8(extension, uri));
  registerExplanations(extension);
}
