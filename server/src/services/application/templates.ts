// Reads a robots.txt with template tags as a source. It is loaded on demand, because it brings the evaluator with it.

import type { SourceFile } from '../../core/code/parse.ts';
import { engineReaderFor } from '../../core/frameworks/readers.ts';
import { type RobotsSource, renderSource } from '../../core/generators/source.ts';
import { asFarAsKnown, FactUnknown } from '../../core/project/fact.ts';
import { TooManyFiles } from '../../core/project/tree-limits.ts';
import { engineByName } from '../../core/templates/by-name.ts';
import type { Engine } from '../../core/templates/engine.ts';
import { templateGenerator } from '../../core/templates/generator.ts';
import type { Application, ApplicationParts } from './application.ts';
import { servingAppOf } from './serving-app.ts';

async function engineFor(
  file: SourceFile,
  application: Application,
  parts: ApplicationParts,
): Promise<Engine | undefined> {
  const framework = asFarAsKnown(application.framework);
  const read = framework && (await engineReaderFor(framework));
  if (read) return read(servingAppOf(application, parts), file);
  const byName = engineByName(file);
  return byName?.name === 'Jinja' && framework?.id === 'django' ? { ...byName, name: framework.name } : byName;
}

/** Undefined if it is not known what renders the file, or if its tags or the site's config cannot be followed. */
export async function renderTemplate(
  entry: SourceFile,
  application: Application,
  parts: ApplicationParts,
): Promise<RobotsSource | undefined> {
  const engine = await engineFor(entry, application, parts).catch((error: unknown) => {
    if (error instanceof FactUnknown || error instanceof TooManyFiles) return undefined;
    throw error;
  });
  const generator = engine && templateGenerator(entry, engine);
  const { folders, snapshot, environment } = parts;
  const source = generator && (await renderSource({ entry, generator, folders, snapshot, environment }));
  return source?.absence || source?.trace.isAbandoned ? undefined : source;
}
