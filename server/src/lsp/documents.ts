import { type Connection, TextDocuments } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { entry } from '../base/collections.ts';
import { nameOfUri } from '../base/uris.ts';
import { looksLikeSource, mayBeSource } from '../core/frameworks/source-paths.ts';
import { PROJECT_FILE_NAME } from '../core/project/settings.ts';
import { isPageSource, isRobotsFileName } from '../core/syntax/file-names.ts';
import type { Files } from '../io/interfaces.ts';
import { isCopy, LANGUAGE_ID } from '../protocol/workspace.ts';
import { requireOutput } from '../services/application/index.ts';
import { asWritten, type LoadedDocument, type Original, originalOf } from './loaded-document.ts';
import { type Editor, RobotsState } from './robots-state.ts';

function isRobots(document: TextDocument): boolean {
  const { uri, languageId } = document;
  return (
    languageId === LANGUAGE_ID ||
    isRobotsFileName(nameOfUri(uri)) ||
    looksLikeSource(URI.parse(uri).path, () => document.getText())
  );
}

/** Reads each robots.txt that is in use once per version, for all features. */
export class Documents {
  /** All open documents, including HTML pages and code. */
  readonly texts = new TextDocuments(TextDocument);
  private readonly files: Files;
  private readonly editor: Editor;
  private readonly states = new Map<string, RobotsState>();
  /** The sources that are kept up to date although they have no tab. */
  private readonly followed = new Set<string>();
  /** Originals are kept after their tabs close, because with Auto Save a closed file already contains the edits. */
  private readonly originals = new Map<string, Original>();
  private readonly versions = new Map<string, { loaded: Promise<LoadedDocument>; controller: AbortController }>();
  private readonly listeners: ((uri: string) => void)[] = [];

  constructor(connection: Connection, files: Files) {
    const { texts } = this;
    this.files = files;
    this.editor = {
      textOf: (uri) => texts.get(uri)?.getText(),
      versionOf: (uri) => texts.get(uri)?.version,
    };
    const affectedBy = (document: TextDocument): Set<string> =>
      new Set([
        ...(isRobots(document) || mayBeSource(document.uri) ? [document.uri] : []),
        ...this.readersOf(document.uri),
      ]);
    texts.onDidChangeContent(({ document }) => {
      for (const uri of affectedBy(document)) this.changed(uri);
    });
    texts.onDidSave(({ document }) => {
      for (const uri of affectedBy(document)) this.reload(uri);
    });
    texts.onDidClose(({ document }) => {
      const affected = affectedBy(document);
      if (!this.followed.has(document.uri)) this.drop(document.uri);
      for (const uri of affected) this.reload(uri);
    });
    texts.listen(connection);
    connection.onDidChangeWatchedFiles(({ changes }) => {
      const projectChanged = changes.some(({ uri }) => nameOfUri(uri) === PROJECT_FILE_NAME);
      const affected = (open: string): boolean => projectChanged || changes.some(({ uri }) => uri === open);
      for (const uri of [...this.states.keys()].filter(affected)) this.reload(uri);
    });
  }

  /** The listener is called when a robots.txt is opened, edited, saved or closed, or a file that it depends on changes. */
  onChange(listener: (uri: string) => void): void {
    this.listeners.push(listener);
  }

  isOpen(uri: string): boolean {
    const document = this.texts.get(uri);
    return document !== undefined && isRobots(document);
  }

  /** True for a robots.txt or a source whose findings are shown. */
  isInUse(uri: string): boolean {
    return this.isOpen(uri) || this.followed.has(uri);
  }

  /** Starts or ends keeping a source up to date without a tab. */
  follow(uri: string, isFollowed: boolean): void {
    if (this.followed.has(uri) === isFollowed) return;
    if (isFollowed) this.followed.add(uri);
    else this.followed.delete(uri);
    if (this.isOpen(uri)) return;
    if (!isFollowed) this.drop(uri);
    this.changed(uri);
  }

  /** The sources in use that read this file, which may be one of them itself. */
  readersOf(uri: string): string[] {
    return [...this.states]
      .filter(([own, { inputs, isSource }]) => isSource && (own === uri || inputs.has(uri)))
      .map(([own]) => own);
  }

  /** True if the file was last read as code or as a template, whose lines are traced to those that it makes. */
  isSource(uri: string): boolean {
    return this.states.get(uri)?.isSource ?? false;
  }

  /** Returns the open document at this URI, if it is of a kind that can contain robots meta tags. */
  page(uri: string): TextDocument | undefined {
    const document = this.texts.get(uri);
    const isPage = document && !isRobots(document) && !isCopy(uri) && isPageSource(nameOfUri(uri), document.languageId);
    return isPage ? document : undefined;
  }

  /**
   * Returns an open robots.txt, or undefined if it exceeds the limits. Also returns undefined for code, because the
   * lines of the code are not the lines of its output. A template is given as it is written.
   */
  async get(uri: string): Promise<LoadedDocument | undefined> {
    const document = this.isOpen(uri) && !mayBeSource(uri) ? await this.load(uri).catch(() => undefined) : undefined;
    return document && asWritten(document);
  }

  chooseVariant(uri: string, variant: string): void {
    if (this.isInUse(uri)) this.stateOf(uri).variant = variant;
    this.changed(uri);
  }

  /** Returns the editor's text or, if the file is not open, the saved file. Throws a `UserError` if that fails. */
  async require(uri: string): Promise<LoadedDocument> {
    const document = await this.load(uri);
    requireOutput(document.robots, nameOfUri(uri));
    return document;
  }

  /** Like `require`, but does not throw for a source that makes no robots.txt. */
  async load(uri: string): Promise<LoadedDocument> {
    if (!this.isInUse(uri)) {
      const onDisk = { textOf: () => undefined, versionOf: () => undefined };
      return new RobotsState(uri, this.files, onDisk, this.originals).load(new AbortController().signal);
    }
    return entry(this.versions, uri, () => {
      const controller = new AbortController();
      return { loaded: this.stateOf(uri).load(controller.signal), controller };
    }).loaded;
  }

  /** Makes the current text the original that edits are compared with, for example after it has been published. */
  async restartFromPresent(uri: string): Promise<void> {
    this.originals.set(uri, originalOf((await this.require(uri)).production));
    this.changed(uri);
  }

  private stateOf(uri: string): RobotsState {
    return entry(
      this.states,
      uri,
      () => new RobotsState(uri, this.files, this.editor, this.originals, () => this.reload(uri)),
    );
  }

  private drop(uri: string): void {
    this.states.get(uri)?.forgetDisk();
    this.states.delete(uri);
  }

  private reload(uri: string): void {
    this.states.get(uri)?.forgetDisk();
    this.changed(uri);
  }

  private changed(uri: string): void {
    this.versions.get(uri)?.controller.abort();
    this.versions.delete(uri);
    for (const listener of this.listeners) listener(uri);
  }
}
