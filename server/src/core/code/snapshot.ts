import type { Files } from '../../io/interfaces.ts';
import { OverBudget } from './over-budget.ts';
import type { SourceFile } from './parse.ts';

const FILE_BYTE_LIMIT = 2 * 1024 * 1024;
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
  /** True while an evaluation has used up its rounds of loading. */
  isSealed?: boolean;
}

/** The project's files that the evaluation has needed so far. */
export class Snapshot {
  private readonly files: Pick<Files, 'read' | 'list'>;
  private readonly loaded: Loaded;
  private readonly edited: SourceFile | undefined;

  constructor(
    files: Pick<Files, 'read' | 'list'>,
    loaded: Loaded = { files: new Map(), folders: new Map() },
    edited?: SourceFile,
  ) {
    this.files = files;
    this.loaded = loaded;
    this.edited = edited;
  }

  /** Returns a snapshot of the saved project in which one file has the edited text. */
  with(edited: SourceFile): Snapshot {
    return new Snapshot(this.files, this.loaded, edited);
  }

  /** The first of these files that exists. */
  first(...uris: string[]): SourceFile | undefined {
    return this.all(uris)[0];
  }

  /** Those of these files that exist. They are loaded together, so the evaluation restarts only once for them. */
  all(uris: readonly string[]): SourceFile[] {
    const isEdited = (uri: string): boolean => uri === this.edited?.uri;
    const missing = uris.filter((uri) => !this.loaded.files.has(uri) && !isEdited(uri));
    if (missing.length > 0 && this.loaded.isSealed) throw new OverBudget();
    if (missing.length > 0) throw new MissingFiles(() => Promise.all(missing.map((uri) => this.load(uri))));
    return uris.flatMap((uri) => (isEdited(uri) ? this.edited : this.loaded.files.get(uri)) ?? []);
  }

  /** The names of the files and folders in a folder. A folder that does not exist has none. */
  namesIn(folder: string): string[] {
    const names = this.loaded.folders.get(folder);
    if (names) return names;
    throw new MissingFiles(async () => {
      const entries = await this.files.list(folder).catch(() => undefined);
      this.loaded.folders.set(folder, entries?.map(({ name }) => name) ?? []);
    });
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

  private async load(uri: string): Promise<void> {
    // A folder, or a file that is too large, is treated as missing, so anything imported from it stays unknown.
    const bytes = await this.files.read(uri, FILE_BYTE_LIMIT).catch(() => undefined);
    this.loaded.files.set(uri, bytes && { uri, text: new TextDecoder().decode(bytes) });
  }
}
