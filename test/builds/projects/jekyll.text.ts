import { templatesOn } from '../parts.ts';
import { jekyll } from '../stacks.ts';

const template = templatesOn(jekyll, 'robots.txt', {
  '_config.yml': 'url: https://ferns.dev\nhidden: [/a/, /b/]\nzero: 0\nnothing: ""\nseo:\n  open: false\n',
  '_data/bots.yml': '- GPTBot\n- CCBot\n',
});
const FRONT = '---\nlayout: null\ndelay: 2\n---\n';

export const projects = [
  ...template(
    'the stage',
    `${FRONT}User-agent: *\n{% if jekyll.environment == "production" -%}\nDisallow:\n{%- else -%}\nDisallow: /\n{%- endif %}\n{% case jekyll.environment %}\n{% when "staging", "qa" %}# test{% else %}# other{% endcase %}\n`,
    { envs: [{ JEKYLL_ENV: 'production' }, { JEKYLL_ENV: 'staging' }, { OTHER: '1' }] },
  ),
  ...template(
    'addresses',
    `${FRONT}User-agent: *\nDisallow: {{ "tmp/" | relative_url }}\nDisallow: {{ site.baseurl }}/x\nSitemap: {{ '/a.xml' | absolute_url }}\nSitemap: {{ site.url }}/b.xml\nSitemap: {{ "/c.xml" | prepend: site.baseurl | prepend: site.url }}\n`,
  ),
  ...template(
    'values and loops',
    `${FRONT}{% comment %}Disallow: / {{ a }}{% endcomment -%}
User-agent: *
{% for path in site.hidden %}Disallow: {{ path | append: "*" | upcase }}
{% endfor %}{% for path in site.absent %}Disallow: /never{% else %}Allow: /{% endfor %}
Crawl-delay: {{ page.delay }}
{% if site.zero and site.nothing %}# both are true{% endif %}{% if false and false or true %}# from the left{% endif %}
{% unless site.seo.open %}# closed {{ site.nothing | default: "by default" }}{% endunless %}
{% assign more = "A,B,,C,," | split: "," %}{% capture rule %}Disallow: /{% endcapture %}
{% for bot in site.data.bots %}{% if bot == "CCBot" %}{% break %}{% endif %}User-agent: {{ bot }}
{% endfor %}{{ rule }}
# {{ more | join: "+" }} {{ more.size }} {% if more contains "B" and site.url contains "ferns" %}a&b{% endif %} {{ " a-b " | strip | replace: "-", "_" }}
`,
  ),
  ...template(
    'the pages',
    `${FRONT}User-agent: *\n{% for page in site.pages %}Disallow: {{ page.url }}\n{% endfor %}Allow: /x\n`,
    {
      hasHoles: true,
    },
  ),
  ...template('a layout for all pages', '---\n---\nUser-agent: *\nAllow: /x\n', {
    files: {
      '_config.yml': 'defaults:\n  - scope: { path: "" }\n    values: { layout: page }\n',
      '_layouts/page.html': '<html>\n{{ content }}\n</html>\n',
    },
    hasHoles: true,
  }),
];
