import { type AppRoutes, unreadRoutes } from '../../routes/route-reader.ts';

/** A theme has only templates, and its assets are served from Shopify's own addresses. */
export async function readRoutes(): Promise<AppRoutes> {
  return unreadRoutes('Shopify keeps them in the shop, not in its theme');
}
