import type { ServingApp } from './setup.ts';
import { foldersAround } from './survey.ts';

/** Read the Docs serves the default version's file at the root. https://docs.readthedocs.com/platform/stable/reference/robots.html */
export async function isOnReadTheDocs(app: ServingApp): Promise<boolean> {
  const names = await Promise.all(foldersAround(app).map((folder) => app.namesIn(folder)));
  return names.flat().some((name) => /^\.?readthedocs\.ya?ml$/.test(name));
}
