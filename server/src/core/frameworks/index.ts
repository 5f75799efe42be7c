import { astro } from './astro/descriptor.ts';
import { createReactApp } from './create-react-app/descriptor.ts';
import { docusaurus } from './docusaurus/descriptor.ts';
import type { Framework } from './framework.ts';
import { gatsby } from './gatsby/descriptor.ts';
import { hexo } from './hexo/descriptor.ts';
import { hugo } from './hugo/descriptor.ts';
import { jekyll } from './jekyll/descriptor.ts';
import { mkdocs } from './mkdocs/descriptor.ts';
import { next } from './next/descriptor.ts';
import { nuxt } from './nuxt/descriptor.ts';
import { reactRouter } from './react-router/descriptor.ts';
import { sveltekit } from './sveltekit/descriptor.ts';
import { vite } from './vite/descriptor.ts';
import { wordpress } from './wordpress/descriptor.ts';

/** The first one that fits a project wins, so Vite comes after the frameworks that are built on it. */
export const FRAMEWORKS: readonly Framework[] = [
  wordpress,
  next,
  astro,
  sveltekit,
  docusaurus,
  gatsby,
  nuxt,
  reactRouter,
  hugo,
  mkdocs,
  hexo,
  jekyll,
  createReactApp,
  vite,
];
