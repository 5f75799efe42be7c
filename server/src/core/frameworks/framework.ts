// A descriptor is plain data, because the client reads it too. A framework's readers are in the same folder, and are
// loaded only when they are needed: `serving.ts` for what it serves, `generators.ts` and `template.ts`
// for robots.txt, and `routes.ts` for its pages.

import type { PresetName } from '../../protocol/new-file.ts';

/** One way to tell from a folder's entries that it is the root of a framework's project. */
export interface Sign {
  /** Matches the name of a file or folder at the top of the project. */
  readonly marker?: RegExp;
  /** If set, the marker counts only if it is a file whose text matches this. */
  readonly mention?: RegExp;
  /** An npm package that the project depends on. */
  readonly dependency?: string;
  /** If the top folder has an entry with one of these names, the marker means something else. */
  readonly unless?: readonly string[];
  /** If set, the marker counts only if the top folder also has entries with all these names. */
  readonly beside?: readonly string[];
  /** Set for a version or relative of the framework that has another name, or serves another folder. */
  readonly name?: string;
  readonly staticFolder?: string;
}

/** Where a framework expects the source for one of its generators. */
export interface SourcePlace {
  /** The generator's name among the exports of the framework's `generators.ts`. */
  readonly generator: string;
  /** The paths in the application, without the extension. A segment `()` stands for any number of route groups, and `*` for one folder or none. */
  readonly paths: readonly string[];
  /** If set, the file is a source only if its text matches this. It is used for config files. */
  readonly mention?: RegExp;
  /** True if the path is too common to mean anything, unless the project is known to use the framework. */
  readonly needsSign?: boolean;
}

export interface Framework {
  /** The name of its folder here. */
  readonly id: string;
  readonly name: string;
  /** The first sign that fits decides. */
  readonly signs: readonly Sign[];
  /** The folder whose files are served unchanged at the site's root. */
  readonly staticFolder: string;
  /** The other folders whose robots.txt belongs to the application. */
  readonly robotsFolders?: readonly string[];
  readonly sources?: readonly SourcePlace[];
  /** True if its folder has a `routes.ts`. */
  readonly hasRoutes?: boolean;
  /** True if its folder has a `template.ts`. */
  readonly hasTemplates?: boolean;
  /** True if its folder has an `indexing.ts`. */
  readonly hasIndexing?: boolean;
  /** True if no server ever renders its pages, so that a host's rules for files apply to them all. */
  readonly buildsOnlyFiles?: boolean;
  /** True if it is also used for libraries or services, which need no robots.txt. */
  readonly isOftenNoSite?: boolean;
  readonly preset?: PresetName;
  readonly sitemapPath?: string;
}
