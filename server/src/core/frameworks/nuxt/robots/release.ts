import type { Value } from '../../../code/values.ts';
import type { Build } from '../../../generators/build.ts';
import { Version } from '../../../project/versions.ts';

export const ROBOTS = '@nuxtjs/robots';
/** The module had this name up to version 3. Version 3 of @nuxtjs/robots is another module, which it replaced. */
export const SIMPLE = 'nuxt-simple-robots';
/** A bundle of modules, which has this one and the sitemap module. */
export const SEO = '@nuxtjs/seo';

export const TESTED = { [ROBOTS]: '4.1 - 6', [SIMPLE]: '3.1 - 3', [SEO]: '2.0.2 - 5' };

/** The version that a fresh install of the bundle brings. Its prereleases of 2.0.0 have version 4. */
function bundledWith(build: Build): Version {
  if (build.isBefore(SEO, '2.0.1')) return new Version('4.1.11');
  return new Version(build.isBefore(SEO, '5.0.0') ? '5.7.1' : undefined);
}

/** The version of the module that a project has. */
export class Release {
  readonly build: Build;
  readonly name: string;
  readonly version: Version;

  /** `listed` is the package that the config names. */
  constructor(listed: string, build: Build) {
    this.build = build;
    this.name = listed === SEO ? ROBOTS : listed;
    const version = build.version(this.name);
    // The last release under the old name is a prerelease of version 4.
    this.version =
      version.text || listed === ROBOTS ? version : listed === SEO ? bundledWith(build) : new Version('4.0.0');
  }

  isBefore(release: string): boolean {
    return this.build.isBefore(this.name, release, this.version);
  }

  optionSince(options: Value, option: string, release: string): Value {
    return this.build.optionSince(options, option, this.name, release, this.version);
  }
}
