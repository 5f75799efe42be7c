// https://nextjs.org/docs/app/api-reference/file-conventions/metadata/sitemap

import { resultOf } from '../../code/calls.ts';
import type { Opener } from '../../code/config.ts';
import type { SourceFile } from '../../code/parse.ts';
import { Text } from '../../code/text.ts';
import { propertyOf, Unknown, type Value } from '../../code/values.ts';
import { itemsOf } from '../../generators/options.ts';
import { readUrl } from '../../matching/url.ts';
import type { TreeFile } from '../../project/tree.ts';
import type { App } from '../../routes/route-reader.ts';

const MOST_SITEMAPS = 10;
/** The editor answers nothing while code is evaluated, so a sitemap that needs more steps is left unread. */
const MOST_STEPS = 100_000;

function entriesIn(file: SourceFile): Opener {
  return (run, modules) => resultOf(run, modules.exportsOf(file).get('default'), new Unknown('props'));
}

/** An unknown start is taken to be the origin, which usually comes from a variable. */
function pathOf(url: Value): string | undefined {
  if (!(url instanceof Text)) return undefined;
  if (url.isKnown) return readUrl(url.value)?.path;
  const [origin = ''] = /^(?:https?:\/\/)?[^/]*/.exec(url.value) ?? [];
  const rest = url.slice(origin.length, url.value.length);
  return rest.isKnown && rest.value !== '' ? readUrl(rest.value)?.path : undefined;
}

/** The paths that the `sitemap.ts` files list on every branch of their code. Entries that come from data are left out. */
export async function listedPaths(app: App, inApp: readonly TreeFile[]): Promise<string[]> {
  const files = inApp.filter(({ path }) => /(?:^|\/)sitemap\.[jt]sx?$/.test(path)).slice(0, MOST_SITEMAPS);
  const lists: string[][] = [];
  for (const { uri } of files) {
    const config = await app.evaluate(uri, entriesIn, MOST_STEPS);
    const branches = config?.onEachBranch(
      (entries) => new Set(itemsOf(entries).flatMap((entry) => pathOf(propertyOf(entry, 'url')) ?? [])),
    );
    const [first = [], ...others] = (branches ?? []).map(({ value }) => value);
    lists.push([...first].filter((path) => others.every((other) => other.has(path))));
  }
  return lists.flat();
}
