import { manifestFile } from './activation.ts';
import { checkPages } from './checks.ts';
import { crawlerPages } from './crawlers.ts';
import { schemaFiles } from './project-schema.ts';
import { registryIndex } from './registry-index.ts';

/** Every generated file, by its path in the repository. */
export function generatedFiles(): Record<string, string> {
  return { ...checkPages(), ...crawlerPages(), ...schemaFiles(), ...registryIndex(), ...manifestFile() };
}
