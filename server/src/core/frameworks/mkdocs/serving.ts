// https://www.mkdocs.org/user-guide/configuration/

import { ABSENT, FactUnknown, unknownFact } from '../../project/fact.ts';
import { folderIn } from '../../routes/route-reader.ts';
import { factAt, type Match, matchesIn } from '../../serving/lines.ts';
import { changed, plainIn } from '../../serving/providers.ts';
import { isOnReadTheDocs } from '../../serving/read-the-docs.ts';
import type { ServingApp, Setup } from '../../serving/setup.ts';

export async function readServing(app: ServingApp): Promise<Setup> {
  const file = (await app.fileAt('mkdocs.yml')) ?? (await app.fileAt('mkdocs.yaml'));
  // The file often has Python tags, which a YAML parser refuses.
  const setting = (key: string): Match | undefined =>
    matchesIn(file, new RegExp(String.raw`(?<=^[ \t]*)${key}:[ \t]*["']?([^\s"']+)`, 'm'))[0];
  const [docs, theme, url] = [setting('docs_dir'), setting('custom_dir'), setting('(?<![ \t])site_url')];
  if (setting('INHERIT') || docs?.groups[0]?.startsWith('!'))
    throw new FactUnknown('mkdocs.yml takes settings from elsewhere');
  const home = folderIn(app, docs?.groups[0] ?? 'docs');
  const isHosted = (await isOnReadTheDocs(app)) || /\.readthedocs\./.test(url?.groups[0] ?? '');
  const [versions] = isHosted ? [] : matchesIn(file, /\bprovider:\s*mike\b/);
  const doubt = versions && {
    text: 'mike publishes each version in a folder of its own, and none at the root.',
    place: versions.place,
  };
  const ofTheme = theme ? await plainIn(app, folderIn(app, theme.groups[0]), theme.place) : [];
  const isFromVariable = url?.groups[0]?.startsWith('!');
  return {
    homes: [home],
    providers: changed([...(await plainIn(app, home, docs?.place)), ...ofTheme], doubt ? { doubt } : {}),
    base: isHosted
      ? ABSENT
      : isFromVariable
        ? unknownFact('site_url comes from a variable')
        : factAt(url?.groups[0], url?.place),
    runsAs: 'files',
    output: 'site',
    mayHaveMore: isHosted,
  };
}
