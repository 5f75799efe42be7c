import { templatesOn } from '../parts.ts';
import { rails } from '../stacks.ts';
import { SHARED } from './rails.ts';

export const projects = templatesOn(rails, 'app/views/robots/show.text.erb', SHARED)(
  'ERB',
  `<%# A comment. %>
User-agent: *
  <% if Rails.env.production? && ENV["CLOSED"] != "1" %>
<% %w[/a/ /b&c].each do |path| -%>
Disallow: <%= path %>
<% end %>
<%- elsif Rails.env == "test" -%>
Allow: /test
<% else %>Disallow: /<% end %>
<% host = ENV.fetch("HOST_NAME", "ferns.dev") %>
<% unless ENV["CLOSED"] %># <%= Rails.env.development? ? 'dev' : 'other' -%>
 build<% end %>
Sitemap: <%= "https://#{host}/sitemap.xml" %>
`,
  { envs: [{ RAILS_ENV: 'production' }, { RAILS_ENV: 'production', CLOSED: '1' }, { RAILS_ENV: 'test' }] },
);
