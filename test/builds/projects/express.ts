import { projectsOn, rules } from '../parts.ts';
import { express } from '../stacks.ts';

const project = projectsOn(express, { 'public/robots.txt': rules('plain') });
const server = (...lines) => ({
  'server.js': `const express = require('express')\nconst path = require('path')\nconst app = express()\n${lines.join('\n')}\napp.listen(process.env.PORT, '127.0.0.1')\n`,
});
const FILES = "app.use(express.static(path.join(__dirname, 'public')))";
const ROUTE = "app.get('/robots.txt', (req, res) => res.type('text').send('User-agent: *'))";

export const projects = [
  project('files before a route', 'yes', 'public/robots.txt', server(FILES, ROUTE)),
  project('a route before files', 'yes', 'server.js', server(ROUTE, FILES), { hasHoles: true }),
  project(
    'a route that sends the file',
    'yes',
    'public/robots.txt',
    server("app.get('/robots.txt', (req, res) => res.sendFile(path.join(__dirname, 'public/robots.txt')))"),
  ),
  project('files below a path', 'unknown', 'public/robots.txt', server("app.use('/static', express.static('public'))")),
];
