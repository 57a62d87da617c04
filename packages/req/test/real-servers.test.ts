import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient, withProxy } from '@spinneret/req';
import { describe, expect, test } from 'vitest';
import { needs } from '../../../test/support/needs.ts';
import { createTempDirectory, serve } from '../../../test/support/serve.ts';
import { certificate, failure, listen, runServer, serveProxy, serveResets, serveTls } from './support/network.ts';

const hasOpenssl = needs('openssl', 'proxy rotation tests');
const tinyproxy = needs('tinyproxy', 'tinyproxy tests');
const microsocks = needs('microsocks', 'microsocks tests');
const nginx = needs('nginx', 'nginx keep-alive test');

async function startTinyproxy() {
  const config = join(createTempDirectory(), 'tinyproxy.conf');
  const port = await runServer(tinyproxy, (free) => {
    writeFileSync(config, `Port ${free}\nListen 127.0.0.1\nTimeout 30\nLogLevel Critical\n`);
    return ['-d', '-c', config];
  });
  return `http://127.0.0.1:${port}`;
}

async function startMicrosocks() {
  return `socks5://127.0.0.1:${await runServer(microsocks, (free) => ['-i', '127.0.0.1', '-p', String(free)])}`;
}

/** Calls `send` with each index below 1,000, and expects each response's body to be its own index. */
async function expectThousandResponses(concurrency, send) {
  const indexes = Array(1000).keys();
  const bodies = [];
  const sendAll = async () => {
    for (const index of indexes) bodies[index] = (await send(index)).text();
  };
  await Promise.all(Array.from({ length: concurrency }, sendAll));
  expect(bodies).toEqual(Array.from({ length: 1000 }, (_, index) => String(index)));
}

for (const [name, program, startProxy] of [
  ['tinyproxy', tinyproxy, startTinyproxy],
  ['microsocks', microsocks, startMicrosocks],
]) {
  describe.runIf(program)(name, () => {
    test('1,000 GETs and POSTs succeed without withRetry, and each arrives once', async () => {
      const site = await serve((hit) => hit.url.slice(1));
      const client = createClient({ baseUrl: site.url }).use(withProxy(await startProxy()));
      await expectThousandResponses(4, (index) => client.request(index % 3 ? 'GET' : 'POST', `/${index}`).do());
      expect(site.hits).toHaveLength(1000);
    }, 60_000);

    test.runIf(hasOpenssl)('a dead origin moves no session, and leaves each proxy in rotation', async () => {
      const keys = certificate();
      const site = await serveTls(keys);
      const stopped = createServer();
      const { port } = await listen(stopped);
      const proxies = [await startProxy(), await startProxy(), await startProxy()];
      stopped.close();
      const client = createClient({ tls: { ca: keys.cert } }).use(withProxy(proxies));
      const listProxies = (sessions) =>
        Promise.all(sessions.map(async (session) => (await client.send(client.get(site.url), { session })).proxy));
      expect(await listProxies(['a', 'b', 'c'])).toEqual(proxies);
      for (const session of ['a', 'b', undefined]) {
        const { code, message } = await failure(client.send(client.get(`https://127.0.0.1:${port}`), { session }));
        expect([code, message]).toEqual(['NETWORK', expect.stringContaining(`did not connect to 127.0.0.1:${port}`)]);
      }
      expect(await listProxies(['a', 'b', 'c'])).toEqual(proxies);
      expect(new Set(await listProxies([undefined, undefined, undefined]))).toEqual(new Set(proxies));
    });
  });
}

test.runIf(hasOpenssl).each([
  [502, 2],
  [407, 1],
])(
  'a proxy that responds to CONNECT with %i while another connects is asked %i times for two hosts',
  async (status, count) => {
    const keys = certificate();
    const broken = await listen(
      createServer().on('connect', (_, socket) => socket.end(`HTTP/1.1 ${status} No\r\n\r\n`)),
    );
    const working = await serveProxy();
    const client = createClient({ tls: { ca: keys.cert } }).use(withProxy([broken.url, working.url]));
    for (const { url } of [await serveTls(keys), await serveTls(keys)]) {
      for (const _ of [1, 2, 3]) expect((await client.post(url).do()).proxy).toBe(working.url);
    }
    expect(broken.connections).toBe(count);
  },
);

test('an origin that resets the TLS handshake is not the failure of its proxy', async () => {
  const [origin, site, first, second] = [
    await serveResets(),
    await serve(() => 'ok'),
    await serveProxy(),
    await serveProxy(),
  ];
  const client = createClient().use(withProxy([first.url, second.url]));
  const send = (url) => client.send(client.get(url), { session: 'a' });
  expect((await failure(send(`https://127.0.0.1:${origin.port}`))).code).toBe('NETWORK');
  expect((await send(site.url)).proxy).toBe(first.url);
});

test.runIf(nginx)(
  '1,000 requests succeed while nginx closes connections after a second',
  async () => {
    const directory = createTempDirectory();
    const port = await runServer(nginx, (free) => {
      const paths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
        (name) => `${name}_temp_path ${directory};`,
      );
      const server = `server { listen 127.0.0.1:${free}; return 200 $args; }`;
      const http = `http { access_log off; keepalive_timeout 1s; ${paths.join(' ')} ${server} }`;
      writeFileSync(join(directory, 'nginx.conf'), `daemon off; master_process off; pid pid; events {} ${http}`);
      return ['-p', directory, '-c', 'nginx.conf', '-e', 'stderr'];
    });
    // Each client has its own connection, which is idle for about as long as nginx allows.
    const clients = Array.from({ length: 250 }, () => createClient({ baseUrl: `http://127.0.0.1:${port}` }));
    await Promise.all(
      clients.map(async (each, clientIndex) => {
        for (const round of [0, 1, 2, 3]) {
          if (round) await sleep(990 + (clientIndex % 20));
          expect((await each.get(`/?${clientIndex}-${round}`).do()).text()).toBe(`${clientIndex}-${round}`);
        }
      }),
    );
  },
  60_000,
);
