import { isAbort, UserError } from '../../base/errors.ts';
import type { TestUrl } from '../../core/matching/url.ts';
import { TrackedFiles } from '../../io/tracked-files.ts';
import { storedUrls, storeUrls, type UrlChoice, type UrlsStatus, urlsChanged } from '../../protocol/urls.ts';
import type { UrlSet } from '../../services/urls/index.ts';
import { nameOfSource, pagesOf, readUrlSet } from '../../services/urls/index.ts';
import type { RequestContext, Server } from '../server.ts';

/** The result of the last attempt to read the workspace's URL source, and the files that were read. */
interface Outcome {
  readonly result: UrlSet | UserError;
  readonly files: TrackedFiles;
}

/**
 * The URLs that the user has loaded for this workspace. The client only stores the choice of source. Pages are notified
 * of changes through `urlsChanged`.
 */
export class WorkspaceUrls {
  private readonly server: Server;
  private choice: UrlChoice | undefined;
  private outcome: Outcome | undefined;
  private reading = new AbortController();
  private watching = new AbortController();
  private running: Promise<unknown> | undefined;
  private restoring: Promise<unknown> | undefined;

  constructor(server: Server) {
    this.server = server;
    server.sites.onChange(() => this.choice || server.notify(urlsChanged, {}));
  }

  /** The source that the user chose last, in this window or an earlier one. */
  async chosen(): Promise<UrlChoice | undefined> {
    // If the stored choice cannot be read, continue as if nothing was stored.
    this.restoring ??= this.server.ask(storedUrls, {}).then(
      (choice) => (this.choice = choice),
      () => undefined,
    );
    await this.restoring;
    return this.choice;
  }

  /**
   * Returns the current URLs. A remembered file or pasted text is read on first use, but a web source is never fetched
   * here. If no source is chosen, this returns the pages of the robots.txt's project. A changed set is a new object.
   */
  async current(robotsUri: string): Promise<UrlSet | undefined> {
    if (!(await this.chosen()) && !this.running) return pagesOf(await this.server.sites.of(robotsUri));
    while (!this.outcome && (this.running || (this.choice && this.choice.source.kind !== 'web'))) {
      const unasked = { signal: new AbortController().signal, progress: () => undefined };
      await (this.running ?? this.start(this.choice as UrlChoice, unasked)).catch((error: unknown) => {
        if (!isAbort(error) && !(error instanceof UserError)) throw error;
      });
    }
    if (this.outcome?.result instanceof UserError) throw this.outcome.result;
    return this.outcome?.result;
  }

  /** Errors are ignored: the URL source shows them in its own tab, and they must not stop another feature. */
  async loaded(robotsUri: string): Promise<readonly TestUrl[]> {
    return (await this.current(robotsUri).catch(() => undefined))?.urls ?? [];
  }

  /** Discards the URLs if their file has changed, without waiting for the next periodic check. */
  async dropIfChanged(signal: AbortSignal): Promise<void> {
    const { outcome } = this;
    if ((await outcome?.files.findChange(signal)) && outcome === this.outcome) this.replace(this.choice, undefined);
  }

  async status(robotsUri: string | undefined): Promise<UrlsStatus | null> {
    const pages = robotsUri && !(await this.chosen()) ? pagesOf(await this.server.sites.of(robotsUri)) : undefined;
    if (pages) return { name: pages.name, kind: 'project', loaded: pages.summary };
    const [source, result] = [(await this.chosen())?.source, this.outcome?.result];
    const state = result instanceof UserError ? { failure: result.message } : { loaded: result?.summary };
    return source ? { name: nameOfSource(source), kind: source.kind, ...state } : null;
  }

  async load(choice: UrlChoice, context: RequestContext): Promise<UrlSet> {
    await this.chosen();
    const set = await this.start(choice, context);
    await this.server.ask(storeUrls, { choice });
    return set;
  }

  async forget(): Promise<void> {
    await this.chosen();
    this.reading.abort();
    this.replace(undefined, undefined);
    await this.server.ask(storeUrls, { choice: null });
  }

  private start(choice: UrlChoice, { signal, progress }: RequestContext): Promise<UrlSet> {
    this.reading.abort();
    this.reading = new AbortController();
    const running = this.read(choice, { signal: AbortSignal.any([signal, this.reading.signal]), progress }).finally(
      () => {
        if (this.running === running) this.running = undefined;
      },
    );
    this.running = running;
    return running;
  }

  private async read(choice: UrlChoice, context: RequestContext): Promise<UrlSet> {
    const files = new TrackedFiles(this.server.chosenFiles);
    try {
      const http = choice.source.kind === 'web' ? this.server.http() : undefined;
      const result = await readUrlSet(choice, { files, http, signal: context.signal }, context.progress);
      context.signal.throwIfAborted();
      this.replace(choice, { result, files });
      return result;
    } catch (error) {
      // If a new source fails, the old one stays in use. If the current source fails, its old URLs are discarded.
      const isPresent = JSON.stringify(choice) === JSON.stringify(this.choice);
      if (error instanceof UserError && isPresent && !context.signal.aborted)
        this.replace(choice, { result: error, files });
      throw error;
    }
  }

  private replace(choice: UrlChoice | undefined, outcome: Outcome | undefined): void {
    [this.choice, this.outcome] = [choice, outcome];
    this.watching.abort();
    this.watching = new AbortController();
    outcome?.files.watch(this.watching.signal, () => this.replace(choice, undefined));
    this.server.notify(urlsChanged, {});
  }
}
