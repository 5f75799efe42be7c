import { entry } from '../../base/collections.ts';
import { nameOfUri, parentUri } from '../../base/uris.ts';
import type { Files } from '../../io/interfaces.ts';
import { OverBudget } from './over-budget.ts';
import type { SourceFile } from './parse.ts';

export const FILE_BYTE_LIMIT = 2 * 1024 * 1024;
/** Each round starts the evaluation again, so a long chain of imports would otherwise take quadratic time. */
const MOST_ROUNDS = 200;

/**
 * Evaluation is synchronous and cannot wait for a file. It throws this error, and is restarted once the files are
 * loaded.
 */
class MissingFiles extends Error {
  readonly load: () => Promise<unknown>;

  constructor(load: () => Promise<unknown>) {
    super('These files are not loaded yet.');
    this.load = load;
  }
}

interface Loaded {
  /** A file that does not exist is recorded too, with the value undefined. */
  readonly files: Map<string, SourceFile | undefined>;
  /** The names in each folder. */
  readonly folders: Map<string, string[]>;
  /** The last text that the editor had for each file. */
  readonly unsaved: Map<string, SourceFile>;
  /** Folders are listed before their files are read, because most of the names that an import may mean do not exist. */
  readonly listings: Map<string, Promise<ReadonlySet<string>>>;
  /** True while an evaluation has used up its rounds of loading. */
  isSealed?: boolean;
}

/** Gives the unsaved text of a file, if it has any. */
export type Edits = (uri: string) => string | undefined;

/** The project's files that the evaluation has needed so far. */
export class Snapshot {
  private readonly files: Pick<Files, 'read' | 'list'>;
  private readonly loaded: Loaded;
  private readonly edited: (uri: string) => SourceFile | undefined;

  constructor(
    files: Pick<Files, 'read' | 'list'>,
    loaded: Loaded = { files: new Map(), folders: new Map(), unsaved: new Map(), listings: new Map() },
    edited: Snapshot['edited'] = () => undefined,
  ) {
    this.files = files;
    this.loaded = loaded;
    this.edited = edited;
  }

  /** Returns a snapshot in which one file has the edited text. */
  with(edited: SourceFile): Snapshot {
    return new Snapshot(this.files, this.loaded, (uri) => (uri === edited.uri ? edited : this.edited(uri)));
  }

  /** Returns a snapshot with the editor's texts as they are now. A text that has not changed is not parsed again. */
  withEdits(edits: Edits): Snapshot {
    const { files, unsaved } = this.loaded;
    const taken = new Map<string, SourceFile | undefined>();
    const fileAt = (uri: string): SourceFile | undefined => {
      const text = edits(uri);
      if (text === undefined) return undefined;
      const file = [unsaved.get(uri), files.get(uri)].find((each) => each?.text === text) ?? { uri, text };
      unsaved.set(uri, file);
      return file;
    };
    return new Snapshot(this.files, this.loaded, (uri) => entry(taken, uri, () => fileAt(uri)));
  }

  /** The first of these files that exists. */
  first(...uris: string[]): SourceFile | undefined {
    return this.all(uris)[0];
  }

  /** Those of these files that exist. They are loaded together, so the evaluation restarts only once for them. */
  all(uris: readonly string[]): SourceFile[] {
    const isEdited = (uri: string): boolean => this.edited(uri) !== undefined;
    const missing = uris.filter((uri) => !this.loaded.files.has(uri) && !isEdited(uri));
    if (missing.length > 0 && this.loaded.isSealed) throw new OverBudget();
    if (missing.length > 0) throw new MissingFiles(() => Promise.all(missing.map((uri) => this.load(uri))));
    return uris.flatMap((uri) => this.edited(uri) ?? this.loaded.files.get(uri) ?? []);
  }

  /** The names of the files and folders in a folder. A folder that does not exist has none. */
  namesIn(folder: string): string[] {
    const names = this.loaded.folders.get(folder);
    if (names) return names;
    throw new MissingFiles(async () => this.loaded.folders.set(folder, [...(await this.list(folder))]));
  }

  /** Calls each function. The files that any of them lacks are loaded together, so the evaluation restarts only once. */
  together(reads: readonly (() => unknown)[]): void {
    const loads = reads.flatMap((read) => {
      try {
        read();
        return [];
      } catch (error) {
        if (error instanceof MissingFiles) return error.load;
        throw error;
      }
    });
    if (loads.length > 0) throw new MissingFiles(() => Promise.all(loads.map((load) => load())));
  }

  /** Calls `read` until it completes, loading the files that it asks for after each attempt. */
  async complete<T>(read: () => T): Promise<T> {
    for (let round = 1; ; round++) {
      try {
        this.loaded.isSealed = round > MOST_ROUNDS;
        return read();
      } catch (error) {
        if (!(error instanceof MissingFiles)) throw error;
        await error.load();
      } finally {
        this.loaded.isSealed = false;
      }
    }
  }

  /** Loads one file, for a caller that can wait. */
  file(uri: string): Promise<SourceFile | undefined> {
    return this.complete(() => this.first(uri));
  }

  private list(folder: string): Promise<ReadonlySet<string>> {
    return entry(this.loaded.listings, folder, async () => {
      const entries = await this.files.list(folder).catch(() => undefined);
      return new Set(entries?.map(({ name }) => name));
    });
  }

  private async load(uri: string): Promise<void> {
    const exists = (await this.list(parentUri(uri))).has(nameOfUri(uri));
    // A folder, or a file that is too large, is treated as missing, so anything imported from it stays unknown.
    const bytes = exists ? await this.files.read(uri, FILE_BYTE_LIMIT).catch(() => undefined) : undefined;
    // Two readers may wait for the same file. Both must get the same object, because its syntax tree belongs to that.
    if (!this.loaded.files.has(uri))
      this.loaded.files.set(uri, bytes && { uri, text: new TextDecoder().decode(bytes) });
  }
}
