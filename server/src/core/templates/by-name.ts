// The engine for a template that no framework's folder claims, by the name of its file.

import type { SourceFile } from '../code/parse.ts';
import { Text } from '../code/text.ts';
import { Dict, Unknown, type Value } from '../code/values.ts';
import type { Build } from '../generators/build.ts';
import { type Engine, knownNames } from './engine.ts';
import { ejs, erb } from './languages/embedded.ts';
import { jinja, nunjucks } from './languages/jinja.ts';
import { liquid } from './languages/liquid.ts';

/** `Rails.env` prints and compares as its name, and answers `production?`. A server that serves crawlers is in production. */
function rubyGlobals({ run }: Build): Dict {
  const stage = (): Value => run.variable('RAILS_ENV') ?? Text.of('production');
  const env = new Dict();
  env.offer('==', stage);
  env.others = (name) => (name.endsWith('?') ? run.equals(stage(), Text.of(name.slice(0, -1))) : new Unknown(name));
  const variable = (name: Value): Value => (name instanceof Text ? run.variable(name.value) : new Unknown('ENV'));
  const variables = Object.assign(new Dict(), {
    others: (name: string) => (/^[A-Z]/.test(name) ? run.variable(name) : new Unknown(name)),
  });
  variables.set('fetch', (name, other) => {
    const value = variable(name);
    return value === undefined ? other : value;
  });
  return knownNames({ Rails: Dict.partly('Rails', { env }), ENV: variables });
}

const ENGINES: readonly (Engine & { readonly path: RegExp })[] = [
  { path: /\.liquid$/, name: 'Liquid', language: liquid, globals: () => knownNames() },
  { path: /\.njk$/, name: 'Nunjucks', language: nunjucks, globals: () => knownNames() },
  { path: /\.erb$/, name: 'ERB', language: erb, globals: rubyGlobals },
  { path: /\.ejs$/, name: 'EJS', language: ejs, globals: ({ run }) => knownNames({ process: run.process }) },
  {
    path: /\.(?:j2|jinja2?)$|\/templates\/(?:[^/]+\/)?[^/]+\.txt$/,
    name: 'Jinja',
    language: jinja,
    globals: () => knownNames(),
  },
];

export function engineByName({ uri }: SourceFile): Engine | undefined {
  return ENGINES.find(({ path }) => path.test(uri));
}
