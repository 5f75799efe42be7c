import type { Framework } from '../framework.ts';

export const hugo: Framework = {
  id: 'hugo',
  name: 'Hugo',
  signs: [
    { marker: /^(?:hugo\.(?:toml|ya?ml|json)|archetypes|\.hugo_build\.lock)$/ },
    { marker: /^config\.toml$/, name: 'Hugo or Zola' },
    { marker: /^(?:config\.(?:ya?ml|json)|layouts|themes)$/, beside: 'content', unless: 'composer.json' },
  ],
  staticFolder: 'static',
  robotsFolders: ['layouts', 'layouts/_default'],
  hasRoutes: true,
};
