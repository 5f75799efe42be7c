import type { Fact } from '../../project/fact.ts';
import type { App } from '../../routes/route-reader.ts';

/** https://vitepress.dev/reference/site-config */
export function vitepressOption(app: App, name: string): Promise<Fact<unknown>> {
  return app.option('.vitepress/config', name);
}
