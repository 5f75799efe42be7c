import type { Chunks } from '../base/streams.ts';
import { nameOfUri, parentUri } from '../base/uris.ts';
import { pacer } from '../base/work.ts';
import type { FileChange, Files, FolderEntry } from './interfaces.ts';

const LOOK_EVERY_MS = 1000;
/** On a large site, the pause after each check for changes is this many times as long as the check took. */
const REST_FACTOR = 20;

type Ignorer = (folder: string, name: string) => boolean;

/**
 * Remembers the files and folders that were read through it, and detects when they change. File watchers are not
 * reliable enough: they may be turned off, and they lose a folder that a build deletes and creates again.
 */
export class TrackedFiles implements Files {
  private readonly files: Files;
  private readonly isIgnored: Ignorer;
  private readonly stamps = new Map<string, string | undefined>();
  private readonly listings = new Map<string, string | undefined>();

  constructor(files: Files, isIgnored: Ignorer = () => false) {
    this.files = files;
    this.isIgnored = isIgnored;
  }

  async read(uri: string, limit: number): Promise<Uint8Array | undefined> {
    await this.remember(uri);
    return this.files.read(uri, limit);
  }

  async *stream(uri: string): Chunks {
    await this.remember(uri);
    yield* this.files.stream(uri);
  }

  async list(uri: string): Promise<FolderEntry[] | undefined> {
    const entries = await this.files.list(uri);
    if (!this.listings.has(uri)) this.listings.set(uri, this.namesIn(uri, entries));
    return entries;
  }

  stamp(uri: string): Promise<string | undefined> {
    return this.files.stamp(uri);
  }

  /** Returns the first folder or file that has changed since it was read. */
  async findChange(signal: AbortSignal): Promise<FileChange | undefined> {
    const pause = pacer(signal);
    const list = async (uri: string): Promise<string | undefined> =>
      this.namesIn(uri, await this.files.list(uri).catch(() => undefined));
    for (const [states, stateOf] of [
      [this.listings, list],
      [this.stamps, (uri: string) => this.stamp(uri)],
    ] as const) {
      for (const [uri, before] of states) {
        const now = await stateOf(uri);
        if (now !== before) return { name: nameOfUri(uri), isGone: now === undefined };
        await pause();
      }
    }
    return undefined;
  }

  /**
   * Polls until the signal is aborted. Calls `onChange` whenever it finds a change that differs from the previous one.
   */
  watch(signal: AbortSignal, onChange: (change: FileChange) => void): void {
    let reported: string | undefined;
    const look = async (): Promise<void> => {
      const start = performance.now();
      const change = signal.aborted ? undefined : await this.findChange(signal).catch(() => undefined);
      if (signal.aborted) return;
      if (change && JSON.stringify(change) !== reported) onChange(change);
      reported = JSON.stringify(change);
      setTimeout(look, Math.max(LOOK_EVERY_MS, REST_FACTOR * (performance.now() - start)));
    };
    if (this.stamps.size + this.listings.size > 0) setTimeout(look, LOOK_EVERY_MS);
  }

  /** The stamp is taken before the file is read, so that a change during the read is detected too. */
  async remember(uri: string): Promise<void> {
    if (!this.stamps.has(uri) && !this.isIgnored(parentUri(uri), nameOfUri(uri)))
      this.stamps.set(uri, await this.stamp(uri));
  }

  private namesIn(folder: string, entries: readonly FolderEntry[] | undefined): string | undefined {
    return entries
      ?.map(({ name }) => name)
      .filter((name) => !this.isIgnored(folder, name))
      .sort()
      .join('/');
  }
}
