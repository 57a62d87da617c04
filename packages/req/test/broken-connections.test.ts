import { existsSync } from 'node:fs';
import { constants, createSecureServer } from 'node:http2';
import { createServer as createTcpServer } from 'node:net';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { TLSSocket } from 'node:tls';
import { createClient, req } from '@spinneret/req';
import { describe, expect, test } from 'vitest';
import { needs } from '../../../test/support/needs.ts';
import { createTempDirectory } from '../../../test/support/serve.ts';
import { certificate, failure, listen, serveSockets } from './support/network.ts';

const OK = 'HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok';
const UNSIZED = 'HTTP/1.1 200 OK\r\n\r\npartial';
const hasOpenssl = needs('openssl', 'TLS reset tests');

/** Responds to the first request on each socket, and calls `close` for the second. */
const serveOnce = (close) => serveSockets((socket, index) => (index ? close(socket) : socket.write(OK)));

describe('a reused connection that closes as a request arrives', () => {
  test.each([
    ['FIN', (socket) => socket.end()],
    ['RST', (socket) => socket.resetAndDestroy()],
    ['408', (socket) => socket.end('HTTP/1.1 408 Request Timeout\r\nConnection: close\r\nContent-Length: 0\r\n\r\n')],
  ])('by %s: an idempotent request is resent', async (_, close) => {
    const site = await serveOnce(close);
    const client = createClient({ baseUrl: site.url });
    const requests = [client.get('/'), client.delete('/'), client.put('/').setBody(new Blob(['a'])), client.get('/')];
    for (const request of requests) expect((await request.do()).text()).toBe('ok');
    expect(await text((await client.get('/').stream()).stream)).toBe('ok');
    expect([site.connections, site.requestLines.length]).toEqual([5, 9]);
  });

  test('is replaced by a new connection, not by another idle one', async () => {
    const site = await serveOnce((socket) => socket.end());
    const request = createClient().get(site.url);
    await Promise.all([request.do(), request.do(), request.do()]);
    expect((await request.do()).text()).toBe('ok');
    expect([site.connections, site.requestLines.length]).toEqual([4, 5]);
  });

  test.each([
    ['POST', 'a'],
    ['PATCH', 'a'],
    ['PUT', Readable.from(['a stream'])],
  ])('fails a %s that cannot be sent twice', async (method, body) => {
    const site = await serveOnce((socket) => socket.end());
    const client = createClient({ baseUrl: site.url });
    await client.get('/').do();
    expect((await failure(client.request(method, '/').setBody(body).do())).code).toBe('NETWORK');
    expect(site.requestLines).toEqual(['GET /', `${method} /`]);
  });

  test('fails if part of a response has arrived', async () => {
    const site = await serveOnce((socket) => socket.end('HTTP/1.1 2'));
    const request = createClient().get(site.url);
    await request.do();
    expect([(await failure(request.do())).code, site.requestLines.length]).toEqual(['NETWORK', 2]);
  });

  test('is resent only once, and a request on a new connection is not resent', async () => {
    const site = await serveSockets((socket) => (site.requestLines.length === 1 ? socket.write(OK) : socket.end()));
    const request = createClient().get(site.url);
    await request.do();
    expect([(await failure(request.do())).code, site.requestLines.length]).toEqual(['NETWORK', 3]);
    expect([(await failure(request.do())).code, site.requestLines.length]).toEqual(['NETWORK', 4]);
  });
});

async function expectTruncation(request) {
  const path = join(createTempDirectory(), 'file');
  const attempts = [
    () => request.do(),
    async () => text((await request.stream()).stream),
    () => request.download(path),
  ];
  for (const attempt of attempts) expect((await failure(attempt())).code).toBe('NETWORK');
  expect(existsSync(path)).toBe(false);
}

describe('a body without a length', () => {
  const TIMINGS = [
    ['together with the data', (reset) => reset()],
    ['later', (reset) => setTimeout(reset, 30)],
  ];

  test.each(TIMINGS)('fails if a reset arrives %s', async (_, schedule) => {
    const site = await serveSockets((socket) => socket.write(UNSIZED, () => schedule(() => socket.resetAndDestroy())));
    await expectTruncation(req.get(site.url));
  });

  test.runIf(hasOpenssl).each(TIMINGS)('over TLS fails if a reset arrives %s', async (_, schedule) => {
    const keys = certificate();
    const site = await listen(
      createTcpServer((socket) => {
        const secured = new TLSSocket(socket, { isServer: true, ...keys }).on('error', () => {});
        secured.once('data', (head) => {
          if (head.includes('/complete')) secured.end(UNSIZED);
          else secured.write(UNSIZED, () => schedule(() => socket.resetAndDestroy()));
        });
      }),
    );
    const client = createClient({ baseUrl: `https://127.0.0.1:${site.port}`, tls: { ca: keys.cert } });
    await expectTruncation(client.get('/'));
    expect((await client.get('/complete').do()).text()).toBe('partial');
  });

  test('is complete at an orderly close, also for a slow reader', async () => {
    const site = await serveSockets((socket) => socket.end(`HTTP/1.1 200 OK\r\n\r\n${'x'.repeat(1e6)}`));
    let size = 0;
    for await (const chunk of (await req.get(site.url).stream()).stream) {
      size += chunk.length;
      await new Promise((resolve) => setTimeout(resolve, 1));
    }
    expect(size).toBe(1e6);
  });

  test('whereas a complete body with a length is unaffected by a reset', async () => {
    const site = await serveSockets((socket) => socket.write(OK, () => socket.resetAndDestroy()));
    expect((await req.get(site.url).do()).text()).toBe('ok');
  });
});

describe.runIf(hasOpenssl)('HTTP/2', () => {
  test.each([
    ['a reset', (stream) => stream.close(constants.NGHTTP2_HTTP_1_1_REQUIRED)],
    ['a GOAWAY', (stream) => stream.session.goaway(constants.NGHTTP2_HTTP_1_1_REQUIRED, 1)],
  ])('after %s with HTTP_1_1_REQUIRED, the origin’s requests use HTTP/1.1', async (_name, refuse) => {
    const keys = certificate();
    let refusalCount = 0;
    const server = createSecureServer({ ...keys, allowHTTP1: true }, (request, response) => {
      if (request.httpVersion === '1.1') return void request.pipe(response);
      refusalCount++;
      refuse(request.stream.on('error', () => {}));
    });
    const { port } = await listen(server);
    const client = createClient({ baseUrl: `https://127.0.0.1:${port}`, tls: { ca: keys.cert }, http2: true });
    for (const body of ['first', 'second']) expect((await client.post('/').setBody(body).do()).text()).toBe(body);
    expect(refusalCount).toBe(1);
  });

  async function serveHttp2(onStream) {
    const keys = certificate();
    const server = createSecureServer(keys).on('stream', (stream, headers) => {
      stream.on('error', () => {});
      onStream(stream, headers[':path']);
    });
    const site = await listen(server);
    return {
      site,
      client: createClient({ baseUrl: `https://127.0.0.1:${site.port}`, tls: { ca: keys.cert }, http2: true }),
    };
  }

  test.each([
    ['NO_ERROR', (stream) => stream.close(constants.NGHTTP2_NO_ERROR)],
    ['CANCEL', (stream) => stream.close(constants.NGHTTP2_CANCEL)],
    ['INTERNAL_ERROR', (stream) => stream.destroy(new Error('failed'))],
    ['the end of its session', (stream) => stream.session.destroy()],
  ])('a stream that is reset by %s fails', async (_, reset) => {
    const { client } = await serveHttp2((stream) => {
      // Waiting for trailers keeps Node from sending END_STREAM before the reset.
      stream.on('wantTrailers', () => {}).respond({ ':status': 200 }, { waitForTrailers: true });
      stream.write('partial', () => setTimeout(reset, 10, stream));
    });
    await expectTruncation(client.get('/').setTimeout(3000));
  });

  test('complete responses pass: empty, with trailers, large, and before the upload has ended', async () => {
    const { client } = await serveHttp2((stream, path) => {
      stream.on('wantTrailers', () => stream.sendTrailers({ 'x-checksum': '1' }));
      stream.respond({ ':status': 200 }, { endStream: path === '/0', waitForTrailers: path === '/5' });
      if (path !== '/0') stream.end('x'.repeat(Number(path.slice(1))));
    });
    for (const size of [0, 5, 7, 2e6]) {
      const request = client.get(`/${size}`);
      const [buffered, streamed] = await Promise.all([request.do(), request.stream()]);
      expect([buffered.body.length, (await text(streamed.stream)).length]).toEqual([size, size]);
    }
    expect((await client.head('/0').do()).status).toBe(200);
    expect((await client.post('/7').setBody(Buffer.alloc(5e6)).do()).body).toHaveLength(7);
  });

  test('a request on a reused connection that is lost is resent', async () => {
    let streamCount = 0;
    const { site, client } = await serveHttp2((stream) => {
      if (++streamCount === 2) for (const socket of site.sockets) socket.destroy();
      else stream.respond({ ':status': 200 }, { endStream: true });
    });
    for (const _ of [1, 2]) expect((await client.get('/').do()).status).toBe(200);
    expect(site.connections).toBe(2);
  });
});
