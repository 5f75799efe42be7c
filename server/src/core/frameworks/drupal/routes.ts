import { type App, type AppRoutes, unreadRoutes } from '../../routes/route-reader.ts';

/** The styles and scripts of themes and modules are served from where they lie. */
export async function readRoutes({ tree }: App): Promise<AppRoutes> {
  const served = await tree.firstFolder('web', 'docroot', '');
  return unreadRoutes('Drupal keeps them in its database', { served, servesNoPages: true });
}
