import { templatesOn } from '../parts.ts';
import { flask } from '../stacks.ts';

const APP = `from flask import Flask, render_template

app = Flask(__name__)

@app.get("/robots.txt")
def robots():
    return render_template("robots.txt"), {"Content-Type": "text/plain"}
`;
const template = templatesOn(flask, 'templates/robots.txt', { 'app.py': APP });

export const projects = [
  ...template(
    'Jinja',
    `{#- A comment. -#}
{% set paths = ["/a/", "/b&c"] %}{% set seen = "no" -%}
User-agent: *
{% for path in paths %}{% set seen = "yes" %}Disallow: {{ path }}
{% endfor %}{% for path in [] %}{% else %}Allow: {{ "/" ~ seen }}{% endfor %}
{% if not [] and "/z" not in paths %}# {{ paths | length }} {{ " X " | trim | lower }}{% endif %}
`,
  ),
  ...template('a request', 'User-agent: *\nDisallow: /a/\nSitemap: {{ request.url_root }}sitemap.xml\n', {
    hasHoles: true,
  }),
];
