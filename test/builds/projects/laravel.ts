import { projectsOn, rules } from '../parts.ts';
import { laravel } from '../stacks.ts';

// Debian has the framework without the starter project, so this is the least that routes a request as that does.
const project = projectsOn(laravel, {
  artisan: '',
  'server.php':
    "<?php\nif (is_file(__DIR__ . '/public' . $_SERVER['REQUEST_URI'])) return false;\nrequire 'public/index.php';\n",
  'public/index.php': String.raw`<?php
require 'Illuminate/autoload.php';
$app = new Illuminate\Foundation\Application(dirname(__DIR__));
Illuminate\Support\Facades\Facade::setFacadeApplication($app);
require dirname(__DIR__) . '/routes/web.php';
$app['router']->dispatch($app['request'] = Illuminate\Http\Request::capture())->send();
`,
  'routes/web.php': String.raw`<?php
use Illuminate\Support\Facades\Route;
Route::get('/robots.txt', fn () => new Illuminate\Http\Response('User-agent: *', 200, ['Content-Type' => 'text/plain']));
`,
});

export const projects = [
  project('a plain file beside a route', 'yes', 'public/robots.txt', { 'public/robots.txt': rules('plain') }),
  project('a route', 'yes', 'routes/web.php', {}, { hasHoles: true }),
];
