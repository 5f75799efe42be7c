import { templatesOn } from '../parts.ts';
import { django } from '../stacks.ts';
import { ROUTED } from './django.ts';

export const projects = templatesOn(django, 'templates/robots.txt', ROUTED)(
  'Django',
  `{% comment "why" %}Disallow: /{% endcomment %}{# A comment. #}User-agent: *
{% if debug %}Disallow: /{% else %}Disallow: /admin/{% endif %}
Allow: {{ "/A"|lower }}
Sitemap: {{ request.scheme }}://{{ request.get_host }}/sitemap.xml
`,
  { hasHoles: true },
);
