import { entry } from '../../base/collections.ts';
import type { Files } from '../../io/interfaces.ts';
import { TrackedFiles } from '../../io/tracked-files.ts';
import { sourceOfPreview } from '../../protocol/sources.ts';
import { hasPlace, isCopy } from '../../protocol/workspace.ts';
import { type Application, Applications } from '../../services/application/index.ts';
import type { Documents } from '../documents.ts';

interface Watched {
  application: Promise<Application>;
  readonly lifetime: AbortController;
}

/**
 * The applications whose files are open, as they are saved. What each serves is worked out in the background, and again
 * when a file that the answer rests on changes.
 */
export class Servings {
  private readonly files: Files;
  private readonly documents: Documents;
  private readonly roots = new Map<string, Promise<string | undefined>>();
  private readonly watched = new Map<string, Watched>();
  private readonly listeners: ((root: string) => void)[] = [];

  constructor(files: Files, documents: Documents) {
    this.files = files;
    this.documents = documents;
  }

  /** The listener is called when an application is read, read again or dropped. */
  onChange(listener: (root: string) => void): void {
    this.listeners.push(listener);
  }

  at(root: string): Promise<Application> | undefined {
    return this.watched.get(root)?.application;
  }

  /** The site that a file belongs to. The first call starts to watch it. */
  async of(shown: string): Promise<Application | undefined> {
    const uri = sourceOfPreview(shown) ?? shown;
    if (!hasPlace(uri) || isCopy(uri) || uri.includes('/node_modules/')) return undefined;
    const find = async (applications: Applications): Promise<Application | undefined> => {
      const own =
        this.documents.isInUse(uri) || !this.documents.texts.get(uri) ? await applications.of(uri) : undefined;
      return own?.isSite ? own : applications.around(uri);
    };
    const root = await entry(this.roots, uri, () =>
      find(new Applications(this.files)).then(
        (found) => found?.root,
        () => undefined,
      ),
    );
    if (root === undefined) return undefined;
    return entry(this.watched, root, () => {
      const lifetime = new AbortController();
      return {
        lifetime,
        application: this.read(root, lifetime.signal, async (view) => (await find(view)) ?? view.inFolder(root)),
      };
    }).application;
  }

  /** Stops watching the applications that have no open file. */
  dropUnused(): void {
    const open = this.documents.texts.all().map(({ uri }) => sourceOfPreview(uri) ?? uri);
    for (const uri of this.roots.keys()) if (!open.includes(uri)) this.roots.delete(uri);
    for (const [root, { lifetime }] of this.watched) {
      if (open.some((uri) => uri.startsWith(root.replace(/\/?$/, '/')))) continue;
      lifetime.abort();
      this.watched.delete(root);
      for (const listener of this.listeners) listener(root);
    }
  }

  private async read(
    root: string,
    lifetime: AbortSignal,
    open: (view: Applications) => Promise<Application>,
  ): Promise<Application> {
    const watching = new AbortController();
    const files = new TrackedFiles(this.files, (_, name) => name === '.git');
    const view = new Applications(files, { signal: lifetime });
    const found = await open(view);
    // The file that led here may have been moved out of the application since.
    const application = found.root === root ? found : await view.inFolder(root);
    // A failure reaches whoever asks for the answer.
    await application.serving().catch(() => undefined);
    files.watch(AbortSignal.any([lifetime, watching.signal]), () => {
      watching.abort();
      const watched = this.watched.get(root);
      if (watched) watched.application = this.read(root, lifetime, open);
    });
    queueMicrotask(() => {
      for (const listener of this.listeners) listener(root);
    });
    return application;
  }
}
