import { projectsOn, rules } from '../parts.ts';
import { flask } from '../stacks.ts';

const project = projectsOn(flask, { 'static/robots.txt': rules('static') });
const app = (options, code = '') => ({
  'app.py': `from flask import Flask, request, send_from_directory\n\napp = Flask(__name__${options})\n${code}`,
});

export const projects = [
  project(
    'a route that sends the file',
    'yes',
    'static/robots.txt',
    app(
      '',
      '\n@app.route("/robots.txt")\n@app.route("/sitemap.xml")\ndef at_root():\n    return send_from_directory(app.static_folder, request.path[1:])\n',
    ),
  ),
  project('static files at the root', 'yes', 'static/robots.txt', app(", static_url_path=''")),
  project(
    'a route with a text of its own',
    'yes',
    'app.py',
    app('', '\n@app.get("/robots.txt")\ndef robots():\n    return "User-agent: *", {"Content-Type": "text/plain"}\n'),
    { hasHoles: true },
  ),
  project('a static file', 'unknown', 'static/robots.txt', app('')),
];
