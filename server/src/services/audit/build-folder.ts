import { UserError } from '../../base/errors.ts';
import { joinUri, nameOfUri } from '../../base/uris.ts';
import { formatNumber } from '../../base/words.ts';
import { decodedPath } from '../../core/matching/url.ts';
import { escapedPath } from '../../core/routes/known-url.ts';
import type { SurveyOptions } from '../../core/site/survey.ts';
import type { Files } from '../../io/interfaces.ts';
import { ROOT_TRAIL, trailTo } from '../urls/index.ts';

const ENTRY_LIMIT = 1_000_000;
const NAME_LIMIT = 1024;
export const NEVER_SERVED = ['.git', 'node_modules'];

export interface BuiltFile {
  /** The path relative to the build folder, with a leading slash. */
  readonly name: string;
  /**
   * True for a symbolic link that may lead out of the folder, or for a link to a folder that is behind another link.
   */
  readonly isUnfollowed: boolean;
}

/** Returns the URL path of a file. A folder's index page gets the path of the folder. */
export function pathOfFile({ name }: BuiltFile): string {
  return escapedPath(name.replace(/\/index\.html?$/, '/'));
}

/** The files of a built site. A URL can only select one of the listed files, so it cannot lead out of the folder. */
export class BuildFolder {
  readonly uri: string;
  private readonly byName = new Map<string, BuiltFile>();

  private constructor(uri: string) {
    this.uri = uri;
  }

  static async list(uri: string, files: Files, pause: SurveyOptions['pause']): Promise<BuildFolder> {
    const built = new BuildFolder(uri);
    const folders = [{ name: '', trail: ROOT_TRAIL }];
    for (const folder of folders) {
      const entries = await files.list(joinUri(uri, `.${folder.name}`));
      if (!entries && folder.name === '') throw new UserError(`Cannot audit ${nameOfUri(uri)}: no such folder.`);
      for (const entry of entries?.sort((a, b) => (a.name < b.name ? -1 : 1)) ?? []) {
        if (NEVER_SERVED.includes(entry.name)) continue;
        const [name, trail, isFolder] = [
          `${folder.name}/${entry.name}`,
          trailTo(entry, folder.trail),
          entry.kind === 'folder',
        ];
        if (isFolder && trail) folders.push({ name, trail });
        else built.byName.set(name.normalize() + (isFolder ? '/' : ''), { name, isUnfollowed: !trail });
      }
      if (built.byName.size + folders.length > ENTRY_LIMIT) {
        throw new UserError(`${nameOfUri(uri)} has more than the limit of ${formatNumber(ENTRY_LIMIT)} files.`);
      }
      await pause?.();
    }
    return built;
  }

  /** All the files, with those nearest to the top folder first. */
  get files(): BuiltFile[] {
    return [...this.byName.values()];
  }

  uriOf({ name }: BuiltFile): string {
    return joinUri(this.uri, `.${name}`);
  }

  named(name: string): BuiltFile | undefined {
    return this.byName.get(name);
  }

  /**
   * Returns the file that a static host serves for a path, such as `about.html` for `/about`. If the path goes through
   * a symbolic link that was not followed, returns that link.
   */
  served(path: string): BuiltFile | undefined {
    const name = decodedPath(path.split('?', 1)[0] ?? '').normalize();
    const stem = name.replace(/\/$/, '');
    const [asFile, asFolder] = [[`${stem}.html`], [`${stem}/index.html`, `${stem}/index.htm`]];
    for (const candidate of [name, ...(name === stem ? [...asFile, ...asFolder] : [...asFolder, ...asFile])]) {
      const file = this.byName.get(candidate);
      if (file) return file;
    }
    for (let end = stem.length; end > 0 && end < NAME_LIMIT; end = stem.lastIndexOf('/', end - 1)) {
      const link = this.byName.get(`${stem.slice(0, end)}/`);
      if (link) return link;
    }
    return undefined;
  }
}
