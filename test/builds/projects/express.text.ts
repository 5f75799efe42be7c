import { templatesOn } from '../parts.ts';
import { express } from '../stacks.ts';

const SERVER = `const app = require('express')()
app.get('/robots.txt', (req, res) => res.type('text').render('robots.ejs'))
app.listen(process.env.PORT, '127.0.0.1')
`;
const stack = { ...express, packages: { ...express.packages, ejs: '3.1.10' } };

export const projects = templatesOn(stack, 'views/robots.ejs', { 'server.js': SERVER })(
  'EJS',
  `<%# A comment. -%>
<%
  // The paths to hide.
  const paths = ['/a/', '/b&c'];
  let rule = 'Allow';
-%>
User-agent: *
  <%_ if (process.env.SITE_ENV === 'production') { _%>
<% paths.forEach((path) => { %>Disallow: <%- path %>
<% }) %><% for (const path of paths) { %># <%= path %>
<% } %>
<% } else if (!process.env.OPEN) { rule = 'Disallow' %>
<% } %><%= rule %>: /
Sitemap: <%- \`https://\${process.env.HOST_NAME ?? 'ferns.dev'}/sitemap.xml\` %>
`,
  { envs: [{ SITE_ENV: 'production' }, { SITE_ENV: 'staging' }] },
);
