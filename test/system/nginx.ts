import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '../support/cli.ts';
import { freePort } from '../support/ports.ts';
import { serveUntilEnd } from './process.ts';

const NGINX = existsSync('/usr/sbin/nginx') ? '/usr/sbin/nginx' : 'nginx';

/**
 * A real nginx on loopback, for the length of a test. It serves `files` (by path, or a function of the origin that
 * gives them). `server` and `http` are added to those blocks; `logFormat` names the format of `accessLog`.
 */
export async function startNginx({ files = {}, server = '', http = '', logFormat = 'combined' } = {}) {
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const root = folderWith(typeof files === 'function' ? files(origin) : files);
  const home = folderWith();
  const accessLog = join(home, 'access.log');
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${use}_temp_path ${home};`);
  writeFileSync(
    join(home, 'nginx.conf'),
    `daemon off; master_process off; pid ${home}/nginx.pid; events {}
    http {
      types { text/html html; text/plain txt; text/css css; text/javascript js; text/xml xml; image/png png;
        application/pdf pdf; application/gzip gz; }
      ${temporary.join(' ')}
      ${http}
      access_log ${accessLog} ${logFormat};
      server { listen 127.0.0.1:${port}; root ${root}; ${server} }
    }`,
  );
  await serveUntilEnd(NGINX, ['-p', home, '-c', 'nginx.conf', '-e', 'error.log'], port);
  return { origin, port, root, accessLog, logLines: () => readFileSync(accessLog, 'utf8').split('\n').filter(Boolean) };
}
