import { ABSENT, type Fact } from '../../project/fact.ts';
import { basePath } from '../../routes/route-reader.ts';

// Nitro answers in this order: route rules, the public folder, the modules' routes, the project's routes.

import { ROBOTS_PATH } from '../../matching/rule-set.ts';
import { recordOf, stringOf } from '../../project/data.ts';
import { asFarAsKnown, type Place, relyOn } from '../../project/fact.ts';
import { folderIn } from '../../routes/route-reader.ts';
import { matchesIn, topOf } from '../../serving/lines.ts';
import { placeOfFact, plainIn } from '../../serving/providers.ts';
import type { Front, ServingApp, Setup } from '../../serving/setup.ts';
import { nuxtOption } from './config.ts';

/** Nuxt 2 calls the folder `static`. Nuxt 3 looks for it in `srcDir`, and Nuxt 4 at the top. */
async function publicFolder(app: ServingApp): Promise<[string, Place | undefined]> {
  const version = await app.version('nuxt');
  const isSecond = version.text === undefined ? app.staticFolder === 'static' : version.isBefore('3.0.0');
  const [src, chosen] = [
    relyOn(await nuxtOption(app, 'srcDir')),
    await nuxtOption(app, isSecond ? 'dir.static' : 'dir.public'),
  ];
  const name = relyOn(chosen) ?? (isSecond ? 'static' : 'public');
  const isAtTop =
    version.isBefore('4.0.0') === false || asFarAsKnown(await nuxtOption(app, 'future.compatibilityVersion')) === 4;
  const [inSource, atTop] = [folderIn(app, src, name), folderIn(app, name)];
  // Nuxt 4 still takes the older layout of a project that has it.
  return [
    isAtTop && !isSecond ? ((await app.tree.firstFolder(atTop, inSource)) ?? atTop) : inSource,
    placeOfFact(chosen),
  ];
}

/** `base` is set for a server, which redirects every path outside its base path into it. */
function frontOf(app: ServingApp, base: Fact<unknown>): Front {
  return async (path) => {
    const rules = await nuxtOption(app, 'routeRules');
    const byPath = recordOf(asFarAsKnown(rules));
    const { redirect } = { ...recordOf(byPath['/**']), ...recordOf(byPath[path]) };
    const to = stringOf(recordOf(redirect).to ?? redirect)?.replace('/**', path);
    const place = placeOfFact(rules) ?? topOf((await app.tree.filesIn('', /^nuxt\.config\./))[0]?.uri ?? '');
    if (base.state === 'known' && basePath(base.value) !== '')
      return [
        {
          name: 'The server of Nuxt',
          place: base.place,
          kind: 'redirect',
          to: basePath(base.value) + path,
          isAfterFiles: true,
        },
      ];
    return to ? [{ name: 'A route rule of Nuxt', place, kind: 'redirect', to }] : [];
  };
}

export async function readServing(app: ServingApp): Promise<Setup> {
  const [home, place] = await publicFolder(app);
  const [files, routes, modules] = [
    await plainIn(app, home, place),
    await app.sources('route'),
    await app.sources('robotsModule'),
  ];
  const base = await nuxtOption(app, 'app.baseURL');
  // The module moves the plain file out of the way, and takes its rules.
  const taken = modules.map((each) => ({
    ...each,
    inputs: [...(each.inputs ?? []), ...files.filter(({ path }) => path === ROBOTS_PATH).map(({ uri }) => uri)],
  }));
  const isStatic = matchesIn(await app.fileAt('package.json'), /"build"\s*:\s*"[^"]*\bgenerate\b/).length > 0;
  return {
    homes: [home],
    providers: modules.length > 0 ? [...taken, ...files, ...routes] : [...files, ...routes],
    base: base.state === 'absent' ? await nuxtOption(app, 'router.base') : base,
    runsAs: isStatic ? 'files' : 'server',
    front: frontOf(app, isStatic ? ABSENT : base),
    understood: (await app.tree.filesIn('', /^nuxt\.config\./)).map(({ uri }) => uri),
  };
}
