import { type Framework, routeAt } from '../framework.ts';

const besidePlainFile = 'A production build serves the plain file, and the dev server answers with an error.';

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
    routeAt('metadataFile', ['app/robots', 'src/app/robots'], { besidePlainFile }),
    routeAt('route', ['app/()/robots.txt/route', 'src/app/()/robots.txt/route'], { besidePlainFile }),
    routeAt('page', ['pages/robots.txt', 'src/pages/robots.txt'], { needsSign: true }),
    // These answer /robots.txt only through a rewrite.
    routeAt('route', inApi('app', '/route'), { needsSign: true }),
    routeAt('apiRoute', inApi('pages', ''), { needsSign: true }),
    {
      generator: 'nextSitemap',
      paths: ['next-sitemap.config', 'next-sitemap'],
      mention: /generateRobotsTxt|robotsTxtOptions/,
      besideGenerator: 'next-sitemap writes public/robots.txt, which is then served.',
    },
  ],
  hasRoutes: true,
  basePath: ['next.config', 'basePath'],
};
