import { ROBOTS_NAME } from '../../serving/setup.ts';
// Composer's scaffold writes robots.txt on each install. https://www.drupal.org/docs/develop/using-composer/using-drupals-composer-scaffold

import { regExpText } from '../../../base/plain-text.ts';
import { joinUri } from '../../../base/uris.ts';
import { ROBOTS_PATH } from '../../matching/rule-set.ts';
import { dataIn, recordOf, stringsOf } from '../../project/data.ts';
import { relyOn } from '../../project/fact.ts';
import { folderIn } from '../../routes/route-reader.ts';
import { matchesIn } from '../../serving/lines.ts';
import { changed, plainIn, provider } from '../../serving/providers.ts';
import type { ServingApp, Setup } from '../../serving/setup.ts';

/** All the lines of Drupal's own file, in versions 8 to 11, are like this. */
const OWN_LINE =
  /^(?:#.*|User-agent: \*|(?:Allow|Disallow): \/(?:index\.php\/|\*\/)?(?:core|profiles|modules|themes|sites|composer|README|web\.config|admin|comment|filter|node|search|user|media)\b.*)?\r?$/;
const KEY = '[web-root]/robots.txt';

export async function readServing(app: ServingApp): Promise<Setup> {
  const file = (await app.fileAt('composer.json')) ?? { uri: app.tree.root, text: '' };
  const composer = relyOn(dataIn(file.text, { uri: file.uri, path: 'composer.json' }));
  const scaffold = recordOf(recordOf(composer?.extra)['drupal-scaffold']);
  const home = folderIn(app, recordOf(scaffold.locations)['web-root'] ?? '.');
  const mapping = recordOf(scaffold['file-mapping'])[KEY];
  const { mode, overwrite, path = mapping, append, prepend } = recordOf(mapping);
  const [mapped] = matchesIn(file, new RegExp(regExpText(KEY)));
  const [plugin] = matchesIn(file, /"drupal\/core-composer-scaffold"/);
  const files = await plainIn(app, home, mapped?.place);
  const isKept = !plugin || mapping === false || mode === 'skip' || overwrite === false;
  if (isKept) return { homes: [home], providers: files, runsAs: 'open server' };
  const own = typeof path === 'string' ? await app.fileAt(folderIn(app, path)) : undefined;
  const inputs = stringsOf([append, prepend]).map((each) => joinUri(app.tree.root, each));
  const text = "Composer's scaffold writes Drupal's own robots.txt on each install.";
  const place = (mapped ?? plugin).place;
  const written = own
    ? provider(own.uri, "Composer's scaffold copies it into the web root.", place)
    : provider(file.uri, text, place, { isUnread: true, inputs });
  // A committed copy is served as it is by a host that deploys without Composer.
  const doubt = {
    text: `${text} Set "${KEY}" to false under file-mapping in composer.json, or your changes to the file may be lost.`,
    place,
  };
  const committed = files.filter((each) => !each.doubt && each.path === ROBOTS_PATH);
  const lines = (await app.fileAt(folderIn(app, home, ROBOTS_NAME)))?.text.split('\n') ?? [];
  const isUnedited = lines.every((line) => OWN_LINE.test(line));
  return {
    homes: [],
    howToAdd: `${text} To use your own, set "${KEY}" to false under file-mapping in composer.json.`,
    providers:
      mapping === undefined && committed.length > 0
        ? changed(committed, isUnedited ? { why: doubt } : { doubt })
        : [written, ...changed(files, { isFallback: true })],
    runsAs: 'open server',
    understood: [file.uri],
  };
}
