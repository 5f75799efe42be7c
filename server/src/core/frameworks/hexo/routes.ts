import { type AppRoutes, unreadRoutes } from '../../routes/route-reader.ts';

/** Hexo renders the files in `source`, and its config may move each of them. */
export async function readRoutes(): Promise<AppRoutes> {
  return unreadRoutes('Robotsmith does not read the routes of Hexo');
}
