import * as vscode from 'vscode';
import { urlOfLiveUri } from '../../../server/src/protocol/live-uris.ts';
import { type Notice, type Request, SERVER_PREFIX } from '../../../server/src/protocol/message.ts';
import { messageOf } from '../../../server/src/protocol/shared.ts';
import { findSourceLine } from '../../../server/src/protocol/sources.ts';
import { robotsChanged } from '../../../server/src/protocol/workspace.ts';
import { mayBeGenerated } from '../documents.ts';
import { undo } from '../edits.ts';
import { type Extension, isCancellation } from '../extension.ts';
import { liveFiles } from '../live/live-files.ts';
import { showWhereOpen } from '../reveal.ts';
import type { RequestOptions } from '../server.ts';
import {
  type EditorState,
  editorStateChanged,
  type FromPage,
  getEditorState,
  revealLine,
  runCommand,
  serverRestarted,
  type ToPage,
  undoEdit,
} from './messages.ts';

/** Each page is built from `client/panel/NAME/main.tsx`. */
export type PageName = 'side' | 'bulk' | 'audit' | 'logs';

type Handler<P, R> = (params: P, options: Required<RequestOptions>) => PromiseLike<R> | R;

function pageHtml(webview: vscode.Webview, folder: vscode.Uri, name: PageName): string {
  const address = (file: string): string => webview.asWebviewUri(vscode.Uri.joinPath(folder, file)).toString();
  const own = webview.cspSource;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${own}; style-src ${own}; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Robotsmith</title>
<link rel="stylesheet" href="${address(`${name}.css`)}">
</head>
<body><script src="${address(`${name}.js`)}"></script></body>
</html>`;
}

function describeRobots(document: vscode.TextDocument): EditorState['robots'] {
  const { uri } = document;
  return {
    uri: uri.toString(),
    name: urlOfLiveUri(uri.toString()) ?? vscode.workspace.asRelativePath(uri),
    isSource: mayBeGenerated(document),
    isAutoSaved: vscode.workspace.getConfiguration('files', document).get('autoSave', 'off') !== 'off',
    fetchedAt: liveFiles.fetchedAt(uri),
  };
}

/** Shows a page in a webview, passes its requests to the server, and notifies it of changes. */
export class PageHost implements vscode.Disposable {
  private readonly extension: Extension;
  private readonly webview: vscode.Webview;
  private readonly handlers = new Map<string, Handler<never, unknown>>();
  private readonly running = new Map<number, vscode.CancellationTokenSource>();
  private readonly subscriptions: vscode.Disposable;
  private revision = 0;
  private isDisposed = false;

  constructor(extension: Extension, webview: vscode.Webview, name: PageName) {
    this.extension = extension;
    this.webview = webview;
    const { context, server, active } = extension;
    const folder = vscode.Uri.joinPath(context.extensionUri, 'dist/pages');
    webview.options = { enableScripts: true, localResourceRoots: [folder] };
    webview.html = pageHtml(webview, folder, name);
    const refresh = (): void => {
      this.revision++;
      this.notify(editorStateChanged, this.state());
    };
    this.subscriptions = vscode.Disposable.from(
      webview.onDidReceiveMessage((message: FromPage) => this.receive(message)),
      server.onAnyNotice((notice) => this.post({ kind: 'notice', ...notice })),
      server.onNotice(robotsChanged, ({ uri }) => uri === active.document?.uri.toString() && refresh()),
      server.onDidRestart(refresh),
      server.onDidRestart(() => this.notify(serverRestarted, {})),
      active.onDidChange(refresh),
      vscode.workspace.onDidGrantWorkspaceTrust(refresh),
      vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('files.autoSave') && refresh()),
      liveFiles.onDidChangeFile(refresh),
    );
    this.handle(getEditorState, () => this.state());
    this.handle(revealLine, async (place) => {
      const { uri, line } = await server.request(findSourceLine, place);
      await showWhereOpen(vscode.Uri.parse(uri), { line });
    });
    this.handle(undoEdit, ({ uri, version }) => undo(vscode.Uri.parse(uri), version));
    this.handle(runCommand, ({ command, args = [] }) =>
      command.startsWith('robotsmith.') ? vscode.commands.executeCommand(command, ...args) : undefined,
    );
  }

  /** Answers one of the page's `editorRequest`s. */
  handle<P, R>({ method }: Request<P, R>, handler: Handler<P, R>): void {
    this.handlers.set(method, handler);
  }

  notify<P>({ method }: Notice<P>, params: P): void {
    this.post({ kind: 'notice', method, params });
  }

  dispose(): void {
    this.isDisposed = true;
    this.subscriptions.dispose();
    for (const source of this.running.values()) source.cancel();
  }

  private state(): EditorState {
    const { document } = this.extension.active;
    const untrusted = vscode.workspace.isTrusted ? null : 'untrusted';
    return {
      robots: document ? describeRobots(document) : null,
      revision: this.revision,
      restriction: this.extension.inBrowser ? 'browser' : untrusted,
    };
  }

  private post(message: ToPage): void {
    if (!this.isDisposed) void this.webview.postMessage(message);
  }

  private async receive(message: FromPage): Promise<void> {
    const { id } = message;
    if (message.kind === 'cancel') return this.running.get(id)?.cancel();
    const { method, params } = message;
    const source = new vscode.CancellationTokenSource();
    this.running.set(id, source);
    const options: Required<RequestOptions> = {
      token: source.token,
      onProgress: (progress) => this.post({ kind: 'progress', id, progress }),
    };
    try {
      const result = method.startsWith(SERVER_PREFIX)
        ? await this.extension.server.request({ method }, params, options)
        : await this.handlers.get(method)?.(params as never, options);
      this.post({ kind: 'result', id, result });
    } catch (error) {
      this.post({ kind: 'failure', id, message: messageOf(error), cancelled: isCancellation(error) });
    } finally {
      this.running.delete(id);
    }
  }
}

/** Opens a page in an editor tab, beside the robots.txt so that both stay visible. */
export function openPageTab(
  extension: Extension,
  name: PageName,
  title: string,
): { tab: vscode.WebviewPanel; page: PageHost } {
  const column = vscode.window.activeTextEditor ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active;
  const tab = vscode.window.createWebviewPanel(`robotsmith.${name}`, title, column, { retainContextWhenHidden: true });
  tab.iconPath = vscode.Uri.joinPath(extension.context.extensionUri, 'media/icon.png');
  const page = new PageHost(extension, tab.webview, name);
  tab.onDidDispose(() => page.dispose());
  return { tab, page };
}
