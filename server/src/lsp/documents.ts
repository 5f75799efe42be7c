import { type Connection, TextDocuments } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { entry } from '../base/collections.ts';
import { UserError } from '../base/errors.ts';
import { nameOfUri } from '../base/uris.ts';
import { environmentOf } from '../core/code/run.ts';
import type { RobotsSource, SourceInput } from '../core/generators/source.ts';
import { renderSource } from '../core/generators/source.ts';
import { requireRightFile } from '../core/matching/file-kind.ts';
import type { Project } from '../core/project/project.ts';
import { PROJECT_FILE_NAME } from '../core/project/settings.ts';
import { bytesOfBuffer } from '../core/syntax/buffer.ts';
import { hasSameLines, ROBOTS_BYTE_LIMIT, type RobotsFile } from '../core/syntax/file.ts';
import { isPageSource, isRobotsFileName } from '../core/syntax/file-names.ts';
import { generatorAt, isRobotsSource } from '../core/syntax/source-names.ts';
import type { Files } from '../io/interfaces.ts';
import { TrackedFiles } from '../io/tracked-files.ts';
import { isCopy, LANGUAGE_ID, LIVE_SCHEME } from '../protocol/workspace.ts';
import { overwriterOf, readSaved, requireOutput, surroundingsOf } from '../services/sources/index.ts';
import type { LoadedDocument, Original } from './loaded-document.ts';
import { originalOf, readAs } from './loaded-document.ts';
import { readProject } from './read-project.ts';
import { OpenSource } from './sources/open-source.ts';

/** The files on disk that a document depends on. They are read again when they change, not on every edit. */
interface Surroundings {
  readonly saved: RobotsFile | undefined;
  readonly project: Project;
  readonly overwriter?: string;
  readonly code?: { readonly around: Omit<SourceInput, 'entry'>; readonly saved: RobotsSource | undefined };
}

/** A config file may become a source, or stop being one, with any edit. */
function mayBeSource(uri: string): boolean {
  return generatorAt(URI.parse(uri).path) !== undefined;
}

function isSource(document: TextDocument): boolean {
  return isRobotsSource(URI.parse(document.uri).path, () => document.getText());
}

function isRobots(document: TextDocument): boolean {
  return document.languageId === LANGUAGE_ID || isRobotsFileName(nameOfUri(document.uri)) || isSource(document);
}

/** Reads each open robots.txt once per version, for all features. */
export class Documents {
  /** All open documents, including HTML pages. */
  readonly texts = new TextDocuments(TextDocument);
  private readonly files: Files;
  private readonly surroundings = new Map<string, { found: Promise<Surroundings>; watching: AbortController }>();
  /** Originals are kept after their tabs close, because with Auto Save a closed file already contains the edits. */
  private readonly originals = new Map<string, Original>();
  /** The last version of each open file that was the same as the saved one. */
  private readonly savedVersions = new Map<string, number>();
  private readonly versions = new Map<string, { loaded: Promise<LoadedDocument>; controller: AbortController }>();
  private readonly sources = new Map<string, OpenSource>();
  private readonly listeners: ((uri: string) => void)[] = [];

  constructor(connection: Connection, files: Files) {
    this.files = files;
    this.texts.onDidChangeContent(
      ({ document }) => (isRobots(document) || mayBeSource(document.uri)) && this.changed(document.uri),
    );
    this.texts.onDidSave(({ document }) => isRobots(document) && this.reload(document.uri));
    this.texts.onDidClose(({ document }) => {
      this.savedVersions.delete(document.uri);
      this.sources.delete(document.uri);
      if (isRobots(document) || mayBeSource(document.uri)) this.reload(document.uri);
    });
    this.texts.listen(connection);
    connection.onDidChangeWatchedFiles(({ changes }) => {
      const projectChanged = changes.some(({ uri }) => nameOfUri(uri) === PROJECT_FILE_NAME);
      const affected = (open: string): boolean => projectChanged || changes.some(({ uri }) => uri === open);
      for (const uri of [...this.surroundings.keys()].filter(affected)) this.reload(uri);
    });
  }

  /** The listener is called when a robots.txt is opened, edited, saved or closed, or its project file changes. */
  onChange(listener: (uri: string) => void): void {
    this.listeners.push(listener);
  }

  isOpen(uri: string): boolean {
    const document = this.texts.get(uri);
    return document !== undefined && isRobots(document);
  }

  /** Returns the open document at this URI, if it is of a kind that can contain robots meta tags. */
  page(uri: string): TextDocument | undefined {
    const document = this.texts.get(uri);
    const isPage = document && !isRobots(document) && !isCopy(uri) && isPageSource(nameOfUri(uri), document.languageId);
    return isPage ? document : undefined;
  }

  /**
   * Returns an open robots.txt, or undefined if it exceeds the limits. Also returns undefined for code, because the
   * lines of the code are not the lines of its output.
   */
  async get(uri: string): Promise<LoadedDocument | undefined> {
    return this.isOpen(uri) && !mayBeSource(uri) ? this.load(uri).catch(() => undefined) : undefined;
  }

  /** Returns the open document at this URI, if it is code that generates a robots.txt. */
  async getSource(uri: string): Promise<LoadedDocument | undefined> {
    return this.isOpen(uri) && mayBeSource(uri) && !isCopy(uri) ? this.load(uri).catch(() => undefined) : undefined;
  }

  chooseVariant(uri: string, variant: string): void {
    entry(this.sources, uri, () => new OpenSource()).variant = variant;
    this.changed(uri);
  }

  /** Returns the editor's text or, if the file is not open, the saved file. Throws a `UserError` if that fails. */
  async require(uri: string): Promise<LoadedDocument> {
    const document = await this.load(uri);
    if (document.source) requireOutput(document.source.chosen, nameOfUri(uri));
    return document;
  }

  /** Like `require`, but does not throw for code that generates no robots.txt. */
  async load(uri: string): Promise<LoadedDocument> {
    const open = this.texts.get(uri);
    if (!open || !isRobots(open)) return this.loadSaved(uri);
    return entry(this.versions, uri, () => {
      const controller = new AbortController();
      return { loaded: this.loadOpen(uri, open.version, open.getText(), controller.signal), controller };
    }).loaded;
  }

  /** Makes the current text the original that edits are compared with, for example after it has been published. */
  async restartFromPresent(uri: string): Promise<void> {
    const { file, source } = await this.require(uri);
    this.originals.set(uri, originalOf(source?.production.file ?? file, source !== undefined));
    this.changed(uri);
  }

  private async loadOpen(uri: string, version: number, text: string, signal: AbortSignal): Promise<LoadedDocument> {
    const surroundings = await entry(this.surroundings, uri, () => {
      const watching = new AbortController();
      return { found: this.readSurroundings(uri, watching.signal), watching };
    }).found;
    const { saved, project, overwriter, code } = surroundings;
    if (code) return { ...(await this.loadSource(uri, text, code)), version, project, signal };
    const file = requireRightFile(readAs(uri, bytesOfBuffer(text, saved)), nameOfUri(uri));
    const shown = file.byteOrderMark?.startsWith('utf-16') ? readAs(uri, text) : file;
    if (saved && hasSameLines(saved, file)) this.savedVersions.set(uri, version);
    const isEdited = this.savedVersions.get(uri) !== version;
    return {
      uri,
      version,
      isEdited,
      file,
      shown,
      saved,
      original: this.originals.get(uri),
      project,
      overwriter,
      signal,
    };
  }

  private async loadSource(
    uri: string,
    text: string,
    { around, saved }: NonNullable<Surroundings['code']>,
  ): Promise<Omit<LoadedDocument, 'version' | 'project' | 'signal'>> {
    const source = await entry(this.sources, uri, () => new OpenSource()).read(
      { ...around, entry: { uri, text } },
      saved,
    );
    const { file, environment } = source.chosen;
    const isProduction = source.chosen === source.production;
    // Render the saved code in the chosen environment too, so that a difference between environments is never shown as
    // an edit.
    const alike = saved && !isProduction ? await renderSource({ ...saved, environment }) : saved;
    const original = isProduction ? this.originals.get(uri) : alike && originalOf(alike.file, true);
    return {
      uri,
      isEdited: text !== saved?.entry.text,
      file,
      shown: file,
      saved: alike?.absence ? undefined : alike?.file,
      original,
      source,
    };
  }

  private async readCode(uri: string, project: Project, contents: Files): Promise<NonNullable<Surroundings['code']>> {
    const around = await surroundingsOf(uri, environmentOf(project.env), this.files, contents);
    return { around, saved: await readSaved(uri, around) };
  }

  private async loadSaved(uri: string): Promise<LoadedDocument> {
    const bytes = await this.files.read(uri, ROBOTS_BYTE_LIMIT);
    if (!bytes) throw new UserError(`Cannot read ${nameOfUri(uri)}: no such file.`);
    const project = await readProject(uri, this.files);
    const { signal } = new AbortController();
    const text = (): string => new TextDecoder().decode(bytes);
    if (isRobotsSource(URI.parse(uri).path, text))
      return {
        ...(await this.loadSource(uri, text(), await this.readCode(uri, project, this.files))),
        version: undefined,
        project,
        signal,
      };
    const file = requireRightFile(readAs(uri, bytes), nameOfUri(uri));
    return {
      uri,
      version: undefined,
      isEdited: false,
      file,
      shown: file,
      saved: file,
      original: this.originals.get(uri),
      project,
      signal,
    };
  }

  private async readSurroundings(uri: string, signal: AbortSignal): Promise<Surroundings> {
    const files = new TrackedFiles(this.files);
    if (mayBeSource(uri)) {
      const project = await readProject(uri, files);
      const code = await this.readCode(uri, project, files);
      if (code.saved && !code.saved.absence && !this.originals.has(uri))
        this.originals.set(uri, originalOf(code.saved.file, true));
      files.watch(signal, () => this.reload(uri));
      return { saved: undefined, project, code };
    }
    // If the saved file cannot be read, the editor's text is used without it.
    const saved = await files
      .read(uri, ROBOTS_BYTE_LIMIT)
      .then((bytes) => bytes && readAs(uri, bytes))
      .catch(() => undefined);
    const project = await readProject(uri, files);
    // A live copy is never edited, so a newly fetched copy also replaces the original.
    if (saved && (!this.originals.has(uri) || uri.startsWith(`${LIVE_SCHEME}:`)))
      this.originals.set(uri, originalOf(saved, false));
    const overwriter = await overwriterOf(uri, this.files, files);
    files.watch(signal, () => this.reload(uri));
    return { saved, project, overwriter };
  }

  private reload(uri: string): void {
    this.surroundings.get(uri)?.watching.abort();
    this.surroundings.delete(uri);
    this.changed(uri);
  }

  private changed(uri: string): void {
    this.versions.get(uri)?.controller.abort();
    this.versions.delete(uri);
    for (const listener of this.listeners) listener(uri);
  }
}
