import { joinUri, pathBelow } from '../../../base/uris.ts';
import type { Framework } from '../../../core/frameworks/framework.ts';
import { asFarAsKnown } from '../../../core/project/fact.ts';
import { WEB_ROOTS } from '../../../core/project/top.ts';
import type { Serving } from '../../../core/serving/serving.ts';
import { explanationOf } from '../../../core/serving/serving.ts';
import type { Files } from '../../../io/interfaces.ts';
import type { Application } from '../../application/index.ts';

const FILE_NAME = 'robots.txt';

/** Where a project's robots.txt belongs. */
export interface Destination {
  readonly uri: string;
  readonly framework: Framework | undefined;
  /** The URI of an existing robots.txt, or of a file that already generates one. */
  readonly existing: string | undefined;
  /** Why the existing file is not served or, if there is none, why a new one would not be. */
  readonly obstacle: string | undefined;
  /** The sitemap that the site's robots.txt names so far, as a URL or a path. */
  readonly keptSitemap: string | undefined;
}

async function webRootOf(root: string, files: Files): Promise<string> {
  const entries = (await files.list(root).catch(() => undefined)) ?? [];
  const isSiteItself = entries.some(({ name }) => name === FILE_NAME || /^index\.(?:html?|php)$/.test(name));
  const isFolder = (wanted: string): boolean => entries.some(({ name, kind }) => name === wanted && kind === 'folder');
  return isSiteItself ? '' : (WEB_ROOTS.find(isFolder) ?? '');
}

/** A framework's own default is meant to be replaced. A new file would hide anything else, or compete with it. */
function existingIn({ files, setup }: Serving): Serving['files'][number] | undefined {
  const isDefault = (uri: string): boolean =>
    setup.providers.some((each) => each.uri === uri && each.isFallback && (each.isUnread || each.obstacle));
  return files.find(({ uri }) => !isDefault(uri));
}

function obstacleIn({ served, source, reason, base, setup }: Serving, homes: readonly string[]): string | undefined {
  if (base.path !== '' && !base.doubt)
    return `The site lies below ${base.path}, and crawlers read only the robots.txt at the root of the host. Put the rules there.`;
  if (served === 'unknown' && !source && reason.place) return reason.text;
  return homes.length > 0 ? undefined : (setup.howToAdd ?? reason.text);
}

/** Chooses the location from what the application serves. If the user chose a `folder`, that is used. */
export async function findDestination(application: Application, files: Files, folder?: string): Promise<Destination> {
  const { root, framework: used, tree } = application;
  const serving = await application.serving();
  const homes = used.state === 'absent' ? [await webRootOf(root, files)] : serving.setup.homes;
  const isIgnored = await tree.ignoreTest();
  const home = homes.find((each) => !isIgnored(each === '' ? FILE_NAME : `${each}/${FILE_NAME}`));
  const parent = folder ?? joinUri(root, (home ?? homes[0]) || '.');
  const uri = joinUri(parent, FILE_NAME);
  const place = { uri, framework: asFarAsKnown(used), keptSitemap: serving.setup.keptSitemap };
  const exists = (await files.list(parent))?.some(({ name }) => name === FILE_NAME);
  if (folder) return { ...place, existing: exists ? uri : undefined, obstacle: undefined };
  const found = existingIn(serving);
  if (found ?? exists)
    return {
      ...place,
      existing: found?.uri ?? uri,
      obstacle: found?.served === 'no' ? explanationOf(found) : undefined,
    };
  const ignored = `Git ignores ${pathBelow(root, uri)}, so it would never be committed or deployed. Change .gitignore first.`;
  return {
    ...place,
    existing: undefined,
    obstacle: obstacleIn(serving, homes) ?? (home === undefined ? ignored : undefined),
  };
}
