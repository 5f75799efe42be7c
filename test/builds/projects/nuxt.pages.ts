import { each, ROBOTS, words } from '../page-files.ts';
import { nuxt } from '../stacks.ts';

const PAGE = '<template><p>Text.</p></template>';

export const projects = [
  {
    ...nuxt,
    name: 'index folders, groups, a layer and a page that sets its own path',
    files: {
      'nuxt.config.ts': 'export default defineNuxtConfig({})',
      'public/robots.txt': ROBOTS,
      'pages/team/index.vue': '<template><NuxtPage /></template>',
      'pages/old.vue': `<script setup>definePageMeta({ layout: false, path: '/new' })</script>${PAGE}`,
      'layers/shop/nuxt.config.ts': 'export default defineNuxtConfig({})',
      ...each(
        `pages/index.vue pages/team/index/history.vue pages/help/index/faq.vue pages/(legal)/terms.vue pages/-part.vue
        layers/shop/pages/cart.vue`,
        PAGE,
      ),
    },
    paths: words('/ /team /team/history /team/index/history /help/faq /help/index/faq /terms /-part /old /new /cart'),
    source: 'public/robots.txt',
    pages: 'all',
  },
];
