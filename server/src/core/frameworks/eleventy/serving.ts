import { globTest } from '../../routes/globs.ts';
import { pageSettings } from './settings.ts';
// https://www.11ty.dev/docs/copy/ and https://www.11ty.dev/docs/permalinks/

import picomatch from 'picomatch';
import { joinUri, nameOfUri } from '../../../base/uris.ts';
import type { SourceFile } from '../../code/parse.ts';
import { ROBOTS_PATH } from '../../matching/rule-set.ts';
import { listOf, recordOf } from '../../project/data.ts';
import { asFarAsKnown, relyOn, UnknownPart } from '../../project/fact.ts';
import type { TreeFile } from '../../project/tree.ts';
import { folderIn } from '../../routes/route-reader.ts';
import { codeOf, insertion, keyIn, matchesIn, pathIn, topOf } from '../../serving/lines.ts';
import { blocked, folderName, permalinkIn, provider, textsOf } from '../../serving/providers.ts';
import { type Provider, ROBOTS_NAME, type ServingApp, type ServingFix, type Setup } from '../../serving/setup.ts';
import type { EleventyConfig } from './config.ts';
import { eleventyConfig } from './config.ts';

function below(folder: string, path: string): string | undefined {
  return folder === '' ? path : `${path}/`.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : undefined;
}

/** Where one argument of `addPassthroughCopy` puts a file. Without a target, the input folder is taken off its path. */
function copiesOf(app: ServingApp, argument: unknown, path: string, input: string): string[] {
  const pairs = typeof argument === 'string' ? [[argument, true] as const] : Object.entries(recordOf(argument));
  return pairs.flatMap(([from, to]) => {
    const source = folderIn(app, `./${from}`);
    const isGlob = picomatch.scan(source).isGlob;
    const rest = isGlob ? (picomatch(source)(path) ? path.replace(/.*\//, '') : undefined) : below(source, path);
    if (rest === undefined) return [];
    if (to === true) return `/${below(input, path) ?? path}`;
    // A single file goes into its target if that is a folder.
    return `/${folderIn(app, `./${UnknownPart.relyOn(to)}`, rest) || ROBOTS_NAME}`;
  });
}

/** The call goes on the first line of the config function, with the name that the function gives its argument. */
function copyFix(file: SourceFile | undefined, argument: string): ServingFix | undefined {
  const [start] = matchesIn(
    file,
    /(?:module\.exports\s*=|export\s+default)\s*(?:async\s*)?(?:function\s*\w*\s*)?\(?\s*(\w+)\s*\)?\s*(?:=>\s*)?\{[ \t]*(?=\r?\n\s*?([ \t]*)\S)/,
  );
  if (!start) return undefined;
  const [name, indent] = start.groups;
  const quote = /['"]/.exec(codeOf(start.file))?.[0] ?? '"';
  const end = /;\s*$/m.test(start.file.text) ? ';' : '';
  return insertion(
    'Add a passthrough copy of the file',
    start.file,
    start.end,
    `\n${indent}${name}.addPassthroughCopy(${argument.replaceAll('"', quote)})${end}`,
  );
}

async function plainProvider(app: ServingApp, { path, uri }: TreeFile, config: EleventyConfig): Promise<Provider[]> {
  const { file, input, formats } = config;
  const calls = await config.option('calls.addPassthroughCopy');
  const inInput = below(input, path);
  const outputs = listOf(asFarAsKnown(calls)).flatMap((argument) => copiesOf(app, argument, path, input));
  const [call] = matchesIn(file, /\baddPassthroughCopy\b.*(?:robots|txt)/).concat(
    matchesIn(file, /\baddPassthroughCopy\b/),
  );
  if (outputs.includes(ROBOTS_PATH)) return [provider(uri, 'Eleventy copies it as a passthrough file.', call?.place)];
  const isByFormat = formats.includes('txt') && inInput !== undefined;
  const permalink = isByFormat ? permalinkIn((await app.file(uri)) ?? { uri, text: '' }) : undefined;
  if (isByFormat && (inInput === ROBOTS_NAME || permalink === ROBOTS_PATH))
    return [
      provider(
        uri,
        'Eleventy takes it, because txt is among the template formats.',
        matchesIn(file, /templateFormats/i)[0]?.place,
      ),
    ];
  relyOn(calls);
  if (!path.endsWith(ROBOTS_NAME) || (outputs.length === 0 && path.split('/').length > 3)) return [];
  const argument =
    inInput === ROBOTS_NAME || path === ROBOTS_NAME
      ? JSON.stringify(path)
      : `{ ${JSON.stringify(path)}: "${ROBOTS_NAME}" }`;
  return [
    blocked(uri, {
      code: 'not-served',
      text: outputs[0]
        ? `Eleventy copies ${path} to ${outputs[0]}, where crawlers never look.`
        : `Eleventy does not copy ${path} into the site, because it is no passthrough file.`,
      place: call?.place ?? (file && topOf(file.uri)),
      advice: `Call addPassthroughCopy(${argument}) in the Eleventy config.`,
      fix: copyFix(file, argument),
    }),
  ];
}

function templateProvider(
  app: ServingApp,
  file: SourceFile,
  { input, formats }: EleventyConfig,
  hasDataFile: boolean,
  isIgnored: (path: string) => boolean,
): Provider[] {
  const [path, permalink] = [pathIn(app, file.uri), permalinkIn(file)];
  const isCode = /\.[cm]?js$/.test(path);
  if (
    !formats.some((ending) => ending !== 'txt' && path.endsWith(`.${ending}`)) ||
    /(?:^|\/)_(?:includes|layouts|data)\//.test(path)
  )
    return [];
  const obstacle = (text: string, advice: string, fix?: ServingFix): Provider[] => [
    blocked(file.uri, { code: 'not-served', text, advice, fix }),
  ];
  if (permalink === ROBOTS_PATH) {
    if (isIgnored(path))
      return obstacle(
        `Eleventy is told to ignore ${path}.`,
        'Take it out of .eleventyignore or the ignores in the config.',
      );
    if (below(input, path) === undefined)
      return obstacle(`Eleventy reads templates only in ${folderName(input)}.`, 'Move the file there.', {
        title: `Move the file to ${folderName(input)}`,
        moveTo: joinUri(app.tree.root, `${input}/${nameOfUri(file.uri)}`),
      });
    return [
      provider(file.uri, 'Eleventy renders it to its permalink.', keyIn(file, 'permalink'), { isUnread: isCode }),
    ];
  }
  if (permalink || isCode || hasDataFile || !/user-agent/i.test(file.text)) return [];
  const line = 'permalink: /robots.txt';
  const [fence] = matchesIn(file, /^---[ \t]*\r?\n/).filter(({ start }) => start === 0);
  const fix = insertion(`Add ${line}`, file, fence?.end ?? 0, fence ? `${line}\n` : `---\n${line}\n---\n`);
  return obstacle(
    `Without a permalink, Eleventy makes an HTML page of ${path}.`,
    `Add "${line}" to its front matter.`,
    fix,
  );
}

export async function readServing(app: ServingApp): Promise<Setup> {
  const config = await eleventyConfig(app);
  const output = folderIn(app, asFarAsKnown(await config.option('options.dir.output')) ?? '_site');
  const named = (await textsOf(app, /(?:^|\/)[^/]*robots[^/]*$/i)).filter(
    ({ uri }) => below(output, pathIn(app, uri)) === undefined,
  );
  const isIgnored = globTest((await pageSettings(app, config)).ignored);
  const hasDataFile = named.some(({ uri }) => /\.(?:json|11tydata\.\w+)$/.test(uri));
  const templates = named.flatMap((file) => templateProvider(app, file, config, hasDataFile, isIgnored));
  const files: Provider[] = [];
  for (const { uri } of named)
    if (uri.endsWith('.txt')) files.push(...(await plainProvider(app, { uri, path: pathIn(app, uri) }, config)));
  const calls = listOf(asFarAsKnown(await config.option('calls.addPassthroughCopy')));
  const folders = [
    config.input,
    '',
    ...calls.flatMap((each) =>
      Object.keys(recordOf(each)).map((from) => folderIn(app, `./${from}`.replace(/\/?[^/]*[*.][^/]*$/, ''))),
    ),
  ];
  const isHome = (folder: string): boolean =>
    (folder === config.input && config.formats.includes('txt')) ||
    calls.some((each) => copiesOf(app, each, folderIn(app, folder, ROBOTS_NAME), config.input).includes(ROBOTS_PATH));
  const areTwoTemplates = templates.filter(({ obstacle }) => !obstacle).length > 1;
  return {
    homes: folders.filter(isHome),
    howToAdd: `Put the file in ${folderName(config.input)}, and call addPassthroughCopy("${folderIn(app, config.input, ROBOTS_NAME)}") in the Eleventy config.`,
    providers: [...templates, ...files],
    clash: areTwoTemplates
      ? { served: 'no', text: 'The build of Eleventy fails on that.' }
      : { served: 'unknown', text: 'Eleventy writes both at the same time, so either may be served.' },
    base: await config.option('options.pathPrefix'),
    runsAs: 'files',
    output,
    understood: [config.file?.uri],
  };
}
