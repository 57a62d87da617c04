import { randomBytes } from 'node:crypto';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { setImmediate } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { createClient } from '@spinneret/req';
import { describe, expect, test } from 'vitest';
import { needs } from '../../../test/support/needs.ts';
import { certificate, listen, serveProxy } from './support/network.ts';

const BODY = randomBytes(2_000_000);
const GZIP = gzipSync(BODY, { level: 1 });

function respond({ url }, res) {
  const body = url === '/gzip' ? GZIP : BODY;
  if (url === '/gzip') res.setHeader('content-encoding', 'gzip');
  if (url === '/sized') res.setHeader('content-length', body.length);
  if (url === '/close') res.setHeader('connection', 'close').removeHeader('transfer-encoding');
  for (let offset = 0; offset < body.length; offset += 7001) res.write(body.subarray(offset, offset + 7001));
  res.end();
}

describe.runIf(needs('openssl', 'backpressure tests'))('a slow reader gets every byte in order', () => {
  test.each(['http', 'https', 'https through an https proxy'])('over %s', async (route) => {
    const keys = certificate();
    const site = await listen(route === 'http' ? createServer(respond) : createSecureServer(keys, respond));
    const proxy = route.endsWith('proxy') && (await serveProxy({ tls: keys })).url;
    const client = createClient({ baseUrl: `${route.split(' ')[0]}://127.0.0.1:${site.port}`, tls: { ca: keys.cert } });
    for (const path of ['/chunked', '/sized', '/gzip', '/close']) {
      const chunks = [];
      for await (const chunk of (await client.get(path).setProxy(proxy).stream()).stream) {
        chunks.push(chunk);
        for (const _ of [1, 2, 3]) await setImmediate();
      }
      expect([path, Buffer.concat(chunks).equals(BODY)]).toEqual([path, true]);
      expect([path, (await client.get(path).setProxy(proxy).do()).body.equals(BODY)]).toEqual([path, true]);
    }
    expect(site.connections).toBe(2);
  });
});
