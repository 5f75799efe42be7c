import * as vscode from 'vscode';
import { messageOf } from '../../../server/src/protocol/shared.ts';
import { previewOf, SHOW_GENERATED_COMMAND, viewSource } from '../../../server/src/protocol/sources.ts';
import { GENERATED_SCHEME, robotsChanged } from '../../../server/src/protocol/workspace.ts';
import { mayBeGenerated, nameOf } from '../documents.ts';
import { type Extension, registerCommand, requireRobots } from '../extension.ts';
import { tabsShowing } from '../reveal.ts';

const NOT_FOLLOWED = 'Robotsmith cannot follow the tags in this file, or does not know what renders them.';

function previewUri(source: string): vscode.Uri {
  return vscode.Uri.parse(previewOf(source));
}

async function generatedText({ server }: Extension, uri: string): Promise<string> {
  const comment = (text: string): string => `# ${text.replace(/\s+/g, ' ')}\n`;
  try {
    const view = await server.request(viewSource, { uri });
    if (!view) return comment(NOT_FOLLOWED);
    const { text, outdated } = view;
    // The remark goes at the end, so that the line numbers still match those in the panel.
    return outdated ? `${text}\n${comment(outdated)}` : text;
  } catch (error) {
    return comment(messageOf(error));
  }
}

/** Provides a read-only robots.txt that updates as the user edits the code that generates it. */
export function registerGenerated(extension: Extension): void {
  const changes = new vscode.EventEmitter<vscode.Uri>();
  extension.context.subscriptions.push(
    changes,
    vscode.workspace.registerTextDocumentContentProvider(GENERATED_SCHEME, {
      onDidChange: changes.event,
      provideTextDocumentContent: ({ query }) => generatedText(extension, query),
    }),
    extension.server.onNotice(robotsChanged, ({ uri }) => changes.fire(previewUri(uri))),
    extension.server.onDidRestart(() => {
      for (const { uri } of vscode.workspace.textDocuments) if (uri.scheme === GENERATED_SCHEME) changes.fire(uri);
    }),
    // VS Code turns each update into small edits. When updates overlap, it can apply two of them to the same old text,
    // which garbles the preview. So the text is checked again after each change. A right text is left as it is.
    vscode.workspace.onDidChangeTextDocument(({ document: { uri } }) => {
      if (uri.scheme === GENERATED_SCHEME) changes.fire(uri);
    }),
  );
  registerCommand(extension, SHOW_GENERATED_COMMAND, async () => {
    const source = requireRobots(extension);
    if (!mayBeGenerated(source))
      throw new Error(`${nameOf(source.uri)} is not code or a template that makes a robots.txt.`);
    const preview = previewUri(source.uri.toString());
    const viewColumn = tabsShowing(preview)[0]?.group.viewColumn ?? vscode.ViewColumn.Beside;
    await vscode.window.showTextDocument(preview, { viewColumn, preserveFocus: true, preview: false });
  });
}
