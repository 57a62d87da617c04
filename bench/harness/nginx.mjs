// Serves a site for one run, and reads from nginx's own log what was fetched.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, whileServing } from './programs.mjs';

/** Debian's libnginx-mod-http-echo, which can delay an answer. */
export const ECHO_MODULE = '/usr/lib/nginx/modules/ngx_http_echo_module.so';

const address = (host) => `127.0.${Math.floor(host / 250)}.${(host % 250) + 1}`;

function certificate(dir) {
  const [cert, key] = [join(dir, 'cert.pem'), join(dir, 'key.pem')];
  const how = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=bench -addext subjectAltName=IP:127.0.0.1'.split(' ');
  if (!existsSync(cert)) execFileSync('openssl', [...how, '-out', cert, '-keyout', key], { stdio: 'ignore' });
  return `ssl_certificate "${cert}"; ssl_certificate_key "${key}";`;
}

/** Crawlers differ in which other files they ask for, so all but HTML gets an empty 404. */
const HTML_ONLY = `
  location = /robots.txt { return 200 "User-agent: *\\nDisallow: /private/\\n"; }
  location ~ \\.html$ { try_files $uri @missing; }
  location / { try_files /- @missing; }
  location @missing { return 404 " "; }`;

function config({ root, locations = HTML_ONLY, tls, gzip, latencyMs }, listen, dir) {
  const served = `root "${root ?? dir}"; ${gzip ? 'gzip_static on;' : ''} ${tls ? certificate(dir) : ''}`;
  const delayed = `location / { echo_sleep ${latencyMs / 1000}; echo_exec @late; }
    location @late { if ($uri = /robots.txt) { return 200 "User-agent: *\\nDisallow: /private/\\n"; } }`;
  return `
    ${latencyMs ? `load_module ${ECHO_MODULE};` : ''}
    daemon off; master_process off; pid nginx.pid; error_log stderr crit;
    events { worker_connections ${listen.length * 2 + 4096}; }
    http {
      types { text/html html; application/json json; application/xml xml; text/plain txt; }
      default_type text/html; sendfile on; tcp_nopush on; keepalive_requests 100000000;
      ${['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path .;`).join(' ')}
      log_format work '$status $server_addr$request_uri $body_bytes_sent $connection';
      access_log access.log work;
      server {
        ${listen.map((where) => `listen ${where} ${tls ? 'ssl' : ''};`).join('\n')}
        ${served} ${latencyMs ? delayed : locations}
      }
    }`;
}

/** `digest` stands for the set of pages and the bytes sent for each. */
function readLog(path) {
  const requests = readFileSync(path, 'latin1').split('\n').slice(0, -1);
  const fields = requests.map((line) => line.split(' '));
  const fetched = fields.filter(([status, url]) => status === '200' && !url.endsWith('/robots.txt'));
  const pages = new Map(fetched.map(([, url, bytes]) => [url, bytes]));
  return {
    pages: pages.size,
    repeats: fetched.length - pages.size,
    otherRequests: requests.length - fetched.length,
    connections: new Set(fields.map((each) => each[3])).size,
    megabytes: fetched.reduce((sum, [, , bytes]) => sum + bytes / 1e6, 0),
    digest: createHash('sha1')
      .update([...pages].sort().join('\n'))
      .digest('hex')
      .slice(0, 12),
  };
}

/** Gives `job` the origins of the site's hosts, and adds `work` to what it returns. */
export async function serve(site, dir, job) {
  const port = await freePort();
  const listen = Array.from({ length: site.hosts ?? 1 }, (_, host) => `${address(host)}:${port}`);
  const log = join(dir, 'access.log');
  writeFileSync(log, '');
  writeFileSync(join(dir, 'nginx.conf'), config(site, listen, dir));
  const origins = listen.map((where) => `${site.tls ? 'https' : 'http'}://${where}`);
  const command = ['nginx', '-p', dir, '-c', 'nginx.conf', '-e', 'stderr'];
  const result = await whileServing(command, port, () => job(origins));
  return { ...result, work: readLog(log) };
}
