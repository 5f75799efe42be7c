import { expect, it } from 'vitest';
import { nuxtOption } from '../../../server/src/core/frameworks/nuxt/config.ts';
import { diskFiles, uriOfPath } from '../../../server/src/io/files.ts';
import { Applications } from '../../../server/src/services/application/index.ts';
import { folderWith } from '../../support/cli.ts';

const config = (options) => `export default defineNuxtConfig({ ${options} });\n`;

/** Gives a function that reads an option's value, or its state if it has none. */
async function optionsIn(files, folder = '') {
  const application = await new Applications(diskFiles).inFolder(uriOfPath(folderWith(files) + folder));
  return async (name) => {
    const fact = await nuxtOption(application, name);
    return fact.state === 'known' ? fact.value : fact.state;
  };
}

it('lays the overrides for production over the config, and no others', async () => {
  const option = await optionsIn({
    'nuxt.config.ts': config(`app: { baseURL: '/a/', buildAssetsDir: '/x/' }, ssr: true,
      $production: { app: { baseURL: '/b/' } }, $development: { ssr: false },
      $env: { production: { srcDir: 'src' }, staging: { srcDir: 'other' } }`),
  });
  expect(await option('app')).toEqual({ baseURL: '/b/', buildAssetsDir: '/x/' });
  expect([await option('ssr'), await option('srcDir'), await option('dir')]).toEqual([true, 'src', 'absent']);
});

it('merges the layers in the order of Nuxt, and each of them once', async () => {
  const option = await optionsIn({
    'nuxt.config.ts': config(`extends: ['./base', ['~~/layers/a', {}]], modules: ['own']`),
    'base/nuxt.config.ts': config(`extends: '..', modules: ['base'], srcDir: 'base', $production: { ssr: false }`),
    'layers/a/nuxt.config.ts': config(`modules: ['a'], srcDir: 'a'`),
    'layers/b/nuxt.config.js': config(`modules: ['b'], srcDir: 'b'`),
  });
  expect(await option('modules')).toEqual(['base', 'a', 'b', 'own']);
  expect([await option('srcDir'), await option('ssr')]).toEqual(['b', false]);
});

it('reads a layer that is a package of the monorepo', async () => {
  const files = {
    '.git/HEAD': '',
    'package.json': '{ "workspaces": ["packages/*"] }',
    'packages/base/package.json': '{ "name": "@ferns/base", "main": "./nuxt.config.ts" }',
    'packages/base/nuxt.config.ts': config(`modules: ['base']`),
    'packages/web/package.json': '{ "dependencies": { "nuxt": "4.0.0", "@ferns/base": "workspace:*" } }',
    'packages/web/nuxt.config.ts': config(`extends: ['@ferns/base']`),
  };
  expect(await (await optionsIn(files, '/packages/web'))('modules')).toEqual(['base']);
});

it.for(['@nuxt/ui-pro', 'github:ferns/theme'])('does not know what the layer %s adds', async (layer) => {
  const option = await optionsIn({ 'nuxt.config.ts': config(`extends: ['${layer}'], modules: ['own']`) });
  for (const name of ['modules', 'routeRules']) expect(await option(name)).toBe('unknown');
  for (const name of ['app.baseURL', 'srcDir', 'dir.public']) expect(await option(name)).toBe('absent');
});
