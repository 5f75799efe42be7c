import { entry } from '../base/collections.ts';
import { messageOf } from '../base/errors.ts';
import { KnownSite, UNKNOWN_SITE } from '../core/routes/known-site.ts';
import type { Files } from '../io/interfaces.ts';
import { TrackedFiles } from '../io/tracked-files.ts';
import { sourceOfPreview } from '../protocol/sources.ts';
import { hasPlace, isCopy } from '../protocol/workspace.ts';
import { Applications } from '../services/application/index.ts';
import type { Documents } from './documents.ts';

interface OpenSite {
  /** The result of the last finished search. It is used while the project is read again. */
  known: KnownSite;
  reading: Promise<KnownSite>;
  readonly lifetime: AbortController;
}

/**
 * The URLs of each open robots.txt's site. They are searched for in the background, and again when the project's files
 * change, so that the search does not delay anything that the user is waiting for. That is why it has a view of the
 * files of its own: saving the robots.txt does not start it again.
 */
export class Sites {
  private readonly files: Files;
  private readonly documents: Documents;
  private readonly sites = new Map<string, OpenSite>();
  private readonly listeners: ((uri: string) => void)[] = [];

  constructor(files: Files, documents: Documents) {
    this.files = files;
    this.documents = documents;
    // A closing document is still listed as open while the listeners run.
    documents.onChange((uri) => queueMicrotask(() => documents.isInUse(uri) || this.forget(uri)));
  }

  /** The listener is called when the known URLs of a file's site change. */
  onChange(listener: (uri: string) => void): void {
    this.listeners.push(listener);
  }

  /** Returns what is known so far, without waiting. The first call starts the search. */
  known(uri: string): KnownSite {
    return this.open(uri)?.known ?? UNKNOWN_SITE;
  }

  /** Returns the site, after waiting for the first search to finish. */
  async of(uri: string): Promise<KnownSite> {
    const site = this.open(uri);
    return site?.known === UNKNOWN_SITE ? site.reading : (site?.known ?? UNKNOWN_SITE);
  }

  private open(shown: string): OpenSite | undefined {
    const uri = sourceOfPreview(shown) ?? shown;
    if (!hasPlace(uri) || isCopy(uri)) return undefined;
    return entry(this.sites, uri, () => {
      // The panel can show a file that is not open, but only one at a time, so forget any other such file.
      for (const other of this.sites.keys()) if (!this.documents.isInUse(other)) this.forget(other);
      const site = { known: UNKNOWN_SITE, reading: Promise.resolve(UNKNOWN_SITE), lifetime: new AbortController() };
      this.read(uri, site);
      return site;
    });
  }

  private read(uri: string, site: OpenSite): void {
    const watching = new AbortController();
    const signal = AbortSignal.any([site.lifetime.signal, watching.signal]);
    // Ignore changes to hidden files other than .gitignore, because tools change their own hidden files all the time.
    const files = new TrackedFiles(this.files, (_, name) => name.startsWith('.') && name !== '.gitignore');
    site.reading = new Applications(files, { signal })
      .of(uri)
      .then((application) => application.site())
      .catch((error: unknown) => {
        const doubt = `The rules were not compared with the project's pages: ${messageOf(error)}`;
        return new KnownSite({ urls: [], doubt });
      })
      .then((found) => {
        if (signal.aborted) return UNKNOWN_SITE;
        const isNew = found !== site.known;
        site.known = found;
        if (isNew) for (const listener of this.listeners) listener(uri);
        files.watch(signal, () => {
          watching.abort();
          this.read(uri, site);
        });
        return found;
      });
  }

  private forget(uri: string): void {
    this.sites.get(uri)?.lifetime.abort();
    this.sites.delete(uri);
  }
}
