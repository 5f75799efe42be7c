import type { Diagnostic } from 'vscode-languageserver';
import { isAbort, messageOf, UserError } from '../../base/errors.ts';
import { rangeOf } from '../../core/syntax/edits.ts';
import type { Line } from '../../core/syntax/file.ts';
import type { Finding, KeptFindings } from '../../services/check/index.ts';
import { carriedOver, keep } from '../../services/check/index.ts';
import type { LoadedDocument } from '../loaded-document.ts';
import { OtherCode } from '../robots-state.ts';
import type { Server } from '../server.ts';
import { sourceDiagnostics } from '../sources/diagnostics.ts';
import { isSourceDocument } from '../sources/source-document.ts';
import { diagnosticOf } from './diagnostic.ts';
import { isTiny, pendingFindings, shownFindings } from './pending-findings.ts';
import { errorAt, ProjectProblems, projectFlags } from './project-problems.ts';

const FEATURE = 'checks';
/** How long the quick findings of a tiny or newly opened file wait for its proofs. */
const PATIENCE_MS = 400;
const FILE_START = { start: { line: 0, character: 0 }, end: { line: 0, character: 1 } };

function within<T>(milliseconds: number, promise: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, milliseconds, undefined);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Keeps the editor's diagnostics up to date for each open robots.txt. */
export class Publisher {
  private readonly server: Server;
  private readonly projectProblems: ProjectProblems;
  /** The findings of the last finished proofs. They are shown until newer proofs finish, so that nothing flickers. */
  private readonly lastProved = new Map<string, KeptFindings>();
  /** For each source, the other files in which some of its findings are shown. */
  private readonly marked = new Map<string, readonly string[]>();
  private readonly latest = new Map<string, symbol>();

  constructor(server: Server) {
    this.server = server;
    this.projectProblems = new ProjectProblems(server);
  }

  async refresh(uri: string): Promise<void> {
    const turn = Symbol(uri);
    const isOpening = !this.latest.has(uri);
    this.latest.set(uri, turn);
    // A closing document is still listed as open while its listeners run.
    await Promise.resolve();
    if (this.latest.get(uri) !== turn) return;
    if (!this.server.documents.isInUse(uri)) return this.forget(uri);
    try {
      await this.check(await this.server.documents.load(uri), isOpening);
    } catch (error) {
      if (isAbort(error) || this.latest.get(uri) !== turn) return;
      // A source without a tab may have been deleted since.
      if (error instanceof OtherCode || !this.server.documents.isOpen(uri)) return this.forget(uri);
      const message = error instanceof UserError ? error.message : `Cannot check this file: ${messageOf(error)}`;
      const version = this.server.documents.texts.get(uri)?.version;
      this.server.publishDiagnostics(uri, FEATURE, [errorAt(FILE_START, message)], version);
    }
  }

  private forget(uri: string): void {
    this.latest.delete(uri);
    this.lastProved.delete(uri);
    this.projectProblems.update(uri);
    this.publishAcross(uri, new Map());
    this.server.publishDiagnostics(uri, FEATURE, []);
  }

  private async check(document: LoadedDocument, isOpening: boolean): Promise<void> {
    const { uri, file, signal } = document;
    signal.throwIfAborted();
    this.projectProblems.update(uri, document);
    const site = this.server.sites.known(uri);
    // The site's pages may be discovered while these checks run. A newer run then includes them, and replaces this one.
    const isOutdated = (): boolean => this.server.sites.known(uri) !== site;
    if (isSourceDocument(document)) {
      const byFile = await sourceDiagnostics(this.server, document);
      signal.throwIfAborted();
      if (isOutdated()) return;
      const own = [...projectFlags(document.project, FILE_START), ...(byFile.get(uri) ?? [])];
      byFile.delete(uri);
      this.publishAcross(uri, byFile);
      return this.server.publishDiagnostics(uri, FEATURE, own, document.version);
    }
    const analysis = pendingFindings(document, site);
    const quick = await analysis.quick;
    if (!(isOpening || isTiny(document, site)) || !(await within(PATIENCE_MS, analysis.proved))) {
      const last = this.lastProved.get(uri);
      signal.throwIfAborted();
      if (!isOutdated()) this.publish(document, quick, last ? carriedOver(last, file) : []);
    }
    const proved = await analysis.proved;
    signal.throwIfAborted();
    if (isOutdated()) return;
    this.publish(document, quick, proved);
    this.lastProved.set(uri, keep(proved, file));
  }

  /** Replaces the findings that a source shows in other files. */
  private publishAcross(sourceUri: string, byFile: ReadonlyMap<string, readonly Diagnostic[]>): void {
    for (const uri of new Set([...(this.marked.get(sourceUri) ?? []), ...byFile.keys()]))
      this.server.publishDiagnostics(uri, sourceUri, byFile.get(uri) ?? []);
    if (byFile.size > 0) this.marked.set(sourceUri, [...byFile.keys()]);
    else this.marked.delete(sourceUri);
  }

  private publish(document: LoadedDocument, quick: readonly Finding[], proved: readonly Finding[]): void {
    const { uri, version, project, shown } = document;
    const isOwnClient = this.server.client !== undefined;
    const diagnostics = [
      ...projectFlags(project, rangeOf(shown.lines[0] as Line)),
      ...shownFindings(document, quick, proved).map((finding) => diagnosticOf(finding, uri, isOwnClient)),
    ];
    this.server.publishDiagnostics(uri, FEATURE, diagnostics, version);
  }
}
