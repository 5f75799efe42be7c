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
// Without peer dependencies, npm would put an ajv at the top that is too old for Gatsby's webpack.
export const gatsby = {
  packages: { gatsby: '5.16.1', react: '18.3.1', 'react-dom': '18.3.1', ajv: '8.17.1' },
  build: 'gatsby build',
  output: 'public',
};
export const hugo = { build: 'hugo --quiet', output: 'public' };
export const jekyll = { build: 'jekyll build --quiet', output: '_site' };
export const vite = { packages: { vite: '8.4.6' }, manifest: MODULES, build: 'vite build', output: 'dist' };
export const sveltekit = {
  packages: {
    '@sveltejs/kit': '2.70.4',
    '@sveltejs/adapter-node': '5.4.0',
    '@sveltejs/adapter-static': '3.0.10',
    '@sveltejs/vite-plugin-svelte': '6.2.1',
    svelte: '5.63.1',
    vite: '7.3.8',
  },
  manifest: MODULES,
  build: 'vite build',
  serve: 'node build',
};
export const reactRouter = {
  packages: {
    ...Object.fromEntries(['dev', 'fs-routes', 'node', 'serve'].map((name) => [`@react-router/${name}`, '7.18.7'])),
    'react-router': '7.18.7',
    isbot: '5.2.5',
    vite: '7.3.8',
    ...REACT,
  },
  manifest: MODULES,
  build: 'react-router build',
  serve: 'react-router-serve build/server/index.js',
};
// Later versions need Node 22.
export const tanstack = {
  packages: {
    '@tanstack/react-start': '1.131.50',
    '@tanstack/react-router': '1.131.50',
    '@vitejs/plugin-react': '4.7.0',
    vite: '7.3.8',
    ...REACT,
  },
  manifest: MODULES,
  build: 'vite build',
  serve: 'node .output/server/index.mjs',
};
export const angular = {
  packages: {
    ...Object.fromEntries(['cli', 'build'].map((name) => [`@angular/${name}`, '20.3.43'])),
    ...Object.fromEntries(['core', 'compiler', 'compiler-cli'].map((name) => [`@angular/${name}`, '20.3.36'])),
    typescript: '5.9.3',
    rxjs: '7.8.2',
    tslib: '2.9.1',
  },
  build: 'ng build',
  output: 'dist/site/browser',
};
export const docusaurus = {
  packages: { '@docusaurus/core': '3.10.2', '@docusaurus/preset-classic': '3.10.2', ...REACT },
  build: 'docusaurus build --no-minify',
  output: 'build',
};
export const vitepress = {
  packages: { vitepress: '1.6.4' },
  manifest: MODULES,
  build: 'vitepress build',
  output: '.vitepress/dist',
};
export const express = { packages: { express: '5.3.0' }, serve: 'node server.js' };
export const mkdocs = { build: 'mkdocs build --quiet', output: 'site' };
export const sphinx = { build: 'sphinx-build -q . _build', output: '_build' };
// Debian's packages are for Debian's own Python, which may not be the first on the PATH.
export const flask = { serve: '/usr/bin/python3 -m flask run --port $PORT' };
export const django = { serve: '/usr/bin/python3 manage.py runserver --noreload 127.0.0.1:$PORT' };
export const rails = { serve: 'rackup --host 127.0.0.1 --port $PORT' };
export const laravel = { serve: 'php -S 127.0.0.1:$PORT -t public server.php' };
