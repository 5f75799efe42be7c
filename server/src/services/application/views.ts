// Other views of a project's files.

import { entry } from '../../base/collections.ts';
import type { Files, Git } from '../../io/interfaces.ts';

/** A project's pages can be far larger than this together, but each of them is read only once anyway. */
const BYTES_REMEMBERED = 16 * 1024 * 1024;

/** Gives the same answer to the same question, without asking the disk again. */
export function remembered(files: Files): Files {
  const [reads, lists, stamps] = [
    new Map<string, ReturnType<Files['read']>>(),
    new Map<string, ReturnType<Files['list']>>(),
    new Map<string, ReturnType<Files['stamp']>>(),
  ];
  let size = 0;
  const readOnce: Files['read'] = async (uri, limit) => {
    const bytes = await files.read(uri, limit).catch((error: unknown) => {
      // Another reader may have a higher limit.
      reads.delete(uri);
      throw error;
    });
    size += bytes?.length ?? 0;
    if (bytes && size > BYTES_REMEMBERED) reads.delete(uri);
    return bytes;
  };
  return {
    async read(uri, limit) {
      const bytes = await entry(reads, uri, () => readOnce(uri, limit));
      return bytes && bytes.length > limit ? files.read(uri, limit) : bytes;
    },
    list: (uri) => entry(lists, uri, () => files.list(uri)),
    stamp: (uri) => entry(stamps, uri, () => files.stamp(uri)),
    stream: (uri) => files.stream(uri),
  };
}

/** The files as they were at a revision. `present` still says where the repository is. */
export function atRevision(present: Files, git: Git, revision: string): Files {
  return {
    read: (uri, limit) => git.show(uri, revision, limit),
    list: (uri) => git.list(uri, revision),
    stamp: (uri) => present.stamp(uri),
    stream: (uri) => present.stream(uri),
  };
}
