import { spawn } from 'node:child_process';
import { expect, onTestFinished, vi } from 'vitest';
import { createProtocolConnection } from 'vscode-languageserver/node';
import { CLI } from './cli.ts';

const CAPABILITIES = {
  workspace: { workspaceEdit: { documentChanges: true, resourceOperations: ['create', 'rename'] } },
  textDocument: {
    hover: { contentFormat: ['markdown'] },
    completion: { completionItem: { snippetSupport: true, labelDetailsSupport: true } },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    publishDiagnostics: { relatedInformation: true, codeDescriptionSupport: true, tagSupport: { valueSet: [1, 2] } },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ['quickfix', 'source'] } } },
  },
};

/** Text with `‸` as its cursor, which no pattern holds. */
export function withCursor(marked) {
  const before = marked.slice(0, marked.indexOf('‸')).split('\n');
  return { text: marked.replace('‸', ''), position: { line: before.length - 1, character: before.at(-1).length } };
}

/** A code action's edits, whether it gives them to any editor or to a command of Robotsmith's own client. */
export function editsOf({ edit, command }) {
  if (!edit) return command.arguments[2];
  return edit.changes ? Object.values(edit.changes)[0] : edit.documentChanges[0].edits;
}

/**
 * The real server over stdio, for the length of a test. It takes the test for Robotsmith's own client, with these
 * settings, unless `client` is null.
 */
export async function startServer({
  client = {},
  capabilities = CAPABILITIES,
  env,
  rootUri = null,
  storedUrls = null,
} = {}) {
  const child = spawn(process.execPath, [CLI, 'lsp', '--stdio'], {
    stdio: ['pipe', 'pipe', 'inherit'],
    env: { ...process.env, ...env },
  });
  const connection = createProtocolConnection(child.stdout, child.stdin);
  const published = new Map();
  const notices = [];
  const versions = new Map();
  connection.onNotification('textDocument/publishDiagnostics', (params) => {
    // Diagnostics for an earlier text may still be on their way when a test changes it.
    if (!(params.version < versions.get(params.uri))) published.set(params.uri, params);
  });
  connection.onNotification('robotsmith/notice', (notice) => notices.push(notice));
  connection.onRequest('robotsmith/readFile', () => null);
  connection.onRequest('robotsmith/listFolder', () => null);
  connection.onRequest('robotsmith/stampFile', () => null);
  connection.onRequest('robotsmith/storedUrls', () => storedUrls);
  connection.onRequest('robotsmith/storeUrls', () => null);
  connection.listen();
  onTestFinished(() => {
    connection.dispose();
    child.kill();
  });
  const robotsmith = client ? { trusted: true, network: {}, codeLens: true, ...client } : undefined;
  await connection.sendRequest('initialize', {
    processId: process.pid,
    rootUri,
    capabilities,
    initializationOptions: { robotsmith },
  });
  await connection.sendNotification('initialized', {});
  return {
    child,
    connection,
    notices,
    changeSettings: (changes) =>
      connection.sendNotification('robotsmith/settingsChanged', { ...robotsmith, ...changes }),
    /** `request` is a method's name, or a request from `protocol`. */
    ask: (request, params, ...token) => connection.sendRequest(request.method ?? request, params, ...token),
    async open(text, uri = `untitled:robots-${versions.size}`, languageId = 'robots-txt') {
      versions.set(uri, 1);
      await connection.sendNotification('textDocument/didOpen', {
        textDocument: { uri, languageId, version: 1, text },
      });
      return uri;
    },
    async change(uri, text) {
      const version = versions.set(uri, versions.get(uri) + 1).get(uri);
      published.delete(uri);
      await connection.sendNotification('textDocument/didChange', {
        textDocument: { uri, version },
        contentChanges: [{ text }],
      });
    },
    /** Waits until the file's diagnostics pass a test, and gives them. */
    diagnostics: (uri, passes = () => true) =>
      vi.waitFor(
        () => {
          const diagnostics = published.get(uri)?.diagnostics;
          expect(diagnostics && passes(diagnostics), JSON.stringify(diagnostics)).toBeTruthy();
          return diagnostics;
        },
        { timeout: 30_000, interval: 10 },
      ),
  };
}
