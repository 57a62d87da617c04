import { randomBytes } from 'node:crypto';
import { createServer } from 'node:http';
import { createSecureServer } from 'node:http2';
import { createServer as createTcpServer } from 'node:net';
import { buffer, text } from 'node:stream/consumers';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { createClient, HttpResponse, isPrivateHost, req, withCache, withRetry } from '@spinneret/req';
import { describe, expect, test, vi } from 'vitest';
import { needs } from '../../../test/support/needs.ts';
import { serve } from '../../../test/support/serve.ts';
import {
  certificate,
  failure,
  listen,
  loopbackLookup,
  redirect,
  serveProxy,
  serveRaw,
  serveTls,
} from './support/network.ts';

const PAGE = 'The quick brown fox. '.repeat(500);
const encoded = (coding, body, status = 200) =>
  serve((_, res) => res.writeHead(status, { 'content-encoding': coding }).end(body));
const closed = (server) => vi.waitFor(() => expect(server.sockets.size).toBe(0), 10_000);

describe('compression', () => {
  test.each([
    ['gzip', gzipSync(PAGE)],
    ['deflate', deflateSync(PAGE)],
    ['deflate', deflateRawSync(PAGE)],
    ['br', brotliCompressSync(PAGE)],
    ['gzip, br', brotliCompressSync(gzipSync(PAGE))],
    ['utf-8', PAGE],
  ])('%s is undone, whole and streamed, at any status', async (coding, body) => {
    const site = await encoded(coding, body, 404);
    expect((await req.get(site.url).do()).text()).toBe(PAGE);
    expect(await text((await req.get(site.url).stream()).stream)).toBe(PAGE);
  });

  test('a large body is undone off the main thread', async () => {
    const bytes = randomBytes(500_000);
    const site = await encoded('gzip', gzipSync(bytes));
    expect((await req.get(site.url).setMaxBodyBytes(bytes.length).do()).body.equals(bytes)).toBe(true);
  });

  test('gzip may lack its trailer, but not its data', async () => {
    const [whole, cut] = [
      await encoded('gzip', gzipSync(PAGE).subarray(0, -8)),
      await encoded('gzip', gzipSync(PAGE).subarray(0, -20)),
    ];
    expect((await req.get(whole.url).do()).text()).toBe(PAGE);
    expect((await failure(req.get(cut.url).do())).code).toBe('NETWORK');
    expect((await failure(req.get((await encoded('gzip', 'plain text')).url).do())).code).toBe('PARSE');
  });

  test.each([
    ['HEAD', 200],
    ['GET', 204],
    ['GET', 304],
    ['GET', 200],
  ])('an empty gzip answer to %s with %i is empty', async (method, status) => {
    const site = await encoded('gzip', '', status);
    expect((await req.request(method, site.url).do()).body).toHaveLength(0);
    expect(await text((await req.request(method, site.url).stream()).stream)).toBe('');
  });

  test('a bomb is refused at the limit', async () => {
    const site = await encoded('gzip', Buffer.concat(Array(500).fill(gzipSync(Buffer.alloc(1e6)))));
    const request = req.get(site.url).setMaxBodyBytes(1e6);
    expect((await failure(request.do())).code).toBe('BODY_TOO_LARGE');
    expect((await failure(buffer((await request.stream()).stream))).code).toBe('BODY_TOO_LARGE');
  });
});

describe('limits and failures', () => {
  test('the size limit is exact, with or without Content-Length', async () => {
    const site = await serve({ '/sized': '12345', '/chunked': (_, res) => res.writeHead(200).end('12345') });
    for (const path of ['/sized', '/chunked']) {
      expect(
        (
          await req
            .get(site.url + path)
            .setMaxBodyBytes(5)
            .do()
        ).text(),
      ).toBe('12345');
      expect(
        (
          await failure(
            req
              .get(site.url + path)
              .setMaxBodyBytes(4)
              .do(),
          )
        ).code,
      ).toBe('BODY_TOO_LARGE');
    }
  });

  test.each([
    ['no answer', () => {}],
    ['half a body', (res) => res.write('half')],
    [
      'a trickle',
      (res) => {
        const timer = setInterval(() => res.write('.'), 20);
        res.on('close', () => clearInterval(timer));
      },
    ],
  ])('%s times out, and the socket is closed', async (_, respond) => {
    const site = await listen(createServer((_req, res) => respond(res)));
    expect((await failure(req.get(site.url).setTimeout(150).do())).code).toBe('TIMEOUT');
    await closed(site);
    expect(site.connections).toBe(1);
  });

  test('a stalled TLS handshake can time out or be aborted, and is closed', async () => {
    const site = await listen(createTcpServer((socket) => socket.resume()));
    const request = req.get(`https://127.0.0.1:${site.port}`);
    expect((await failure(request.clone().setTimeout(100).do())).code).toBe('TIMEOUT');
    expect((await failure(request.setSignal(AbortSignal.timeout(100)).do())).code).toBe('ABORTED');
    await closed(site);
  });

  test('one signal aborts many requests, with its reason and no warning', async () => {
    const warn = vi.spyOn(process, 'emitWarning');
    const controller = new AbortController();
    const site = await serve(() => void (site.hits.length === 20 && controller.abort('enough')));
    const errors = await Promise.all(
      Array.from({ length: 20 }, () => failure(req.get(site.url).setSignal(controller.signal).do())),
    );
    errors.push(await failure(req.get(site.url).setSignal(controller.signal).do()));
    expect(new Set(errors.map((error) => `${error.code} ${error.cause}`))).toEqual(new Set(['ABORTED enough']));
    expect([site.hits.length, warn.mock.calls]).toEqual([20, []]);
  });

  test('a cut body is a network error: retried, never cached', async () => {
    const site = await serveRaw(`HTTP/1.1 200 OK\r\nContent-Length: 1000\r\n\r\n${'x'.repeat(400)}`);
    const client = createClient().use(withCache({ mode: 'replay' }), withRetry({ retries: 1, baseDelayMs: 1 }));
    for (const _ of [1, 2]) expect((await failure(client.get(site.url).do())).code).toBe('NETWORK');
    expect(site.connections).toBe(4);
  });

  test('a 22 KB header, an early hint and a body that ends with the socket all load', async () => {
    const site = await serveRaw(
      `HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.1 200 OK\r\nX-Big: ${'x'.repeat(22_000)}\r\n\r\nbody`,
    );
    const resp = await req.get(site.url).do();
    expect([resp.status, resp.headers.get('x-big').length, resp.text()]).toEqual([200, 22_000, 'body']);
  });

  test.each([204, 304])('a %i has no body, whatever Content-Length says', async (status) => {
    const site = await serve((_, res) => res.writeHead(status, { 'content-length': 20 }).end());
    expect((await req.get(site.url).do()).status).toBe(status);
  });

  test('a custom transport is held to the deadline and gets the outgoing headers', async () => {
    const stalled = createClient({ timeoutMs: 20, transport: () => new Promise(() => {}) });
    expect((await failure(stalled.get('http://site.test/').do())).code).toBe('TIMEOUT');
    const echo = createClient({
      transport: async (request) => new HttpResponse({ request, status: 200, body: request.headers.get('accept') }),
    });
    expect(await text((await echo.get('http://site.test/').stream()).stream)).toBe('*/*');
  });
});

describe('sockets', () => {
  test('are reused, shared by extend and freed by close', async () => {
    const site = await listen(createServer((_, res) => res.end()));
    const client = createClient();
    await client.get(site.url).do();
    const { timings } = await client.extend({ timeoutMs: 5000 }).get(site.url).do();
    expect(site.connections).toBe(1);
    expect(
      0 < timings.connectMs && timings.connectMs < timings.firstByteMs && timings.firstByteMs < timings.totalMs,
    ).toBe(true);
    await client.close();
    await closed(site);
    expect((await client.get(site.url).do()).ok).toBe(true);
  });

  test('names are looked up once, and failures are not remembered', async () => {
    const site = await serve(() => 'ok');
    const lookup = loopbackLookup().mockImplementationOnce((_name, _options, done) => done(new Error('no such host')));
    const request = createClient({ lookup }).get(`http://site.test:${site.port}/`);
    await expect(request.do()).rejects.toThrow(/no such host/);
    await Promise.all([request.do(), request.do(), request.do()]);
    expect(lookup).toHaveBeenCalledTimes(2);
  });
});

describe('the private-address guard', () => {
  test('refuses literals and names, and never reuses an unguarded socket', async () => {
    const site = await serve(() => 'ok');
    const open = createClient({ lookup: loopbackLookup() });
    await open.get(`http://site.test:${site.port}/`).do();
    for (const host of ['127.0.0.1', '2130706433', '[::ffff:127.0.0.1]', 'localhost', 'a.localhost.', 'site.test']) {
      const error = await failure(open.extend({ allowPrivateNetwork: false }).get(`http://${host}:${site.port}/`).do());
      expect([host, error.code]).toEqual([host, 'REJECTED']);
    }
    expect(site.hits).toHaveLength(1);
  });

  test('trusts the hostnames it is told to, but not where they redirect', async () => {
    const site = await serve((hit, res) => redirect(`http://inner.test:${site.port}/`)(hit, res));
    const client = createClient({
      lookup: loopbackLookup(),
      allowPrivateNetwork: (hostname) => hostname === 'seed.test',
    });
    await expect(client.get(`http://seed.test:${site.port}/`).do()).rejects.toThrow(
      /inner.test \(127.0.0.1\) is a private address/,
    );
    expect(site.hits).toHaveLength(1);
  });

  test('trusts the proxy, and still refuses literals through it', async () => {
    const [site, proxy] = [await serve(() => 'ok'), await serveProxy()];
    const get = (url) => createClient({ allowPrivateNetwork: false }).get(url).setProxy(proxy.url).do();
    expect((await get(`http://site.test:${site.port}/`)).text()).toBe('ok');
    expect((await failure(get(site.url))).code).toBe('REJECTED');
  });

  test('knows the private ranges', () => {
    const hidden = [
      '0.0.0.0',
      '10.1.2.3',
      '100.64.0.1',
      '169.254.1.1',
      '172.31.0.1',
      '192.168.0.1',
      '[::1]',
      '[::]',
      'fd00::1',
      'fe80::1',
      '::ffff:a00:1',
      '64:ff9b::a00:1',
    ];
    expect(hidden.filter((host) => !isPrivateHost(host))).toEqual([]);
    expect(
      ['203.0.113.1', '172.32.0.1', '2001:db8::1', '::ffff:203.0.113.1', 'localhost.test'].filter(isPrivateHost),
    ).toEqual([]);
  });
});

describe.runIf(needs('openssl', 'TLS tests'))('TLS', () => {
  test('is verified, unless the CA is given or verification is turned off', async () => {
    const keys = certificate();
    const site = await serveTls(keys);
    const lax = createClient({ tls: { rejectUnauthorized: false } });
    expect((await lax.get(site.url).do()).text()).toBe('secure');
    expect((await failure(lax.extend({ tls: undefined }).get(site.url).do())).code).toBe('TLS');
    const trusting = createClient({ tls: { ca: keys.cert }, lookup: loopbackLookup() });
    for (const host of ['127.0.0.1', 'site.test'])
      expect((await trusting.get(`https://${host}:${site.port}`).do()).ok).toBe(true);
    expect((await failure(trusting.get(`https://other.test:${site.port}`).do())).code).toBe('TLS');
  });

  test('presents a client certificate', async () => {
    const keys = certificate();
    const site = await serveTls({ ...keys, ca: keys.cert, requestCert: true });
    expect(
      (
        await createClient({ tls: { ...keys, ca: keys.cert } })
          .get(site.url)
          .do()
      ).ok,
    ).toBe(true);
    expect(
      (
        await failure(
          createClient({ tls: { ca: keys.cert } })
            .get(site.url)
            .do(),
        )
      ).code,
    ).toBe('TLS');
  });

  test('to a plain server is a TLS error', async () => {
    const site = await serve(() => 'ok');
    expect((await failure(req.get(`https://127.0.0.1:${site.port}`).do())).code).toBe('TLS');
  });

  test('HTTP/2 is opt-in, requests share one connection, and a timeout fails only its own request', async () => {
    const keys = certificate();
    const waiting = [];
    const server = createSecureServer({ ...keys, allowHTTP1: true }, (request, res) => {
      if (request.url === '/') return res.end(request.httpVersion);
      if (request.url === '/together' && waiting.push(res) === 8) for (const each of waiting) each.end('2');
    });
    const site = await listen(server);
    const client = createClient({ baseUrl: `https://127.0.0.1:${site.port}`, tls: { ca: keys.cert }, http2: true });
    const together = Array.from({ length: 8 }, (_, index) =>
      client.request(index < 7 ? 'GET' : 'POST', '/together').do(),
    );
    const late = failure(client.get('/never').setTimeout(50).do());
    expect((await Promise.all(together)).map((resp) => resp.text()).join('')).toBe('22222222');
    expect([(await late).code, site.connections]).toEqual(['TIMEOUT', 1]);
    expect((await client.get('/').do()).text()).toBe('2.0');
    expect(await text((await client.get('/').stream()).stream)).toBe('2.0');
    expect((await client.extend({ http2: false }).get('/').do()).text()).toBe('1.1');
  });

  test('HTTP/2 falls back to HTTP/1.1', async () => {
    const keys = certificate();
    const site = await serveTls(keys);
    const request = createClient({ tls: { ca: keys.cert }, http2: true }).get(site.url);
    expect((await Promise.all([request.do(), request.do(), request.do()])).every((resp) => resp.ok)).toBe(true);
  });
});
