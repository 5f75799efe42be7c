import { entry } from '../../base/collections.ts';
import { UserError } from '../../base/errors.ts';
import { isSameBytes } from '../../base/streams.ts';
import { nameOfUri } from '../../base/uris.ts';
import { requireRightFile } from '../../core/matching/file-kind.ts';
import { requireRobots } from '../../core/site/live-robots.ts';
import { ROBOTS_BYTE_LIMIT, type RobotsFile, readRobots } from '../../core/syntax/file.ts';
import type { Base, BaseParams, ChangesAnswer } from '../../protocol/changes.ts';
import { Applications } from '../../services/application/index.ts';
import type { BaseFile } from '../../services/diff/index.ts';
import type { LoadedDocument } from '../loaded-document.ts';
import { originalFile } from '../loaded-document.ts';
import type { Server } from '../server.ts';

/** The result of reading from git or the disk: the bytes, undefined if there is no such file, or an error. */
type Found = Uint8Array | undefined | UserError;

interface Kept {
  /** The key is `head`, or the other file's URI. */
  readonly found: Map<string, Promise<Found>>;
  live?: BaseFile;
  /** The environment variables that were used to evaluate a source at git HEAD. */
  environment?: string;
}

function isSame(a: Found, b: Found): boolean {
  if (a instanceof UserError || b instanceof UserError) return String(a) === String(b);
  return a && b ? isSameBytes(a, b) : a === b;
}

function emptyBase(name: string, cause: string): BaseFile {
  return {
    name,
    file: readRobots(''),
    notes: [`${cause}, so it is compared with an empty one, which allows everything.`],
  };
}

function keyOf(base: Base): string | null {
  if (base.kind === 'file') return base.uri;
  return base.kind === 'auto' || base.kind === 'head' ? 'head' : null;
}

/** The files that open documents are compared with. They are cached, so that typing never runs git or a fetch. */
export class Bases {
  private readonly server: Server;
  private readonly kept = new Map<string, Kept>();
  private readonly files = new WeakMap<Uint8Array, RobotsFile>();

  constructor(server: Server) {
    this.server = server;
    server.documents.onChange((uri) => server.documents.isOpen(uri) || this.kept.delete(uri));
  }

  async resolve(
    document: LoadedDocument,
    { base, isAutoSaved }: BaseParams,
  ): Promise<{ kind: ChangesAnswer['kind']; old?: BaseFile }> {
    const { uri } = document;
    if (base.kind === 'live') return { kind: 'live', old: this.kept.get(uri)?.live };
    const [key, kept, environment] = [keyOf(base), this.keptFor(uri), document.robots.environmentKey];
    if (kept.environment !== environment) kept.found.delete('head');
    kept.environment = environment;
    if (base.kind === 'file' && key === null) return { kind: 'file' };
    const found = key === null ? undefined : await entry(kept.found, key, () => this.find(uri, key));
    if (key === null || (base.kind === 'auto' && found instanceof UserError)) {
      const kind = base.kind === 'opened' || isAutoSaved ? 'opened' : 'saved';
      return { kind, old: this.earlierSelf(document, kind) };
    }
    if (found instanceof UserError) throw found;
    const [kind, name] = base.kind === 'file' ? (['file', nameOfUri(key)] as const) : (['head', 'git HEAD'] as const);
    if (found) {
      const options = kind === 'file' ? { name } : document.file.options;
      const file = entry(this.files, found, () => requireRightFile(readRobots(found, options), name));
      return { kind, old: { name, file, notes: [] } };
    }
    if (kind === 'file') throw new UserError(`Cannot read ${name}: no such file.`);
    return { kind, old: emptyBase(name, 'This file is not in git HEAD') };
  }

  /** Says whether the base has changed since it was last read. */
  async refresh(uri: string, base: Base): Promise<boolean> {
    const key = keyOf(base);
    const found = this.kept.get(uri)?.found;
    if (key === null || !found?.has(key)) return false;
    const [before, now] = await Promise.all([found.get(key), this.find(uri, key)]);
    if (isSame(before, now)) return false;
    found.set(key, Promise.resolve(now));
    return true;
  }

  async fetchLive(uri: string, address: string, signal: AbortSignal): Promise<void> {
    const kept = this.keptFor(uri);
    // Clear the earlier copy first, so that it is not mistaken for the new one if the fetch fails.
    kept.live = undefined;
    const { url, file, notes } = await requireRobots(address, this.server.http(), signal);
    kept.live = { name: url, file, notes, readAt: Date.now() };
  }

  private earlierSelf({ uri, saved, original }: LoadedDocument, kind: 'saved' | 'opened'): BaseFile {
    const name = kind === 'saved' ? 'the saved file' : 'the file as it was opened';
    if (kind === 'opened' && original) {
      return { name, file: originalFile(original, uri), notes: [], readAt: original.readAt };
    }
    return saved ? { name, file: saved, notes: [] } : emptyBase(name, 'This file is not saved yet');
  }

  private keptFor(uri: string): Kept {
    return entry(this.kept, uri, () => ({ found: new Map() }));
  }

  private async find(uri: string, key: string): Promise<Found> {
    try {
      if (key !== 'head') return await this.server.chosenFiles.read(key, ROBOTS_BYTE_LIMIT);
      if (!uri.startsWith('file:')) return new UserError('This file is not in a git repository.');
      const head = new Applications(this.server.files).atRevision(this.server.git(), 'HEAD');
      const bytes = await head.files.read(uri, ROBOTS_BYTE_LIMIT);
      if (!bytes) return undefined;
      const { robots } = await this.server.documents.load(uri);
      // A config that is a source today may not have been one then.
      const readPlain = (): RobotsFile =>
        robots.asWritten
          ? requireRightFile(readRobots(bytes, robots.asWritten.file.options), 'git HEAD')
          : readRobots('');
      const old = await robots.inSameEnvironment(await head.open(uri, readPlain));
      if (old.isUnreadable) return new UserError(`At git HEAD, ${old.absence}`);
      // Cache the parsed file, because parsing its bytes again would lose its holes.
      this.files.set(old.file.bytes, old.file);
      return old.file.bytes;
    } catch (error) {
      if (error instanceof UserError) return error;
      throw error;
    }
  }
}
