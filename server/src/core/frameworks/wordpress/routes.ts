import { type AppRoutes, unreadRoutes } from '../../routes/route-reader.ts';

/** The styles and scripts of themes and plugins are served from where they lie. */
export async function readRoutes(): Promise<AppRoutes> {
  return unreadRoutes('WordPress keeps them in its database', { served: '', servesNoPages: true });
}
