// Express tries folders and routes in the order in which they were added. https://expressjs.com/en/starter/static-files.html

import { parentUri } from '../../../base/uris.ts';
import { basePath, folderIn } from '../../routes/route-reader.ts';
import { type Match, matchesIn, pathIn } from '../../serving/lines.ts';
import { belowStaticPath, filesNamed, plainIn, routeProvider, textsOf } from '../../serving/providers.ts';
import type { Provider, ServingApp, Setup } from '../../serving/setup.ts';

const STATIC =
  /\b(\w+)\s*\.use\(\s*(?:["'`]([^"'`]*)["'`]\s*,\s*)?(?:express\.static|serveStatic)\(((?:[^(),]|\((?:[^()]|\([^()]*\))*\))*)/;
const ROUTE = /\b(\w+)\s*\.(?:get|use|all)\(\s*["'`]\/robots\.txt["'`][\s\S]{0,400}?(?=\n\S|\n\s*\n|$(?![\s\S]))/m;

/** Only the names in the argument are read. `__dirname` makes them start at the file, and otherwise they start at the top. */
function folderOf(app: ServingApp, { file, groups: [, , argument = ''] }: Match): string | undefined {
  const names = [...argument.matchAll(/["'`]([^"'`]*)["'`]/g)].map(
    ([, name = '']) => `./${name.replace(/\$\{__dirname\}/, '')}`,
  );
  const rest = argument.replace(
    /["'`][^"'`]*["'`]|__dirname|import\.meta\.dirname|process\.cwd\(\)|(?:path\.)?(?:join|resolve)\b|[\s(),+]/g,
    '',
  );
  return rest === ''
    ? folderIn(app, /dirname/.test(argument) ? pathIn(app, parentUri(file.uri)) : '.', ...names)
    : undefined;
}

export async function readServing(app: ServingApp): Promise<Setup> {
  const code = await textsOf(app, /^(?!(?:public|static|client)\/)(?:[^/]+\/){0,2}[^/]+\.[cm]?[jt]s$/);
  const files = await filesNamed(app, /(?:^|\/)robots\.txt$/);
  const isApp = ({ file, groups: [owner] }: Match): boolean =>
    owner === 'app' || new RegExp(String.raw`\b${owner}\s*=\s*express\(`).test(file.text);
  const doubtOf = (match: Match): Provider['doubt'] =>
    isApp(match)
      ? undefined
      : { text: 'It is added to a router, whose address Robotsmith does not follow.', place: match.place };
  const found: [Match, Provider][] = matchesIn(code, ROUTE).map((match) => [
    match,
    { ...routeProvider(app, match.place, match.file.text.slice(match.start, match.end), files), doubt: doubtOf(match) },
  ]);
  const homes: string[] = [];
  for (const match of matchesIn(code, STATIC)) {
    const [folder, mount] = [folderOf(app, match), basePath(match.groups[1])];
    if (folder === undefined || folder.startsWith('..')) continue;
    if (mount === '' && isApp(match)) homes.push(folder);
    for (const each of await plainIn(app, folder, match.place))
      found.push([
        match,
        mount === ''
          ? { doubt: doubtOf(match), ...each }
          : belowStaticPath(app, each.uri, mount + each.path, match.place),
      ]);
  }
  const isInOneFile = new Set(found.map(([{ file }]) => file)).size < 2;
  return {
    homes,
    howToAdd: 'Put the file in a folder that express.static serves at the root, or add a route for /robots.txt.',
    providers: found.sort(([a], [b]) => a.start - b.start).map(([, each]) => each),
    clash: isInOneFile
      ? undefined
      : { served: 'unknown', text: 'The one that is added to the application first is served.' },
    runsAs: 'open server',
  };
}
