import { joinUri, nameOfUri, parentUri } from '../../base/uris.ts';
import type { Application } from './application.ts';

/** Returns a sentence that says why an edit to a plain robots.txt would be lost, if a build overwrites it. */
export async function overwriterIn(application: Application, uri: string): Promise<string | undefined> {
  for (const candidate of await application.candidates()) {
    const { overwrites, generator } = (await application.render(candidate)) ?? {};
    if (overwrites !== undefined && joinUri(application.root, overwrites).replace(/\/$/, '') === parentUri(uri))
      return `${generator?.name} writes robots.txt on each build, so an edit to this file would be lost. Make the change in ${nameOfUri(candidate.uri)}.`;
  }
  return undefined;
}
