import type { Fact } from '../../project/fact.ts';
import type { App } from '../../routes/route-reader.ts';
import { viteOption } from '../vite/config.ts';

/** SvelteKit 3 has no svelte.config.js, and takes its options in the Vite config. https://svelte.dev/docs/kit/configuration */
export async function kitOption(app: App, name: string): Promise<Fact<unknown>> {
  const hasOwnFile = (await app.tree.filesIn('', /^svelte\.config\./)).length > 0;
  const isInVite = !hasOwnFile || (await viteOption(app, 'sveltekit')).state === 'known';
  return isInVite ? viteOption(app, `sveltekit.${name}`) : app.option('svelte.config', `kit.${name}`);
}
