// https://www.mkdocs.org/user-guide/configuration/

import { recordOf, stringOf } from '../../project/data.ts';
import { ABSENT, FactUnknown, unknownFact } from '../../project/fact.ts';
import { folderIn } from '../../routes/route-reader.ts';
import { factAt, keyIn, matchesIn, topOf } from '../../serving/lines.ts';
import { changed, plainIn, textsOf } from '../../serving/providers.ts';
import { isOnReadTheDocs } from '../../serving/read-the-docs.ts';
import type { ServingApp, Setup } from '../../serving/setup.ts';
import { FROM_VARIABLE, mkdocsOptions } from './options.ts';

export async function readServing(app: ServingApp): Promise<Setup> {
  const [options, [file]] = [await mkdocsOptions(app), await textsOf(app, /^mkdocs\.ya?ml$/)];
  const { docs_dir: docs = 'docs', site_url: url } = options;
  if (docs === FROM_VARIABLE) throw new FactUnknown('docs_dir comes from a variable');
  const [home, theme] = [folderIn(app, docs), stringOf(recordOf(options.theme).custom_dir)];
  const isHosted = (await isOnReadTheDocs(app)) || /\.readthedocs\./.test(String(url));
  const [versions] = isHosted ? [] : matchesIn(file, /\bprovider:\s*mike\b/);
  const doubt = versions && {
    text: 'mike publishes each version in a folder of its own, and none at the root.',
    place: versions.place,
  };
  const ofTheme = theme ? await plainIn(app, folderIn(app, theme), keyIn(file, 'custom_dir')) : [];
  const base =
    url === FROM_VARIABLE
      ? unknownFact('site_url comes from a variable')
      : factAt(url, keyIn(file, '(?<![ \t])site_url') ?? (file && topOf(file.uri)));
  return {
    homes: [home],
    providers: changed([...(await plainIn(app, home, keyIn(file, 'docs_dir'))), ...ofTheme], doubt ? { doubt } : {}),
    base: isHosted ? ABSENT : base,
    runsAs: 'files',
    output: 'site',
    mayHaveMore: isHosted,
  };
}
