import { projectsOn, rules } from '../parts.ts';
import { django } from '../stacks.ts';

const settings = (more = '') => ({
  'config/settings.py': `from pathlib import Path
BASE_DIR = Path(__file__).resolve().parent.parent
SECRET_KEY = "test"
ALLOWED_HOSTS = ["127.0.0.1"]
ROOT_URLCONF = "config.urls"
TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "DIRS": [BASE_DIR / "templates"]}]
${more}
`,
});
const SHARED = {
  'manage.py':
    'import os\nfrom django.core.management import execute_from_command_line\nos.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"\nexecute_from_command_line()\n',
  'templates/robots.txt': rules('template'),
  ...settings(),
};
const project = projectsOn(django, SHARED);
const urls = (path, entry) => ({
  [path]: `from django.urls import include, path\nfrom django.views.generic import TemplateView\nurlpatterns = [\n    ${entry}\n]\n`,
});
const ROUTE = 'path("robots.txt", TemplateView.as_view(template_name="robots.txt", content_type="text/plain")),';
export const ROUTED = { ...SHARED, ...urls('config/urls.py', ROUTE) };
const included = (prefix) => ({
  ...urls('config/urls.py', `path("${prefix}", include("pages.urls")),`),
  ...urls('pages/urls.py', ROUTE),
});
const WHITENOISE =
  'MIDDLEWARE = ["whitenoise.middleware.WhiteNoiseMiddleware"]\nSTATIC_URL = "/static/"\nWHITENOISE_ROOT = BASE_DIR / "public"';

export const projects = [
  project('a template with a route', 'yes', 'templates/robots.txt', urls('config/urls.py', ROUTE)),
  project('a template with no route', 'no', 'templates/robots.txt', urls('config/urls.py', `# ${ROUTE}`)),
  project('an included route', 'yes', 'templates/robots.txt', included('')),
  project('a route below a prefix', 'no', 'templates/robots.txt', included('pages/')),
  project('WhiteNoise beside a route', 'yes', 'public/robots.txt', {
    ...urls('config/urls.py', ROUTE),
    ...settings(WHITENOISE),
    'public/robots.txt': rules('public'),
  }),
];
