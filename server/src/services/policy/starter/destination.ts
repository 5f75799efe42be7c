import { UserError } from '../../../base/errors.ts';
import { joinUri } from '../../../base/uris.ts';
import type { Framework } from '../../../core/frameworks/framework.ts';
import { asFarAsKnown } from '../../../core/project/fact.ts';
import { WEB_ROOTS } from '../../../core/project/top.ts';
import type { Files } from '../../../io/interfaces.ts';
import type { Application } from '../../application/index.ts';

const FILE_NAME = 'robots.txt';

/** Where a project's robots.txt belongs. */
export interface Destination {
  readonly uri: string;
  readonly framework: Framework | undefined;
  /** The URI of an existing robots.txt, or of a file that already generates one. */
  readonly existing: string | undefined;
}

async function webRootOf(root: string, files: Files): Promise<string> {
  const entries = (await files.list(root).catch(() => undefined)) ?? [];
  const isSiteItself = entries.some(({ name }) => name === FILE_NAME || /^index\.(?:html?|php)$/.test(name));
  const isFolder = (wanted: string): boolean => entries.some(({ name, kind }) => name === wanted && kind === 'folder');
  return isSiteItself ? '' : (WEB_ROOTS.find(isFolder) ?? '');
}

/** A source counts unless it is a config that turns the file off. One with a mistake is still meant to make it. */
async function providerIn(application: Application): Promise<string | undefined> {
  for (const candidate of await application.candidates()) {
    const config =
      candidate.kind === 'source' && candidate.place.mention ? await application.render(candidate) : undefined;
    if (!config?.absence || config.remarks.length > 0) return candidate.uri;
  }
  return (await application.lookalikes())[0];
}

/** Chooses the location from what the application serves. If the user chose a `folder`, that is used. */
export async function findDestination(application: Application, files: Files, folder?: string): Promise<Destination> {
  const { root, framework: used } = application;
  if (used.state === 'unknown' && !folder)
    throw new UserError(
      `Robotsmith cannot tell where this project serves robots.txt from, because ${used.reason}. Fix that file first.`,
    );
  const framework = asFarAsKnown(used);
  const home = folder ?? joinUri(root, (framework?.staticFolder ?? (await webRootOf(root, files))) || '.');
  const uri = joinUri(home, FILE_NAME);
  const exists = (await files.list(home))?.some(({ name }) => name === FILE_NAME);
  return { uri, framework, existing: exists ? uri : folder ? undefined : await providerIn(application) };
}
