import { type GeneratedRobots, PlainRobots } from '../../services/application/index.ts';
import type { LoadedDocument } from '../loaded-document.ts';

/** A document whose text is code, so that a position in it must be traced to the generated file. */
export interface SourceDocument extends LoadedDocument {
  readonly robots: GeneratedRobots;
  readonly production: GeneratedRobots;
  readonly broken: GeneratedRobots | undefined;
}

export function isSourceDocument(document: LoadedDocument | undefined): document is SourceDocument {
  return document !== undefined && !(document.production instanceof PlainRobots);
}
