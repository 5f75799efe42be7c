// https://vite.dev/config/

import { configIn, type Opener } from '../../code/config.ts';
import type { SourceFile } from '../../code/parse.ts';
import { Text } from '../../code/text.ts';
import { type Callable, Dict, List, propertyOf, type Value } from '../../code/values.ts';
import { type Fact, relyOn } from '../../project/fact.ts';
import { type App, folderIn } from '../../routes/route-reader.ts';

/** The frameworks that take their own options as a Vite plugin: the plugin's name, and its packages. */
const PLUGINS = {
  sveltekit: ['@sveltejs/kit/vite'],
  tanstackStart: ['@tanstack/react-start/plugin/vite', '@tanstack/solid-start/plugin/vite'],
};

function flattened(plugins: Value): Value[] {
  return plugins instanceof List ? plugins.items.flatMap(flattened) : [plugins];
}

/** Gives `{ vite, sveltekit, tanstackStart }`, each with its options in a production build. */
function forBuild(file: SourceFile): Opener {
  return (run, modules) => {
    for (const [name, packages] of Object.entries(PLUGINS)) {
      const plugin: Callable = (options) => new Dict({ [name]: options });
      for (const each of packages) run.provided.set(`import ${each}`, Dict.partly(each, { [name]: plugin }));
    }
    run.provided.set('loadEnv', () => run.variables());
    const build = Dict.partly('context', { command: Text.of('build'), mode: Text.of('production'), isPreview: false });
    const vite = configIn(modules.exportsOf(file), run, build);
    const all = new Dict({ vite });
    for (const name of Object.keys(PLUGINS))
      all.offer(name, () => {
        const plugins = flattened(propertyOf(vite, 'plugins'));
        return propertyOf(
          plugins.find((each) => each instanceof Dict && each.properties.has(name)),
          name,
        );
      });
    return all;
  };
}

/** `name` starts with `vite` or a plugin's name, as in `vite.base` or `sveltekit.paths.base`. */
export function viteOption(app: App, name: string): Promise<Fact<unknown>> {
  return app.option('vite.config', name, forBuild);
}

/** The folder with index.html, and the folder that is copied unchanged, if there is one. */
export async function viteFolders(app: App): Promise<{ root: string; publicDir: string | undefined }> {
  const [root, publicDir = 'public'] = [
    relyOn(await viteOption(app, 'vite.root')),
    relyOn(await viteOption(app, 'vite.publicDir')),
  ];
  return { root: folderIn(app, root), publicDir: publicDir ? folderIn(app, root, publicDir) : undefined };
}
