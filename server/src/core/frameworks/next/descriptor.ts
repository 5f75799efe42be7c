import type { Framework } from '../framework.ts';

function inApi(router: string, end: string): string[] {
  return [router, `src/${router}`].flatMap((folder) =>
    ['robots', 'robots.txt'].map((name) => `${folder}/api/${name}${end}`),
  );
}

export const next: Framework = {
  id: 'next',
  name: 'Next.js',
  signs: [{ marker: /^next\.config\./, dependency: 'next' }],
  staticFolder: 'public',
  robotsFolders: ['app', 'src/app'],
  sources: [
    { generator: 'metadataFile', paths: ['app/robots', 'src/app/robots'] },
    { generator: 'route', paths: ['app/()/robots.txt/route', 'src/app/()/robots.txt/route'] },
    { generator: 'page', paths: ['pages/robots.txt', 'src/pages/robots.txt'], needsSign: true },
    // These answer /robots.txt only through a rewrite.
    { generator: 'route', paths: inApi('app', '/route'), needsSign: true },
    { generator: 'apiRoute', paths: inApi('pages', ''), needsSign: true },
    {
      generator: 'nextSitemap',
      paths: ['next-sitemap.config', 'next-sitemap'],
      mention: /generateRobotsTxt|robotsTxtOptions/,
    },
  ],
  hasRoutes: true,
  hasIndexing: true,
};
