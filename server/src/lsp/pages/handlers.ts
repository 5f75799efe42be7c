import { CodeActionKind, CompletionItemKind, type Diagnostic, type Range } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { entry } from '../../base/collections.ts';
import type { DirectiveProblem } from '../../core/pages/problems.ts';
import type { RobotsTag } from '../../core/pages/robots-tags.ts';
import { problemsInSource, robotsTagsInSource } from '../../core/pages/source-tags.ts';
import { NO_PROJECT, type Project } from '../../core/project/project.ts';
import type { Span } from '../../core/syntax/fields.ts';
import { TrackedFiles } from '../../io/tracked-files.ts';
import { projectOf, wantedFindings } from '../../services/check/index.ts';
import { describeValue, pageCompletions, pageHover } from '../../services/language/index.ts';
import { diagnosticOf } from '../diagnostics/diagnostic.ts';
import type { Server } from '../server.ts';
import { serveFetchedPage } from './fetched-page.ts';

const CODE = 'invalid-page-directive';
/** Checks wait for this long after an edit, so that a value is not reported while it is still being typed. */
const PAUSE_MS = 300;

interface OpenPage {
  readonly document: TextDocument;
  readonly version: number;
  readonly tags: readonly RobotsTag[];
}

function rangeIn(document: TextDocument, { start, end }: Span): Range {
  return { start: document.positionAt(start), end: document.positionAt(end) };
}

/** Provides the language features for robots meta tags in pages and their templates. */
export function servePages(server: Server): void {
  const { texts } = server.documents;
  const pages = new WeakMap<TextDocument, OpenPage>();
  const timers = new Map<string, ReturnType<typeof setTimeout>>();
  /** The pages that have findings. Aborting ends the watch on the page's file. */
  const flagged = new Map<string, AbortController>();

  const pageAt = (uri: string): OpenPage | undefined => {
    const document = server.documents.page(uri);
    if (!document) return undefined;
    const { version } = document;
    if (pages.get(document)?.version !== version) pages.delete(document);
    return entry(pages, document, () => ({ document, version, tags: robotsTagsInSource(document.getText()) }));
  };

  const judge = async ({
    document,
    tags,
  }: OpenPage): Promise<{ problem: DirectiveProblem; diagnostic: Diagnostic }[]> => {
    const found = problemsInSource(document.getText(), tags).map((problem) => ({
      problem,
      range: rangeIn(document, problem),
    }));
    if (found.length === 0) return [];
    const project: Project = await projectOf(document.uri, server.files).catch(() => NO_PROJECT);
    return found.flatMap(({ problem, range }) =>
      wantedFindings([{ code: CODE, level: problem.level, message: problem.message, range }], project).map(
        (finding) => ({
          problem,
          diagnostic: diagnosticOf(finding, document.uri, server.client !== undefined),
        }),
      ),
    );
  };

  /** The editor may keep a document open after its file is deleted. Its findings go with the file, and come back with it. */
  const watchFile = async (
    { document: { uri }, version }: OpenPage,
    diagnostics: readonly Diagnostic[],
  ): Promise<void> => {
    const [watching, files] = [new AbortController(), new TrackedFiles(server.files)];
    flagged.set(uri, watching);
    await files.remember(uri);
    files.watch(watching.signal, ({ isGone }) =>
      server.publishDiagnostics(uri, 'page', isGone ? [] : diagnostics, version),
    );
  };

  const publish = async (uri: string): Promise<void> => {
    timers.delete(uri);
    const page = pageAt(uri);
    const diagnostics = page ? (await judge(page)).map(({ diagnostic }) => diagnostic) : [];
    if (pageAt(uri) !== page) return;
    flagged.get(uri)?.abort();
    const wasFlagged = flagged.delete(uri);
    if (page && diagnostics.length > 0) void watchFile(page, diagnostics);
    if (wasFlagged || page?.tags.length) server.publishDiagnostics(uri, 'page', diagnostics, page?.version);
  };

  const schedule = ({ document: { uri } }: { document: TextDocument }): void => {
    if (!server.documents.page(uri)) return;
    clearTimeout(timers.get(uri));
    timers.set(
      uri,
      setTimeout(() => void publish(uri), PAUSE_MS),
    );
  };
  texts.onDidChangeContent(schedule);
  texts.onDidClose(schedule);

  server.hovers.push(({ textDocument, position }) => {
    const page = pageAt(textDocument.uri);
    const hover = page && pageHover(page.tags, page.document.offsetAt(position));
    return (
      hover && { contents: { kind: 'markdown', value: hover.markdown }, range: rangeIn(page.document, hover.span) }
    );
  });

  server.completions.push(({ textDocument, position }) => {
    const page = pageAt(textDocument.uri);
    const found = page && pageCompletions(page.tags, page.document.offsetAt(position));
    if (!found) return undefined;
    const range = rangeIn(page.document, found.span);
    const items = found.choices.map(({ text, value }, at) => ({
      label: text.trimEnd(),
      kind: CompletionItemKind.Value,
      documentation: { kind: 'markdown' as const, value: describeValue(value) },
      sortText: String(at).padStart(2, '0'),
      textEdit: { range, newText: text },
    }));
    return { isIncomplete: false, items };
  });

  server.codeActions.push(async ({ textDocument: { uri }, range }) => {
    // The editor asks whenever the cursor moves, so skip pages that have no diagnostics.
    const page = flagged.has(uri) ? pageAt(uri) : undefined;
    if (!page) return undefined;
    const { document } = page;
    const [from, to] = [document.offsetAt(range.start), document.offsetAt(range.end)];
    const touched = (await judge(page)).filter(({ problem }) => problem.start <= to && from <= problem.end);
    return touched.flatMap(({ problem, diagnostic }) =>
      problem.fixes.map((fix) => ({
        title: fix.title,
        kind: CodeActionKind.QuickFix,
        diagnostics: [diagnostic],
        edit: { changes: { [uri]: [{ range: rangeIn(document, fix), newText: fix.newText }] } },
      })),
    );
  });

  serveFetchedPage(server);
}
