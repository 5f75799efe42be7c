import { chmodSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { folderWith } from '../support/cli.ts';
import { freePort } from '../support/ports.ts';
import { serveUntilEnd } from './process.ts';

const APACHE_MODULES = ['mpm_prefork', 'authz_core', 'dir', 'rewrite', 'alias'];

/** Apache on loopback. It serves `files`, and obeys the `.htaccess` files among them. */
export async function startApache({ files = {}, config = '', allowOverride = 'All' } = {}) {
  const [port, root, home] = [await freePort(), folderWith(files), folderWith()];
  // Started as root, Apache serves as another user.
  chmodSync(root, 0o755);
  const modules = APACHE_MODULES.map((name) => `LoadModule ${name}_module /usr/lib/apache2/modules/mod_${name}.so`);
  writeFileSync(
    join(home, 'httpd.conf'),
    `${modules.join('\n')}
    ServerName localhost
    Listen 127.0.0.1:${port}
    PidFile ${home}/pid
    ErrorLog ${home}/error.log
    User nobody
    Group nogroup
    DocumentRoot ${root}
    <Directory ${root}>
      AllowOverride ${allowOverride}
      Require all granted
    </Directory>
    ${config.replaceAll('HOME', home)}\n`,
  );
  // On its way out, Apache signals its whole process group.
  await serveUntilEnd('/usr/sbin/apache2', ['-X', '-d', home, '-f', 'httpd.conf'], port, { detached: true });
  return { port, home };
}

/** Caddy on loopback, with `site` as its site block. */
export async function startCaddy({ files = {}, site }) {
  const [port, home] = [await freePort(), folderWith(files)];
  writeFileSync(
    join(home, 'Caddyfile'),
    `{\nadmin off\nauto_https off\n}\nhttp://:${port} {\nbind 127.0.0.1\n${site}\n}\n`,
  );
  const env = { ...process.env, XDG_CONFIG_HOME: home, XDG_DATA_HOME: home };
  await serveUntilEnd('caddy', ['run', '--config', 'Caddyfile'], port, { cwd: home, env, stdio: 'ignore' });
  return { port, home };
}

/** HAProxy on loopback, with these lines in its frontend. `log` gives what it has logged so far. */
export async function startHaproxy(frontend) {
  const [port, home] = [await freePort(), folderWith()];
  // HAProxy drops a log line when two threads write to the output at once, so it gets one thread.
  writeFileSync(
    join(home, 'haproxy.cfg'),
    `global\nnbthread 1\nmaxconn 50\nfrontend web\nmode http\ntimeout client 5s\nlog stdout local0\noption dontlognull\nbind 127.0.0.1:${port}\n${frontend}\n`,
  );
  const child = await serveUntilEnd('/usr/sbin/haproxy', ['-db', '-f', 'haproxy.cfg'], port, {
    cwd: home,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  let text = '';
  child.stdout.on('data', (chunk) => (text += chunk));
  return { port, log: () => text };
}

export function statusOf(port, path, userAgent, headers = {}) {
  return new Promise((resolve, reject) => {
    const options = { host: '127.0.0.1', port, path, agent: false, headers: { 'User-Agent': userAgent, ...headers } };
    request(options, (response) => response.resume().on('end', () => resolve(response.statusCode)))
      .on('error', reject)
      .end();
  });
}
