import * as vscode from 'vscode';
import { isRobotsFileName, looksLikeSource, sourceGlob } from '../../../server/src/protocol/shared.ts';
import { type PanelTarget, SHOW_PANEL_COMMAND } from '../../../server/src/protocol/workspace.ts';
import { handleChangesView } from '../changes/view.ts';
import { nameOf } from '../documents.ts';
import { type Extension, registerCommand } from '../extension.ts';
import { PageHost } from '../pages/page-host.ts';
import { handlePreviews } from '../policy/preview.ts';
import { findRobotsFiles, takeTarget, targetWaiting, type WorkspaceFile } from './messages.ts';

const VIEW_ID = 'robotsmith.panel';

async function robotsFilesInWorkspace(): Promise<WorkspaceFile[]> {
  const found = await vscode.workspace.findFiles('**/*[Rr]obot*', '**/node_modules/**', 500);
  const candidates = await vscode.workspace.findFiles(sourceGlob(), '**/node_modules/**', 40);
  const sources: vscode.Uri[] = [];
  for (const uri of candidates) {
    const text = new TextDecoder().decode(await vscode.workspace.fs.readFile(uri));
    if (looksLikeSource(uri.path, () => text)) sources.push(uri);
  }
  return [...found.filter((uri) => isRobotsFileName(nameOf(uri))), ...sources]
    .map((uri) => ({ uri: uri.toString(), name: vscode.workspace.asRelativePath(uri) }))
    .sort((a, b) => a.name.length - b.name.length)
    .slice(0, 10);
}

export function registerSidePanel(extension: Extension): void {
  let page: PageHost | undefined;
  let waiting: PanelTarget | null = null;

  const resolveWebviewView = (view: vscode.WebviewView): void => {
    const host = new PageHost(extension, view.webview, 'side');
    host.handle(findRobotsFiles, robotsFilesInWorkspace);
    host.handle(takeTarget, () => {
      const target = waiting;
      waiting = null;
      return target;
    });
    handleChangesView(extension, host);
    handlePreviews(host);
    view.onDidDispose(() => host.dispose());
    page = host;
  };

  const show = async (target: PanelTarget): Promise<void> => {
    waiting = target;
    await vscode.commands.executeCommand(`${VIEW_ID}.focus`);
    page?.notify(targetWaiting, {});
  };

  extension.context.subscriptions.push(vscode.window.registerWebviewViewProvider(VIEW_ID, { resolveWebviewView }));
  registerCommand(extension, SHOW_PANEL_COMMAND, show);
  registerCommand(extension, 'robotsmith.testUrl', () => show({ view: 'tester', focusesUrl: true }));
  registerCommand(extension, 'robotsmith.showChanges', () => show({ view: 'changes' }));
  registerCommand(extension, 'robotsmith.showCrawlers', () => show({ view: 'crawlers' }));
}
