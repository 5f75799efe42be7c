import { regExpText } from '../../../base/plain-text.ts';
import { nameOfUri } from '../../../base/uris.ts';
// https://flask.palletsprojects.com/en/stable/patterns/favicon/

import { ROBOTS_PATH } from '../../matching/rule-set.ts';
import { folderIn } from '../../routes/route-reader.ts';
import { codeOf, type Match, matchesIn, pathIn } from '../../serving/lines.ts';
import { belowStaticPath, filesNamed, plainIn, routeProvider, textsOf } from '../../serving/providers.ts';
import { ROBOTS_NAME, type ServingApp, type Setup } from '../../serving/setup.ts';

const ROUTE = /^[ \t]*(?:@(\w+)\.(?:route|get)|(\w+)\.add_url_rule)\(\s*["']\/robots\.txt["']/m;

/** The decorators and the body of a view. */
function viewAt({ file, start }: Match): string {
  const code = codeOf(file).slice(start);
  const indent = /^[ \t]*/.exec(code)?.[0] ?? '';
  return new RegExp(String.raw`^[\s\S]*?\bdef [\s\S]*?(?=\n${indent}[^\s)]|$)`).exec(code)?.[0] ?? '';
}

export async function readServing(app: ServingApp): Promise<Setup> {
  const code = await textsOf(app, /\.py$/);
  const files = await filesNamed(app, /(?:^|\/)robots\.txt$/);
  const routes = matchesIn(code, ROUTE).map((route) => {
    const owner = route.groups[0] ?? route.groups[1];
    const module = regExpText(nameOfUri(route.file.uri).replace(/\.py$/, ''));
    const [prefix] = matchesIn(
      code,
      new RegExp(
        String.raw`(?:\b${owner}\s*=\s*Blueprint\(|register_blueprint\(\s*(?:${module}\.)?${owner}\b)[^)]*\burl_prefix\s*=\s*(?!["']\/?["'])`,
      ),
    ).filter(({ file, start }) => file === route.file || file.text.startsWith('register', start));
    const doubt = prefix && {
      text: 'The route for robots.txt may belong to a blueprint with a prefix.',
      place: prefix.place,
    };
    // Flask sends a file from `static` and renders one from `templates`.
    const view = viewAt(route);
    const likely = files.filter(({ path }) => /(?:^|\/)templates\//.test(path) === view.includes('render_template'));
    return { ...routeProvider(app, route.place, view, likely), doubt };
  });
  const [atRoot] = matchesIn(code, /\bFlask\([^)]*\bstatic_url_path\s*=\s*["']\/?["']/);
  const [named] = matchesIn(code, /\bFlask\([^)]*\bstatic_folder\s*=\s*["']([^"']+)["']/);
  const [made] = atRoot ? [atRoot] : matchesIn(code, /\bFlask\(/);
  const folder = made && folderIn(app, pathIn(app, made.file.uri), '..', named?.groups[0] ?? 'static');
  const statics = (await plainIn(app, folder, atRoot?.place)).filter(
    ({ uri, path }) => path === ROBOTS_PATH && !routes.some((each) => each.uri === uri),
  );
  return {
    homes: atRoot && folder !== undefined ? [folder] : [],
    howToAdd:
      'Flask serves static/ only below /static/. Put the file there, and add a route for /robots.txt that sends it.',
    providers: [
      ...routes.slice(0, 1),
      ...(atRoot
        ? statics
        : statics.map(({ uri }) =>
            belowStaticPath(app, uri, `/${folder?.replace(/.*\//, '')}/${ROBOTS_NAME}`, made?.place),
          )),
    ],
    runsAs: 'open server',
  };
}
