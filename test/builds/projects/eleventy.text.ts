import { templatesOn } from '../parts.ts';
import { eleventy } from '../stacks.ts';

const SHARED = {
  '.eleventy.js': "module.exports = () => ({ dir: { input: 'src' } });\n",
  'src/_data/site.js': `module.exports = () => ({
  url: 'https://ferns.dev',
  isLive: process.env.SITE_ENV === 'production',
  isBuild: process.env.ELEVENTY_RUN_MODE === 'build',
  query: '/*?a=1&b=',
  nothing: [],
});
`,
  'src/_data/bots.json': '["GPTBot", "CCBot"]\n',
};
const FRONT = '---\npermalink: /robots.txt\nhidden: [/a/, /b/]\n---\n';
const envs = [{ SITE_ENV: 'production' }, { SITE_ENV: 'staging' }];

export const projects = [
  ...templatesOn(eleventy, 'src/robots.njk', SHARED)(
    'Nunjucks',
    `${FRONT}{# {{ a }} #}User-agent: *
{% if site.isLive and site.isBuild -%}
{% for path in hidden %}Disallow: {{ path | url }}
{% endfor -%}
{% elif eleventy.env.runMode != "build" %}Allow: /never
{% else %}Disallow: /
{% endif %}Disallow: {{ site.query }}
Disallow: {{ site.query | safe }}
{% set names = ["A", "B"] %}{% set rule %}Disallow: /{% endset %}
{% for bot in bots %}User-agent: {{ bot | lower }}
{% endfor %}{{ rule }}
# {{ "yes" if "A" in names else "no" }} {{ names | join("+") }} {% if site.nothing %}an empty list is true{% endif %} {{ site.absent | default("x") }}
Sitemap: {{ (site.other or site.url) + "/sitemap.xml" }}
`,
    { envs },
  ),
  ...templatesOn(eleventy, 'src/robots.liquid', SHARED)(
    'Liquid',
    `${FRONT}User-agent: *
{% if site.isLive %}{% for path in hidden %}Disallow: {{ path }}
{% endfor %}{% else %}Disallow: /
{% endif %}Disallow: {{ site.query }}
{%- liquid
  # A comment.
  assign name = site.url | append: '/sitemap.xml'
%}
Sitemap: {{ name }}
`,
    { envs },
  ),
];
