import { templatesOn } from '../parts.ts';
import { hugo } from '../stacks.ts';

const CONFIG = `baseURL = "https://ferns.dev/"
enableRobotsTXT = true
[params]
noAI = true
hidden = ["/a/", "/b/"]
empty = []
[params.seo]
Delay = 3
`;
const template = templatesOn(hugo, 'layouts/robots.txt', { 'hugo.toml': CONFIG, 'layouts/index.html': 'Home\n' });
const stages = (name) => [{ [name]: 'production' }, { [name]: 'staging' }];

export const projects = [
  ...template(
    'the stage',
    'User-agent: *\n{{- if hugo.IsProduction | or (eq site.Params.env "production") }}\nDisallow:\n{{- else }}\nDisallow: /\n{{- end }}\n# {{ hugo.Environment }}\n',
    { envs: [...stages('HUGO_ENVIRONMENT'), { HUGO_ENV: 'staging' }, { OTHER: '1' }] },
  ),
  ...template(
    'a variable',
    '{{/* a comment with }} in it */ -}}\nUser-agent: *\n{{ if eq (getenv "HUGO_ENV") "production" "live" -}}\nAllow: /\n{{ else if os.Getenv "HUGO_OPEN" -}}\nAllow: /open\n{{ else -}}\nDisallow: /\n{{ end -}}\n',
    { envs: [...stages('HUGO_ENV'), { HUGO_OPEN: '1' }, { OTHER: '1' }] },
  ),
  ...template(
    'addresses',
    'User-agent: *\nDisallow: {{ "tmp/" | relURL }}\nDisallow: {{ relLangURL "/x" }}\nSitemap: {{ "sitemap.xml" | absURL }}\nSitemap: {{ absLangURL "/b.xml" }}\nSitemap: {{ .Site.BaseURL }}c.xml\nSitemap: {{ printf "%s%s" $.Site.BaseURL "d.xml" }}\nSitemap: {{ print site.BaseURL "e.xml" | safeURL }}\n',
  ),
  ...template(
    'parameters and loops',
    `User-agent: *
{{ range $i, $path := .Site.Params.hidden }}Disallow: {{ $path }}
{{ end }}{{ range site.Params.empty }}Disallow: /never
{{ else }}Allow: /
{{ end }}{{ with .Site.Params.SEO.delay }}Crawl-delay: {{ . }}{{ end }}
{{ with .Site.Params.absent }}Disallow: /{{ else }}# {{ .Site.Params.absent | default "none" | upper }}{{ end }}
{{- $bots := slice "GPTBot" "CCBot" "Bytespider" }}{{ $rule := "Allow" }}
{{- if and site.Params.noai (not site.Params.empty) }}{{ $rule = "Disallow" }}{{ end }}
{{ range $bots }}{{ if eq . "CCBot" }}{{ continue }}{{ end }}
User-agent: {{ . }}
{{- end }}
{{ $rule }}: /
# {{ delimit $bots ", " }} {{ cond (in $bots "CCBot") "yes" "no" }} {{ if gt (len $bots) 2 }}many{{ end }} a&b
`,
  ),
  ...template(
    'a base URL without a slash',
    'User-agent: *\nSitemap: {{ .Site.BaseURL }}/a.xml\nSitemap: {{ absURL "b.xml" }}\n',
    {
      files: { 'hugo.toml': CONFIG.replace('dev/', 'dev') },
      hasHoles: true,
    },
  ),
  ...template('a data file', '{{ range site.Data.bots }}User-agent: {{ .name }}\n{{ end }}Disallow: /\n', {
    files: { 'data/bots.yaml': '- name: GPTBot\n- name: CCBot\n' },
  }),
  ...template('a config for production', 'User-agent: *\nDisallow: {{ site.Params.one }}{{ site.Params.two }}\n', {
    files: {
      'config/_default/params.toml': 'one = "/a"\ntwo = "/b"\n',
      'config/production/params.toml': 'two = "/c"\n',
    },
  }),
  ...template('the pages', 'User-agent: *\n{{ range .Pages }}Disallow: {{ .RelPermalink }}\n{{ end }}Allow: /x\n', {
    files: { 'content/a.md': '---\ntitle: A\n---\n' },
    hasHoles: true,
  }),
];
