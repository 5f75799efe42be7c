import { type CodeAction, CodeActionKind, type CodeActionParams, type CodeLens } from 'vscode-languageserver';
import { printable, withoutIcons } from '../../base/plain-text.ts';
import { nameOfUri, pathBelow } from '../../base/uris.ts';
import { rangeOfOrigin } from '../../core/code/places.ts';
import { originOfRange } from '../../core/generators/origins.ts';
import { START_OF_FILE, statementRange } from '../../core/syntax/edits.ts';
import { chooseVariant, findSourceLine, sourceOfPreview, viewSource } from '../../protocol/sources.ts';
import { completionsInSource, hintsInSource, hoverInSource, sourceFixes } from '../../services/sources/index.ts';
import { diagnosticOf } from '../diagnostics/diagnostic.ts';
import { actionFixes } from '../diagnostics/quick-fixes.ts';
import type { Server } from '../server.ts';
import { sourceFindings } from './diagnostics.ts';
import { followSources } from './followed.ts';
import { isSourceDocument, type SourceDocument } from './source-document.ts';

/** Each fix is tested by evaluating the code again, so only the first few findings in a selection get fixes. */
const FINDINGS_FIXED = 5;

/** The sources whose rules a file's text goes into. While one has a syntax error, its places are out of date. */
async function readersOf({ documents }: Server, uri: string): Promise<SourceDocument[]> {
  const sources = new Set([...(documents.isOpen(uri) ? [uri] : []), ...documents.readersOf(uri)]);
  const loaded = await Promise.all([...sources].map((source) => documents.load(source).catch(() => undefined)));
  return loaded.filter(isSourceDocument);
}

async function fixesAt(server: Server, { textDocument: { uri }, range }: CodeActionParams): Promise<CodeAction[]> {
  const actions: CodeAction[] = [];
  for (const document of (await readersOf(server, uri)).filter(({ broken }) => !broken)) {
    const here = (await sourceFindings(server, document)).filter(
      ({ origin, range: { start, end } }) =>
        origin.file.uri === uri && start.line <= range.end.line && end.line >= range.start.line,
    );
    for (const finding of here.slice(0, FINDINGS_FIXED)) {
      const diagnostics = [diagnosticOf(finding, uri, server.client !== undefined)];
      actions.push(...(await actionFixes(server, document, finding)));
      for (const { title, preferred, edits } of await sourceFixes(document.production.source, finding, server.files)) {
        const edit = { changes: { [uri]: [...edits] } };
        actions.push({
          title: printable(title),
          kind: CodeActionKind.QuickFix,
          isPreferred: preferred,
          diagnostics,
          edit,
        });
      }
    }
    // The fixes were made for the text as it was, and an edit may have come in between.
    document.signal.throwIfAborted();
  }
  return actions;
}

/** The first line of a preview says whose file it is. A comment would shift the lines that the panel names. */
export async function previewLenses(server: Server, uri: string): Promise<CodeLens[]> {
  const source = sourceOfPreview(uri);
  const document = source ? await server.documents.require(source).catch(() => undefined) : undefined;
  if (!source || !isSourceDocument(document)) return [];
  const {
    application,
    source: { generator },
  } = document.robots;
  const title = `${nameOfUri(application.root)} · ${document.variant} · made by ${generator.name} from ${pathBelow(application.root, source)}`;
  return [{ range: START_OF_FILE, command: { title: withoutIcons(printable(title)), command: '' } }];
}

export function serveSources(server: Server): void {
  const { documents, sites } = server;
  const current = async (uri: string): Promise<SourceDocument | undefined> =>
    (await readersOf(server, uri)).find(({ broken }) => !broken);
  followSources(server);
  documents.onChange((uri) => {
    // An edit to one file can change the hints in the others that the source reads, and what its preview is called.
    if (documents.isSource(uri)) server.refreshHints();
    if (documents.texts.all().some((each) => sourceOfPreview(each.uri) === uri)) server.refreshLenses();
  });
  server.codeActions.push((params) => fixesAt(server, params));
  // A template's line is explained as it is rendered, and only failing that as it is written.
  server.hovers.unshift(async ({ textDocument: { uri }, position }) => {
    const document = await current(uri);
    return document && hoverInSource(document, document.robots.source, { uri, position }, await sites.of(document.uri));
  });
  server.completions.push(async ({ textDocument: { uri }, position }) => {
    const [[document], buffer] = [await readersOf(server, uri), documents.texts.get(uri)];
    if (!document || !buffer || (await documents.get(uri))) return undefined;
    const [text, offset] = [buffer.getText(), buffer.offsetAt(position)];
    return completionsInSource(document, [text.slice(0, offset), text.slice(offset)], position, server.files);
  });
  server.inlayHints.push(async ({ textDocument: { uri } }) => {
    const document = server.client?.pageHints === false ? undefined : await current(uri);
    return document && hintsInSource(document.robots.source, uri, sites.known(document.uri));
  });
  server.onRequest(viewSource, async ({ uri }) => {
    const document = await documents.require(uri);
    if (!isSourceDocument(document)) return null;
    const { production, robots, variant, broken } = document;
    const fault = broken?.source.fault;
    return {
      generator: production.source.generator.name,
      variants: [...(await production.variants()).keys()],
      variant,
      text: new TextDecoder().decode(robots.file.bytes),
      outdated: fault && `${fault.message} These are the results of the last version that could be read.`,
    };
  });
  server.onRequest(chooseVariant, ({ uri, variant }) => {
    documents.chooseVariant(uri, variant);
    return null;
  });
  server.onRequest(findSourceLine, async ({ uri, line }) => {
    const document = await documents.load(uri).catch(() => undefined);
    if (!isSourceDocument(document)) return { uri, line };
    const { source } = document.robots;
    const generated = source.file.lines[line];
    const origin = (generated && originOfRange(source, statementRange(generated))) ?? source.groupsAt;
    return origin ? { uri: origin.file.uri, line: rangeOfOrigin(origin).start.line } : { uri, line: 0 };
  });
}
