import { response } from '../../code/globals.ts';
import { Dict } from '../../code/values.ts';
import { endpoint } from '../../generators/endpoints.ts';
import { optionAt } from '../../generators/options.ts';

export const route = endpoint('SvelteKit', ['GET'], (build) => {
  const { run } = build;
  const [variables, environment] = [run.variables(), Dict.partly('environment')];
  environment.offer('dev', () => optionAt(run.provided.get('import.meta'), 'env.DEV'));
  build.provide({ text: response, 'import $app/environment': environment });
  for (const access of ['public', 'private'])
    build.provide({
      [`import $env/static/${access}`]: variables,
      [`import $env/dynamic/${access}`]: new Dict({ env: variables }),
    });
  return Dict.partly('context');
});
