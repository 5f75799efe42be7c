import { projectsOn, rules } from '../parts.ts';
import { rails } from '../stacks.ts';

export const SHARED = {
  Gemfile: 'gem "rails"\n',
  'config.ru': `require "logger"
require "rails"
require "action_controller/railtie"
class Site < Rails::Application
  config.root = __dir__
  config.eager_load = false
  config.secret_key_base = "test"
end
Site.initialize!
run Site
`,
  'config/routes.rb':
    'Rails.application.routes.draw do\n  get "/robots.txt", to: "robots#show", defaults: { format: :text }\nend\n',
  'app/controllers/robots_controller.rb': 'class RobotsController < ActionController::Base\n  def show; end\nend\n',
  'app/views/robots/show.text.erb': rules('route'),
};
const project = projectsOn(rails, SHARED);

export const projects = [
  project('a plain file beside a route', 'yes', 'public/robots.txt', { 'public/robots.txt': rules('plain') }),
  project('a route', 'yes', 'app/views/robots/show.text.erb', {}),
];
