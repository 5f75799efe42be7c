import { type AppRoutes, unreadRoutes } from '../../routes/route-reader.ts';

/** The folder holds sources and templates. Their URLs depend on the builder, and on the host's folders for versions. */
export async function readRoutes(): Promise<AppRoutes> {
  return unreadRoutes("Sphinx's config is Python code, which Robotsmith does not read");
}
