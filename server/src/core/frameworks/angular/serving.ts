// https://angular.dev/reference/configs/workspace-config#assets-configuration

import { applyEdits, findNodeAtLocation, type JSONPath, modify, parseTree } from 'jsonc-parser';
import picomatch from 'picomatch/posix';
import type { SourceFile } from '../../code/parse.ts';
import { placeOf } from '../../code/places.ts';
import { ROBOTS_PATH } from '../../matching/rule-set.ts';
import { type Data, dataIn, listOf, recordOf, stringsOf } from '../../project/data.ts';
import { FactUnknown, type Place, relyOn } from '../../project/fact.ts';
import type { TreeFile } from '../../project/tree.ts';
import { folderIn } from '../../routes/route-reader.ts';
import { factAt, topOf } from '../../serving/lines.ts';
import { blocked, filesNamed, provider } from '../../serving/providers.ts';
import { type Provider, ROBOTS_NAME, type ServingApp, type ServingFix, type Setup } from '../../serving/setup.ts';

/** The options of one project's production build. */
class Build {
  private readonly app: ServingApp;
  private readonly file: SourceFile;
  private readonly project: Data;
  /** Each set of options with its place in the file, the strongest first. */
  private readonly layers: readonly (readonly [JSONPath, Data])[];

  constructor(app: ServingApp, file: SourceFile, name: string, project: Data) {
    const key = project.architect ? 'architect' : 'targets';
    const { options, configurations } = recordOf(recordOf(project[key]).build);
    const at = ['projects', name, key, 'build'];
    this.app = app;
    this.file = file;
    this.project = project;
    this.layers = [
      [[...at, 'configurations', 'production'], recordOf(recordOf(configurations).production)],
      [[...at, 'options'], recordOf(options)],
    ];
  }

  get sourceRoot(): string {
    return folderIn(this.app, this.project.sourceRoot ?? `${this.project.root || '.'}/src`);
  }

  option(name: string): { value: unknown; at: JSONPath; place: Place } {
    const [path = [], options = {}] = this.layers.find(([, each]) => name in each) ?? this.layers[1] ?? [];
    const [at, { file }] = [[...path, name], this];
    const tree = parseTree(file.text);
    const start = tree && findNodeAtLocation(tree, at)?.offset;
    return {
      value: options[name],
      at,
      place: start === undefined ? topOf(file.uri) : placeOf({ file, start, end: start + 1 }),
    };
  }

  /** Where the build puts a file, if it is among the assets. A plain entry keeps its path below the source folder. */
  outputsOf(path: string): string[] {
    return listOf(this.option('assets').value).flatMap((asset) => {
      const { glob, input = asset, output = '', ignore } = recordOf(asset);
      const folder = folderIn(this.app, input);
      if (glob === undefined) return `${path}/`.startsWith(`${folder}/`) ? path.slice(this.sourceRoot.length) : [];
      const below = folder === '' ? path : path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : '';
      const fits = below !== '' && picomatch(String(glob).replace(/^\.\//, ''), { ignore: stringsOf(ignore) })(below);
      return fits ? `/${folderIn(this.app, `./${output}`, below)}` : [];
    });
  }

  fixFor(path: string): ServingFix {
    const { uri, text } = this.file;
    const input = path.replace(/\/?[^/]*$/, '') || '.';
    const entry = input === this.sourceRoot ? path : { glob: ROBOTS_NAME, input, output: '/' };
    const tabSize = /^ +/m.exec(text)?.[0].length ?? 2;
    const edits = modify(text, [...this.option('assets').at, -1], entry, {
      formattingOptions: { insertSpaces: !/^\t/m.test(text), tabSize },
    });
    return {
      title: 'Add the file to "assets" in angular.json',
      edit: { uri, oldText: text, newText: applyEdits(text, edits) },
    };
  }
}

function providerOf({ path, uri }: TreeFile, builds: readonly Build[]): Provider[] {
  const copying = builds.find((build) => build.outputsOf(path).includes(ROBOTS_PATH));
  const build =
    copying ??
    builds.find(({ sourceRoot }) => path.startsWith(`${sourceRoot}/`) || /^(?:public\/)?robots\.txt$/.test(path));
  if (!build) return [];
  const { place } = build.option('assets');
  const localize = build.option('localize');
  const doubt = localize.value
    ? { text: 'A localised build has a folder for each language, and none at the root.', place: localize.place }
    : undefined;
  // Each application of a workspace is a site of its own, so its file competes with no other.
  if (copying)
    return [
      provider(uri, 'angular.json lists it among the assets.', place, { doubt, isFallback: build !== builds[0] }),
    ];
  const [elsewhere] = build.outputsOf(path);
  const text = elsewhere
    ? `Angular puts ${path} at ${elsewhere}, where crawlers never look.`
    : `Angular does not copy ${path} into a production build, because "assets" in angular.json does not list it.`;
  const isForOtherStage = /\/(?:dev|stag|test|qa|uat|local)\w*\//i.test(path);
  return [
    blocked(uri, {
      code: isForOtherStage ? undefined : 'not-served',
      text,
      place,
      advice: 'Add it to "assets" with the output "/".',
      fix: build.fixFor(path),
    }),
  ];
}

export async function readServing(app: ServingApp): Promise<Setup> {
  const file = await app.fileAt('angular.json');
  const projects = Object.entries(
    recordOf(file && relyOn(dataIn(file.text, { uri: file.uri, path: 'angular.json' }))?.projects),
  );
  const builds = projects.flatMap(([name, project]) =>
    file && typeof project === 'object' && recordOf(project).projectType !== 'library'
      ? new Build(app, file, name, recordOf(project))
      : [],
  );
  const [main] = builds;
  if (!main) throw new FactUnknown('angular.json describes no application');
  const { value, place } = main.option('baseHref');
  const providers = (await filesNamed(app, /(?:^|\/)robots\.txt$/)).flatMap((each) => providerOf(each, builds));
  return {
    homes: ['public', main.sourceRoot].filter((folder) =>
      main.outputsOf(`${folder}/${ROBOTS_NAME}`).includes(ROBOTS_PATH),
    ),
    howToAdd: `Put the file in ${main.sourceRoot}/, and add it to "assets" in angular.json.`,
    providers: providers.sort((a, b) => Number(a.isFallback ?? false) - Number(b.isFallback ?? false)),
    base: factAt(value, place),
    runsAs: 'files',
  };
}
