import type { Framework } from '../../core/frameworks/framework.ts';
import type { NoindexPage } from '../../core/indexing/statements.ts';
import type { KnownUrl } from '../../core/routes/known-url.ts';
import type { App } from '../../core/routes/route-reader.ts';
import type { Files } from '../../io/interfaces.ts';

export interface SiteRequest {
  readonly app: App;
  /** The same application in a build that sets no unknown variable. Undefined if `app` has no unknown ones. */
  readonly inPlainBuild: App | undefined;
  readonly framework: Framework | undefined;
  /** The folder that is served unchanged, unless the framework's reader names another one. */
  readonly served: string;
  readonly noindexAmong: (pages: readonly KnownUrl[]) => Promise<NoindexPage[]>;
  readonly files: Files;
  /** If a signal is given, reading also pauses often, so that a server can answer other requests. */
  readonly signal?: AbortSignal;
}
