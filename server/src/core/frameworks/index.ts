import { angular } from './angular/descriptor.ts';
import { aspnet } from './aspnet/descriptor.ts';
import { astro } from './astro/descriptor.ts';
import { createReactApp } from './create-react-app/descriptor.ts';
import { django } from './django/descriptor.ts';
import { docusaurus } from './docusaurus/descriptor.ts';
import { drupal } from './drupal/descriptor.ts';
import { eleventy } from './eleventy/descriptor.ts';
import { express } from './express/descriptor.ts';
import { flask } from './flask/descriptor.ts';
import type { Framework } from './framework.ts';
import { gatsby } from './gatsby/descriptor.ts';
import { hexo } from './hexo/descriptor.ts';
import { hugo } from './hugo/descriptor.ts';
import { jekyll } from './jekyll/descriptor.ts';
import { laravel } from './laravel/descriptor.ts';
import { mkdocs } from './mkdocs/descriptor.ts';
import { next } from './next/descriptor.ts';
import { nuxt } from './nuxt/descriptor.ts';
import { rails } from './rails/descriptor.ts';
import { reactRouter } from './react-router/descriptor.ts';
import { shopify } from './shopify/descriptor.ts';
import { sphinx } from './sphinx/descriptor.ts';
import { sveltekit } from './sveltekit/descriptor.ts';
import { tanstack } from './tanstack/descriptor.ts';
import { vite } from './vite/descriptor.ts';
import { vitepress } from './vitepress/descriptor.ts';
import { wordpress } from './wordpress/descriptor.ts';

/** The first one that fits a project wins. So a server comes before the tools that build its assets, and Vite after all that are built on it. */
export const FRAMEWORKS: readonly Framework[] = [
  drupal,
  wordpress,
  laravel,
  rails,
  django,
  aspnet,
  next,
  astro,
  sveltekit,
  docusaurus,
  gatsby,
  nuxt,
  tanstack,
  reactRouter,
  angular,
  vitepress,
  eleventy,
  shopify,
  hugo,
  mkdocs,
  hexo,
  jekyll,
  sphinx,
  flask,
  createReactApp,
  vite,
  express,
];
