// Reads whether an application's pages may be indexed. It is loaded on demand, as the readers are.

import { indexingReaderFor } from '../../core/frameworks/readers.ts';
import { SiteIndexing } from '../../core/indexing/site-indexing.ts';
import { asFarAsKnown } from '../../core/project/fact.ts';
import type { Application, ApplicationParts } from './application.ts';
import { servingAppOf } from './serving-app.ts';

export async function readIndexing(application: Application, parts: ApplicationParts): Promise<SiteIndexing> {
  const [app, framework] = [servingAppOf(application, parts), asFarAsKnown(application.framework)];
  const reader = await (framework && (await indexingReaderFor(framework)))?.(app);
  return new SiteIndexing(app, reader, !framework || framework.buildsOnlyFiles === true);
}
