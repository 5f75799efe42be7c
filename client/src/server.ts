import * as vscode from 'vscode';
import type { BaseLanguageClient, LanguageClientOptions } from 'vscode-languageclient';
import {
  NOTICE_METHOD,
  type Notice,
  type Progress,
  progressed,
  type Request,
} from '../../server/src/protocol/message.ts';
import { PROJECT_FILE_NAME } from '../../server/src/protocol/shared.ts';
import { type ClientSettings, settingsChanged } from '../../server/src/protocol/workspace.ts';
import { DOCUMENT_SELECTOR } from './documents.ts';
import { withWorkingLinks } from './hover-links.ts';

export type ClientFactory = (options: LanguageClientOptions) => Promise<BaseLanguageClient>;

export interface RequestOptions {
  readonly token?: vscode.CancellationToken;
  readonly onProgress?: (progress: Progress) => void;
}

/** The value of LSP's `FileChangeType.Changed`. Importing that constant would load the language client at start-up. */
const FILE_CHANGED = 2;

function clientSettings(showsLogHits: boolean): ClientSettings {
  const http = vscode.workspace.getConfiguration('http');
  return {
    trusted: vscode.workspace.isTrusted,
    network: { proxy: http.get<string>('proxy') || undefined, noProxy: http.get<string[]>('noProxy') },
    gitPaths: [
      vscode.workspace.getConfiguration('git').inspect<string | string[] | null>('path')?.globalValue ?? [],
    ].flat(),
    codeLens: vscode.workspace.getConfiguration('robotsmith').get('codeLens', true),
    pageHints: vscode.workspace.getConfiguration('robotsmith').get('pageHints', true),
    showsLogHits,
  };
}

/** The language server, which starts when it is first needed. */
export class LanguageServer implements vscode.Disposable {
  private readonly createClient: ClientFactory;
  private readonly notices = new vscode.EventEmitter<{ method: string; params: unknown }>();
  private readonly restarts = new vscode.EventEmitter<void>();
  private readonly subscriptions: vscode.Disposable[] = [this.notices, this.restarts];
  private readonly handlers = new Map<string, (params: never) => unknown>();
  private client: Promise<BaseLanguageClient> | undefined;
  private lastProgressId = 0;
  private showsLogHits = false;

  /** Fires for every notice from the server. */
  readonly onAnyNotice = this.notices.event;
  /** Fires when the server has restarted, after a crash or on request. The server has then lost all its state. */
  readonly onDidRestart = this.restarts.event;

  constructor(createClient: ClientFactory) {
    this.createClient = createClient;
  }

  start(): Promise<BaseLanguageClient> {
    this.client ??= this.launch();
    return this.client;
  }

  async restart(): Promise<void> {
    const client = await this.start();
    if (client.isRunning()) await client.stop();
    await client.start();
  }

  async request<P, R>({ method }: Request<P, R>, params: P, { token, onProgress }: RequestOptions = {}): Promise<R> {
    const client = await this.start();
    const progressId = onProgress && ++this.lastProgressId;
    const listener = this.onNotice(progressed, (update) => update.progressId === progressId && onProgress?.(update));
    const sent = { ...params, progressId };
    try {
      return await (token ? client.sendRequest<R>(method, sent, token) : client.sendRequest<R>(method, sent));
    } finally {
      listener.dispose();
    }
  }

  /** Registers the handler for a request from the server. Call this before the server starts. */
  handle<P, R>({ method }: Request<P, R>, handler: (params: P) => PromiseLike<R> | R): void {
    this.handlers.set(method, handler);
  }

  /** Tells the server directly that a file has changed. File watchers may be turned off, or may not cover that file. */
  async fileChanged(uri: vscode.Uri): Promise<void> {
    const client = await this.client;
    await client?.sendNotification('workspace/didChangeWatchedFiles', {
      changes: [{ uri: uri.toString(), type: FILE_CHANGED }],
    });
  }

  showLogHits(isShown: boolean): Promise<void> {
    this.showsLogHits = isShown;
    return this.sendSettings();
  }

  onNotice<P>(notice: Notice<P>, listener: (params: P) => unknown): vscode.Disposable {
    return this.notices.event(({ method, params }) => method === notice.method && listener(params as P));
  }

  async dispose(): Promise<void> {
    for (const subscription of this.subscriptions) subscription.dispose();
    await (await this.client)?.dispose();
  }

  private async sendSettings(): Promise<void> {
    await (await this.client)?.sendNotification(settingsChanged.method, clientSettings(this.showsLogHits));
  }

  private async launch(): Promise<BaseLanguageClient> {
    const watchers = [`**/${PROJECT_FILE_NAME}`, '**/*[Rr]obot*'].map((glob) =>
      vscode.workspace.createFileSystemWatcher(glob),
    );
    const client = await this.createClient({
      documentSelector: DOCUMENT_SELECTOR,
      initializationOptions: () => ({ robotsmith: clientSettings(this.showsLogHits) }),
      synchronize: { fileEvents: watchers },
      middleware: {
        provideHover: async (document, position, token, next) => {
          const hover = await next(document, position, token);
          return hover && withWorkingLinks(hover, document.uri);
        },
      },
    });
    const concernsServer = (change: vscode.ConfigurationChangeEvent): boolean =>
      ['robotsmith', 'http', 'git.path'].some((section) => change.affectsConfiguration(section));
    for (const [method, handle] of this.handlers) client.onRequest(method, (params) => handle(params as never));
    client.onNotification(NOTICE_METHOD, (notice) => this.notices.fire(notice));
    await client.start();
    this.subscriptions.push(
      ...watchers,
      client.onDidChangeState(() => client.isRunning() && this.restarts.fire()),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.sendSettings()),
      vscode.workspace.onDidChangeConfiguration((change) => concernsServer(change) && this.sendSettings()),
    );
    return client;
  }
}
