import { UserError } from '../base/errors.ts';
import { nameOfUri } from '../base/uris.ts';
import type { Edits } from '../core/code/snapshot.ts';
import { mayBeSource } from '../core/frameworks/source-paths.ts';
import { requireRightFile } from '../core/matching/file-kind.ts';
import { bytesOfBuffer } from '../core/syntax/buffer.ts';
import { hasSameLines, ROBOTS_BYTE_LIMIT, type RobotsFile } from '../core/syntax/file.ts';
import type { Files } from '../io/interfaces.ts';
import { TrackedFiles } from '../io/tracked-files.ts';
import { hasPlace, isCopy, LIVE_SCHEME } from '../protocol/workspace.ts';
import { Applications, PlainRobots, PRODUCTION_VARIANT, type Robots } from '../services/application/index.ts';
import { type LoadedDocument, type Original, originalOf, readAs } from './loaded-document.ts';

/** The file's path is that of a source, but its project or its text says that it is other code. */
export class OtherCode extends UserError {}

/** What the editor has of all files. */
export interface Editor {
  textOf(uri: string): string | undefined;
  versionOf(uri: string): number | undefined;
}

/** The files on disk. They are read again when they change, not on every edit. */
interface OnDisk {
  readonly applications: Applications;
  /** Undefined if the file is not saved, or cannot be read. */
  readonly saved: Robots | undefined;
}

/** What is kept of one robots.txt or source from one version to the next. */
export class RobotsState {
  variant = PRODUCTION_VARIANT;
  /** The files whose unsaved text would count. */
  readonly inputs = new Set<string>();
  private readonly uri: string;
  private readonly files: Files;
  private readonly editor: Editor;
  private readonly originals: Map<string, Original>;
  private readonly onDiskChange: (() => void) | undefined;
  private disk: { readonly found: Promise<OnDisk>; readonly watching: AbortController } | undefined;
  /** True if the last version was read as code or as a template. */
  isSource: boolean;
  private lastParsed: Robots | undefined;
  /** The last version that was the same as the saved file. */
  private savedVersion: number | undefined;

  /** The disk is watched only if there is an `onDiskChange`. */
  constructor(uri: string, files: Files, editor: Editor, originals: Map<string, Original>, onDiskChange?: () => void) {
    this.uri = uri;
    this.isSource = mayBeSource(uri);
    this.files = files;
    this.editor = editor;
    this.originals = originals;
    this.onDiskChange = onDiskChange;
  }

  forgetDisk(): void {
    this.disk?.watching.abort();
    this.disk = undefined;
  }

  async load(signal: AbortSignal): Promise<LoadedDocument> {
    const { uri, editor } = this;
    const [text, version] = [editor.textOf(uri), editor.versionOf(uri)];
    const watching = new AbortController();
    this.disk ??= { found: this.readDisk(watching.signal), watching };
    const { applications, saved } = await this.disk.found;
    const edits = (each: string): string | undefined => {
      this.inputs.add(each);
      return each === uri ? text : editor.textOf(each);
    };
    const savedText = saved?.asWritten?.file;
    const readPlain = async (): Promise<RobotsFile> =>
      this.plain(text === undefined ? await this.savedBytes(applications) : bytesOfBuffer(text, savedText));
    const now = await this.open(applications, readPlain, edits);
    this.isSource = !(now instanceof PlainRobots);
    if (!now.isUnreadable) this.lastParsed = now;
    const production = (now.isUnreadable && (this.lastParsed ?? (saved?.isUnreadable ? undefined : saved))) || now;
    const other = this.variant === PRODUCTION_VARIANT ? undefined : (await production.variants()).get(this.variant);
    const robots = other ?? production;
    // The saved version is taken in the chosen environment too, so that a difference between them is never shown as an edit.
    const alike = saved && (await robots.inSameEnvironment(saved));
    const { file, project } = robots;
    if (saved && hasSameLines((saved.asWritten ?? saved).file, (now.asWritten ?? now).file))
      this.savedVersion = version;
    return {
      uri,
      version,
      isEdited: this.savedVersion !== version,
      file,
      shown: text !== undefined && file.byteOrderMark?.startsWith('utf-16') ? readAs(uri, text) : file,
      saved: alike?.absence ? undefined : alike?.file,
      original: other ? alike && originalOf(alike) : this.originals.get(uri),
      project,
      robots,
      variant: other ? this.variant : PRODUCTION_VARIANT,
      production,
      broken: production === now ? undefined : now,
      signal,
    };
  }

  /** A copy, a new tab and a live file lie in no application, but the settings around them still apply. */
  private async open(applications: Applications, readPlain: () => Promise<RobotsFile>, edits?: Edits): Promise<Robots> {
    const { uri } = this;
    if (hasPlace(uri) && !isCopy(uri)) return applications.open(uri, readPlain, edits);
    return new PlainRobots(await readPlain(), await applications.project(uri));
  }

  private plain(bytes: Uint8Array): RobotsFile {
    const name = nameOfUri(this.uri);
    if (mayBeSource(this.uri)) throw new OtherCode(`${name} is not code that makes a robots.txt.`);
    return requireRightFile(readAs(this.uri, bytes), name);
  }

  private async savedBytes({ files }: Applications): Promise<Uint8Array> {
    const bytes = await files.read(this.uri, ROBOTS_BYTE_LIMIT);
    if (!bytes) throw new UserError(`Cannot read ${nameOfUri(this.uri)}: no such file.`);
    return bytes;
  }

  private async readDisk(signal: AbortSignal): Promise<OnDisk> {
    const { uri, originals, onDiskChange } = this;
    // Tools change their own hidden files all the time.
    const files = new TrackedFiles(this.files, (_, name) => name.startsWith('.'));
    const applications = new Applications(files);
    // If the saved file cannot be read, the editor's text is used without it.
    const readSaved = async (): Promise<RobotsFile> => {
      const bytes = await this.savedBytes(applications);
      return mayBeSource(uri) ? this.plain(bytes) : readAs(uri, bytes);
    };
    const saved = await this.open(applications, readSaved).catch(() => undefined);
    // A live copy is never edited, so a newly fetched copy also replaces the original.
    const isFirst = onDiskChange && (!originals.has(uri) || uri.startsWith(`${LIVE_SCHEME}:`));
    if (saved && !saved.absence && isFirst) originals.set(uri, originalOf(saved));
    if (onDiskChange) files.watch(signal, onDiskChange);
    return { applications, saved };
  }
}
