import { spawn, spawnSync } from 'node:child_process';
import { createProtocolConnection } from 'vscode-languageserver/node';
import { testUrl } from '../../server/src/protocol/tester.ts';
import { HOSTILE } from '../core/proofs/hostile.ts';
import { CLI } from './measure.ts';

const NODE = ['--max-old-space-size=512', CLI];
const URI = 'untitled:robots.txt';
const secondsSince = (start) => Number(((performance.now() - start) / 1000).toFixed(2));

function command(input, ...args) {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, [...NODE, ...args], { input, maxBuffer: 2 ** 28 });
  if (status === null || status > 2 || stderr.includes('internal error'))
    throw new Error(`${args[0]} failed: ${stderr}`);
  return secondsSince(start);
}

/** The slowest of the editor's requests, each asked while the checks run. */
async function slowestRequest(text) {
  const child = spawn(process.execPath, [...NODE, 'lsp', '--stdio'], { stdio: ['pipe', 'pipe', 'inherit'] });
  const connection = createProtocolConnection(child.stdout, child.stdin);
  connection.listen();
  await connection.sendRequest('initialize', { processId: process.pid, rootUri: null, capabilities: {} });
  await connection.sendNotification('textDocument/didOpen', {
    textDocument: { uri: URI, languageId: 'robots-txt', version: 1, text },
  });
  const lastLine = text.trimEnd().split('\n').length - 1;
  const methods = [
    'hover',
    'completion',
    'documentHighlight',
    'documentSymbol',
    'foldingRange',
    'documentLink',
    'codeLens',
  ];
  const times = [];
  for (const method of [testUrl.method, ...methods.map((name) => `textDocument/${name}`)]) {
    for (const line of [0, lastLine]) {
      const start = performance.now();
      const position = { line, character: 12 };
      await connection.sendRequest(method, {
        textDocument: { uri: URI },
        position,
        uri: URI,
        url: '/1/abababab',
        filter: '',
      });
      times.push([secondsSince(start), method]);
    }
  }
  connection.dispose();
  child.kill();
  return times.sort(([a], [b]) => b - a)[0].join(' ');
}

/** Seconds, with 512 MB of heap. The proofs' benchmark has diff, tidy and format. */
export async function run() {
  const fourMegabytes = `User-agent: *\n${Array.from({ length: 200_000 }, (_, index) => `Disallow: /p/${index}/\n`).join('')}`;
  const rows = {};
  for (const [name, text] of [
    ...Object.entries(HOSTILE).map(([key, make]) => [key, make('')]),
    ['4 MB of rules', fourMegabytes],
  ]) {
    rows[name] = {
      check: command(text, 'check', '-'),
      'check --fix': command(text, 'check', '--fix', '-'),
      test: command(text, 'test', '-', `/${'ab'.repeat(1000)}`),
      policy: command(text, 'policy', '-', '--block', 'ai-training'),
      path: command(text, 'policy', '-', '--allow-path', '/1/'),
      summary: command(text, 'summary', '-'),
      'slowest request': await slowestRequest(text),
    };
  }
  console.table(rows);
}
