// How each framework is installed, built and served. A project spreads one of these, and adds its own fields:
//   name      what it shows
//   files     its files, beside the package.json that is made from `packages` and `manifest`
//   env       the variables of the build
//   base      the path below which a static host serves `output`
//   paths     the URLs to ask a server for. Those that answer with 200 are its pages
//   served    the answer that Robotsmith must give: yes, no or unknown. It is also compared with the real one
//   source    the file that the answer must name
//   hasHoles  true if a part of robots.txt is unknown, so that only the known lines are compared
//   pages     `all` if Robotsmith must find just the real pages, or `some` if it must only invent none

const REACT = { react: '19.2.0', 'react-dom': '19.2.0' };
const MODULES = { type: 'module' };

export const next = {
  packages: { next: '16.5.3', ...REACT },
  build: 'next build --webpack',
  serve: 'next start -H 127.0.0.1 -p $PORT',
};
export const astro = { packages: { astro: '5.18.2' }, manifest: MODULES, build: 'astro build', output: 'dist' };
export const nuxt = { packages: { nuxt: '3.21.11' }, build: 'nuxt build', serve: 'node .output/server/index.mjs' };
export const eleventy = { packages: { '@11ty/eleventy': '3.1.8' }, build: 'eleventy', output: '_site' };
export const gatsby = {
  packages: { gatsby: '5.16.1', react: '18.3.1', 'react-dom': '18.3.1' },
  build: 'gatsby build',
  output: 'public',
};
export const hugo = { build: 'hugo --quiet', output: 'public' };
export const jekyll = { build: 'jekyll build --quiet', output: '_site' };
