import { UserError } from '../../base/errors.ts';
import type { Chunks } from '../../base/streams.ts';
import { joinUri } from '../../base/uris.ts';
import { formatNumber } from '../../base/words.ts';
import type { Files } from '../../io/interfaces.ts';

const FILE_LIMIT = 50_000;

export interface LogInput {
  readonly name: string;
  /** The size in bytes, if it is known. */
  readonly size?: number;
  /** True if the user named only the file's folder. The file may then be something else, such as an error log. */
  readonly isInFolder?: boolean;
  open(): Chunks;
}

/** Lists the files in a folder and its subfolders. `name` is the folder's name as the report should show it. */
export async function logsInFolder(uri: string, name: string, files: Files): Promise<LogInput[]> {
  const sources: LogInput[] = [];
  const folders = [{ uri, name: name.replace(/[\\/]+$/, '') }];
  for (const folder of folders) {
    const entries = ((await files.list(folder.uri)) ?? []).toSorted((a, b) => (a.name < b.name ? -1 : 1));
    const names = new Set(entries.map((each) => each.name));
    for (const { name: own, kind, isLink } of entries) {
      // Skip duplicates: a link usually points to the newest log beside it, and `gunzip -k` leaves two copies of a log.
      const isTwin = own.endsWith('.gz') && names.has(own.slice(0, -3));
      if (own.startsWith('.') || isLink || isTwin) continue;
      const place = { uri: joinUri(folder.uri, own), name: `${folder.name}/${own}` };
      if (kind === 'folder') folders.push(place);
      else sources.push({ name: place.name, isInFolder: true, open: () => files.stream(place.uri) });
    }
    if (sources.length + folders.length > FILE_LIMIT)
      throw new UserError(
        `${name} has more than the limit of ${formatNumber(FILE_LIMIT)} files. Give a folder inside it.`,
      );
  }
  if (sources.length === 0) throw new UserError(`${name} has no files. Hidden files and symbolic links do not count.`);
  return sources;
}
