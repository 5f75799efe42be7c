import { type AppRoutes, unreadRoutes } from '../../routes/route-reader.ts';

/** The files in `static` are not served at the root, and those in `templates` are no pages. */
export async function readRoutes(): Promise<AppRoutes> {
  return unreadRoutes("Django's routes are Python code, which Robotsmith does not read");
}
