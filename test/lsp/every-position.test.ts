/** @module-tag sweep */
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { testUrl } from '../../server/src/protocol/tester.ts';
import { caseFiles, describeCases } from '../support/cases.ts';
import { startServer } from '../support/lsp.ts';
import { messyText } from '../support/messy.ts';

const FOR_THE_FILE = ['documentSymbol', 'foldingRange', 'documentLink', 'codeLens', 'formatting', 'inlayHint'];
const AT_A_POSITION = ['hover', 'completion', 'documentHighlight', 'codeAction'];
/** A refusal that names its cause, such as formatting a template. */
const REFUSED = -32803;

/** Sends every request, and gives the faults. */
async function faultsOn(server, text, positionsOf, languageId) {
  const uri = await server.open(text, undefined, languageId);
  const lines = text.split(/\r\n|\r|\n/);
  const whole = { start: { line: 0, character: 0 }, end: { line: lines.length, character: 0 } };
  const diagnostics = languageId ? [] : await server.diagnostics(uri);
  const ask = (method, params) =>
    server.ask(method, params).then(
      () => [],
      (error) =>
        error.code === REFUSED
          ? []
          : [`${error.message} at ${JSON.stringify(params.position)} in ${JSON.stringify(text.slice(0, 300))}`],
    );
  const common = { textDocument: { uri }, options: { tabSize: 2, insertSpaces: true }, context: { diagnostics: [] } };
  const faults = await Promise.all([
    ask(testUrl, { uri, url: '/a?b', filter: '' }),
    ...FOR_THE_FILE.map((method) => ask(`textDocument/${method}`, { ...common, range: whole })),
    ...diagnostics
      .slice(0, 5)
      .map((diagnostic) =>
        ask('textDocument/codeAction', { ...common, range: diagnostic.range, context: { diagnostics: [diagnostic] } }),
      ),
    ...positionsOf(lines).flatMap((position) =>
      AT_A_POSITION.map((method) =>
        ask(`textDocument/${method}`, { ...common, position, range: { start: position, end: position } }),
      ),
    ),
  ]);
  await server.connection.sendNotification('textDocument/didClose', { textDocument: { uri } });
  return faults.flat();
}

/** One line and one column past the end too. */
const everyPosition = (lines) =>
  [...lines, ''].flatMap((text, line) =>
    Array.from({ length: text.length + 2 }, (_, character) => ({ line, character })),
  );

it('answers every request at every position of messy files', async () => {
  const server = await startServer();
  for (const text of fc.sample(messyText, { seed: 9309, numRuns: 40 }))
    expect(await faultsOn(server, text, everyPosition)).toEqual([]);
});

it('answers every request at every position of a page', async () => {
  const page = `<meta name="robots" content="noindex, max-snippet:, “x”"><meta name=googlebot content='{{ a }},'\n<meta name="robots" content="`;
  expect(await faultsOn(await startServer(), page, everyPosition, 'html')).toEqual([]);
});

describeCases('every feature on real files and templates', () => {
  it('throws on none', { timeout: 300_000 }, async () => {
    const server = await startServer();
    const spread = (lines) =>
      [0, 1, 2, lines.length >> 1, lines.length - 1].flatMap((line) =>
        [2, 13].map((character) => ({ line, character })),
      );
    for (const { name, bytes } of [...caseFiles('sites'), ...caseFiles('templates')]) {
      expect(await faultsOn(server, bytes.toString(), spread), name).toEqual([]);
    }
  });
});
