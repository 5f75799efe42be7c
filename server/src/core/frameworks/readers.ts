import type { Generator } from '../generators/generator.ts';
import type { IndexingReader } from '../indexing/statements.ts';
import type { RouteReader } from '../routes/route-reader.ts';
import type { SetupReader } from '../serving/setup.ts';
import type { EngineReader } from '../templates/engine.ts';
import type { Framework, SourcePlace } from './framework.ts';

// Readers bring their parsers with them, which would slow down start-up. They are found by the name of the folder.

export async function generatorFor({ id }: Framework, { generator }: SourcePlace): Promise<Generator> {
  return (await import(`./${id}/generators.ts`))[generator];
}

export async function routeReaderFor({ id, hasRoutes }: Framework): Promise<RouteReader | undefined> {
  return hasRoutes ? (await import(`./${id}/routes.ts`)).readRoutes : undefined;
}

export async function setupReaderFor({ id }: Framework): Promise<SetupReader> {
  return (await import(`./${id}/serving.ts`)).readServing;
}

export async function engineReaderFor({ id, hasTemplates }: Framework): Promise<EngineReader | undefined> {
  return hasTemplates ? (await import(`./${id}/template.ts`)).readEngine : undefined;
}

export async function indexingReaderFor({ id, hasIndexing }: Framework): Promise<IndexingReader | undefined> {
  return hasIndexing ? (await import(`./${id}/indexing.ts`)).readIndexing : undefined;
}
