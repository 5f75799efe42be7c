/** The largest number of files that is listed for one application. */
export const FILE_LIMIT = 100_000;

export class TooManyFiles extends Error {}
