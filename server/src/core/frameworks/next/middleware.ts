import type { Run } from '../../code/run.ts';
import { Text } from '../../code/text.ts';
import { type Dict, textOf, type Value } from '../../code/values.ts';
// Middleware, which version 16 calls a proxy, sees a request before any file or route does.
// https://nextjs.org/docs/app/api-reference/file-conventions/proxy

import { resultOf } from '../../code/calls.ts';
import type { Opener } from '../../code/config.ts';
import type { SourceFile } from '../../code/parse.ts';
import { Unknown } from '../../code/values.ts';
import { listOf, recordOf } from '../../project/data.ts';
import type { TreeFile } from '../../project/tree.ts';
import { codeOf, insertion, lastLineAdded, matchesIn, pathIn, topOf } from '../../serving/lines.ts';
import { appliesToCrawlers, parametersOf } from '../../serving/patterns.ts';
import type { Front, ServingApp, ServingFix } from '../../serving/setup.ts';
import { provideLibraries } from './middleware-libraries.ts';
import { crawlerRequest, nextResponse, type Reaction, reactionOf } from './middleware-request.ts';

function exportsIn(file: SourceFile): Opener {
  return (_run, modules) => modules.exportsOf(file);
}

/** Many a middleware starts with a check for the address and the key of a service, without which the site cannot run. */
function withKeysSet(run: Run): Dict {
  const others = (name: string): Value => {
    const value = run.variable(name);
    return value instanceof Unknown && /_(?:KEY|SECRET|URL)$/.test(name) ? Text.join(['…', textOf(value)]) : value;
  };
  return Object.assign(run.variables(), { others });
}

function answerTo(path: string): (file: SourceFile) => Opener {
  return (file) => (run, modules) => {
    run.provided.set('NextResponse', nextResponse());
    provideLibraries(run);
    run.process.set('env', withKeysSet(run));
    const exports = modules.exportsOf(file);
    const handler = ['proxy', 'middleware', 'default'].find((name) => exports.properties.has(name));
    return resultOf(run, exports.get(handler ?? 'default'), crawlerRequest(path), new Unknown('event'));
  };
}

/** The file must lie beside the app folder or the pages folder. */
async function middlewareOf(app: ServingApp): Promise<TreeFile | undefined> {
  const folder = (await app.tree.firstFolder('pages', 'src/pages', 'app', 'src/app'))?.startsWith('src/') ? 'src' : '';
  const names = (await app.version('next')).isBefore('16.0.0') ? 'middleware' : '(?:middleware|proxy)';
  const [file] = await app.tree.filesIn(folder, new RegExp(`^${names}\\.[jt]sx?$`));
  return file && { uri: file.uri, path: pathIn(app, file.uri) };
}

function takes(matcher: unknown, path: string): boolean {
  const rule = typeof matcher === 'string' ? { source: matcher } : recordOf(matcher);
  return appliesToCrawlers(rule) && parametersOf(String(rule.source), path) !== undefined;
}

/** Most matchers list what they leave out, as in `/((?!api|favicon.ico).*)`. */
function exclusionFix(file: SourceFile): ServingFix | undefined {
  const [list] = matchesIn(file, /(?<=['"`]\/\()\(\?!/);
  const names = ['robots.txt', 'sitemap.xml'].filter(
    (name) => !codeOf(file).slice(list?.end).split('\n')[0]?.includes(name.slice(0, -4)),
  );
  if (list) return insertion(`Leave ${names.join(' and ')} out of the matcher`, file, list.end, `${names.join('|')}|`);
  const line = "export const config = { matcher: '/((?!robots.txt|sitemap.xml).*)' };";
  return /\bconfig\b/.test(codeOf(file))
    ? undefined
    : lastLineAdded('Add a matcher that leaves out robots.txt and sitemap.xml', file, `\n${line}`);
}

export function middlewareFront(app: ServingApp): Front {
  return async (path) => {
    const found = await middlewareOf(app);
    const file = found && (await app.file(found.uri));
    if (!found || !file) return [];
    const matcher = await app.option(found.path, 'config.matcher', exportsIn);
    if (matcher.state === 'known' && !listOf(matcher.value).some((each) => takes(each, path))) return [];
    const answers = await app.evaluate(file.uri, answerTo(path));
    const reactions = answers?.onEachBranch((answer) => reactionOf(answer, path))?.map(({ value }) => value) ?? [];
    const [first] = reactions;
    const isAlways = (kind: Reaction['kind']): boolean =>
      first !== undefined && reactions.every((each) => each.kind === kind);
    if (isAlways('pass')) return [];
    const kind =
      matcher.state === 'unknown' ? 'unknown' : ((['redirect', 'rewrite'] as const).find(isAlways) ?? 'unknown');
    const to = kind !== 'unknown' && reactions.every((each) => each.to === first?.to) ? first?.to : undefined;
    const name = `The ${found.path.includes('proxy') ? 'proxy' : 'middleware'} in ${found.path}`;
    return [
      { name, place: matchesIn(file, /\bmatcher\b/)[0]?.place ?? topOf(file.uri), kind, to, fix: exclusionFix(file) },
    ];
  };
}
