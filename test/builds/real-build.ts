// Builds or serves a small project with the real framework, and asks it what a crawler would ask.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { globSync } from 'tinyglobby';
import { freePort } from '../support/ports.ts';

const QUIET = {
  CI: '1',
  NEXT_TELEMETRY_DISABLED: '1',
  ASTRO_TELEMETRY_DISABLED: '1',
  NUXT_TELEMETRY_DISABLED: '1',
  GATSBY_TELEMETRY_DISABLED: '1',
  NG_CLI_ANALYTICS: 'false',
  NO_UPDATE_NOTIFIER: '1',
};

export function hashOf(data) {
  return createHash('sha256').update(JSON.stringify(data)).digest('hex').slice(0, 12);
}

/** The project's files, with a package.json that names the versions which the real build uses. */
export function filesOf({ packages, manifest, files }) {
  const text = `${JSON.stringify({ private: true, dependencies: packages, ...manifest }, null, 2)}\n`;
  return packages ? { 'package.json': text, ...files } : files;
}

/** Projects with the same packages are made inside one folder that has them installed. */
function homeFor(packages = {}) {
  const home = join(tmpdir(), 'robotsmith-builds', hashOf(packages));
  if (existsSync(join(home, '.installed'))) return home;
  mkdirSync(home, { recursive: true });
  writeFileSync(join(home, 'package.json'), JSON.stringify({ private: true, dependencies: packages }));
  execFileSync('npm', ['install', '--ignore-scripts', '--legacy-peer-deps', '--no-audit', '--no-fund'], {
    cwd: home,
    stdio: 'pipe',
  });
  writeFileSync(join(home, '.installed'), '');
  return home;
}

/** The robots tags and headers of a real response, as they are. */
function saidIn(html, header) {
  return { tags: html.match(/<meta[^>]*name="?(?:robots|googlebot)[^>]*>/g) ?? [], header: header ?? undefined };
}

/** A static host serves the build's folder below the base path that the project was built for. */
function fromFolder(folder, base = '', indexing) {
  const robots = join(folder, 'robots.txt');
  const pages = globSync('**/*.html', { cwd: folder }).map((path) => `${base}/${path}`.replace(/index\.html$/, ''));
  const isServed = base === '' && statSync(robots, { throwIfNoEntry: false })?.isFile();
  return {
    robots: isServed ? { status: 200, text: readFileSync(robots, 'utf8') } : { status: 404 },
    pages: pages.sort(),
    said:
      indexing &&
      Object.fromEntries(
        Object.keys(indexing).map((path) => [
          path,
          saidIn(
            readFileSync(join(folder, path.replace(/\/$/, '/index.html').replace(/\/\w+$/, '$&/index.html')), 'utf8'),
          ),
        ]),
      ),
  };
}

async function answerAt(origin, path) {
  const response = await fetch(origin + path, { redirect: 'manual' });
  const { status, headers } = response;
  const text = (await response.text()).replaceAll(origin, '');
  const isHtml = /html/.test(headers.get('content-type') ?? '');
  const location = headers.get('location')?.replace(/^http:\/\/(?:localhost|127\.0\.0\.1):\d+/, '');
  return { status, location, isHtml: isHtml || undefined, text: status === 200 && !isHtml ? text : undefined };
}

async function fromServer(command, options, paths = [], indexing) {
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const env = { ...options.env, PORT: String(port), HOST: '127.0.0.1' };
  const server = spawn(command, { ...options, env, detached: true, stdio: 'ignore' });
  const ended = once(server, 'close');
  try {
    let robots;
    for (let tries = 0; !robots; tries++) {
      if (server.exitCode !== null || tries === 600) throw new Error(`"${command}" does not answer.`);
      robots = await answerAt(origin, '/robots.txt').catch(() => pause(100));
    }
    // A crawler follows a redirect of robots.txt.
    if (robots.location?.startsWith('/'))
      robots = { ...(await answerAt(origin, robots.location)), via: robots.location };
    const pages = [];
    for (const path of paths) if ((await answerAt(origin, path)).status === 200) pages.push(path);
    const said = indexing && {};
    for (const path of Object.keys(indexing ?? {})) {
      const response = await fetch(origin + path);
      said[path] = saidIn(await response.text(), response.headers.get('x-robots-tag'));
    }
    return { robots, pages: pages.sort(), said };
  } finally {
    // The minus sign ends the shell together with the server that it started.
    if (server.exitCode === null) process.kill(-server.pid);
    await ended;
  }
}

/** Gives `{ robots, pages }`, or `{ fails: true }`. `onLog` gets the output of a build that fails. */
export async function realOutcome(project, onLog = () => {}) {
  const home = homeFor(project.packages);
  const cwd = mkdtempSync(join(home, 'site-'));
  for (const [path, text] of Object.entries(filesOf(project))) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  // The test runner's own variables, such as NODE_ENV, would change what a framework builds.
  const own = { HOME: process.env.HOME, LANG: 'C.UTF-8', PATH: `${home}/node_modules/.bin:${process.env.PATH}` };
  const options = { cwd, shell: true, env: { ...own, ...QUIET, ...project.env } };
  try {
    const built = project.build && spawnSync(project.build, { ...options, encoding: 'utf8' });
    if (built && built.status !== 0) {
      onLog(built.stdout + built.stderr);
      return { fails: true };
    }
    const outcome = project.serve
      ? await fromServer(project.serve, options, project.paths, project.indexing)
      : fromFolder(join(cwd, project.output), project.base, project.indexing);
    return JSON.parse(JSON.stringify(outcome));
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
