import { shorten } from '../../base/words.ts';
import type { SourceFile } from '../code/parse.ts';
import { ABSENT, type Place } from '../project/fact.ts';
import { basePath } from '../routes/route-reader.ts';
import { pathIn, topOf } from './lines.ts';
import { baseFlagsIn } from './mentions.ts';
import { placeOfFact } from './providers.ts';
import type { Reason, ServingApp, Setup } from './setup.ts';
import { SERVER_CONFIG } from './survey.ts';

/** The path that a whole site is served below. */
export interface Base {
  /** Empty if there is none. */
  readonly path: string;
  readonly place?: Place;
  /** Why the real one may be another. */
  readonly doubt?: Reason;
}

/** `hostConfig` is the config of a host such as Netlify, if the project has one. */
export function baseOf(
  app: ServingApp,
  { base = ABSENT, runsAs }: Setup,
  scripts: readonly SourceFile[],
  hostConfig: string | undefined,
): Base {
  if (base.state === 'unknown')
    return {
      path: '',
      doubt: {
        text: `A base path would move the file away from the root, and ${base.reason}. If that is a variable, give its value under "env" in robotsmith.json.`,
      },
    };
  const [path, place] = [base.state === 'known' ? basePath(base.value).replace(/^\/\.$/, '') : '', placeOfFact(base)];
  // A workflow for GitHub Pages always passes the address in a variable, so that alone says nothing against the config.
  const flag = baseFlagsIn(scripts).find(({ groups: [value = ''] }) =>
    value.includes('$') ? path !== '' : basePath(value).replace(/^\/\.$/, '') !== path,
  );
  if (flag)
    return {
      path,
      place,
      doubt: {
        text: `${pathIn(app, flag.file.uri)} builds the site with another base path than its config has.`,
        place: flag.place,
      },
    };
  // A build has the file at its top in any case, so it is the host that puts it below the base path.
  const host =
    runsAs === 'files' && path !== ''
      ? (hostConfig ??
        scripts.find(
          ({ uri, text }) => SERVER_CONFIG.test(uri) || (/Dockerfile/.test(uri) && /nginx|httpd|caddy/i.test(text)),
        )?.uri)
      : undefined;
  const text = `The site is built for the path ${shorten(path, 60)}, but ${host && pathIn(app, host)} may still put the file at the root.`;
  return { path, place, doubt: host === undefined ? undefined : { text, place: topOf(host) } };
}
