import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { createClient, withAuth, withCache, withCookies, withProxy } from '@spinneret/req';
import { expect, test } from 'vitest';
import { createTempDirectory, serve } from '../../../test/support/serve.ts';
import { redirect, serveProxy } from './support/network.ts';

/** Answers with the number of the request. */
async function counting(headers = { 'cache-control': 'max-age=60' }, status = 200) {
  const site = await serve((_, res) => res.writeHead(status, headers).end(String(site.hits.length)));
  return site;
}

async function texts(...requests) {
  let all = '';
  for (const request of requests) all += (await request.do()).text();
  return all;
}

test.each([
  [{ 'cache-control': 'private, max-age=60' }, 200, '11'],
  [{ 'cache-control': 'no-store' }, 200, '12'],
  [{ 'cache-control': 'max-age=60', age: '61' }, 200, '12'],
  [{ 'cache-control': 'max-age=60', vary: '*' }, 200, '12'],
  [{}, 200, '12'],
  [{ 'cache-control': 'max-age=60' }, 404, '12'],
])('%j with status %i gives %s', async (headers, status, expected) => {
  const request = createClient()
    .use(withCache())
    .get((await counting(headers, status)).url);
  expect(await texts(request, request)).toBe(expected);
});

test('a stale entry is revalidated, and refreshed by the 304', async () => {
  const site = await serve(({ headers }, res) =>
    headers['if-none-match']
      ? res.writeHead(304, { 'cache-control': 'max-age=60' }).end()
      : res
          .writeHead(200, { etag: '"1"', 'cache-control': 'no-cache', 'content-encoding': 'gzip' })
          .end(gzipSync('body')),
  );
  const request = createClient().use(withCache()).get(site.url);
  const responses = [await request.do(), await request.do(), await request.do()];
  expect(responses.map((resp) => `${resp.status} ${resp.text()} ${resp.fromCache}`)).toEqual([
    '200 body false',
    '200 body true',
    '200 body true',
  ]);
  expect(site.hits).toHaveLength(2);
});

test('Vary and credentials keep answers apart', async () => {
  const site = await counting({ 'cache-control': 'max-age=60', vary: 'x-shape' });
  const client = createClient().use(withCache());
  const get = () => client.get(site.url);
  expect(
    await texts(
      get(),
      get().setBearerAuth('a'),
      get().addCookie('a', 1),
      get().addHeader('x-api-key', 'k'),
      get().setBearerAuth('a'),
      get().addHeader('x-shape', 'round'),
    ),
  ).toBe('123425');
});

test.each([false, true])("the key sees the jar's cookies (cookies outermost: %s)", async (reversed) => {
  const site = await counting();
  const cookies = withCookies();
  const request = createClient()
    .use(...(reversed ? [cookies, withCache()] : [withCache(), cookies]))
    .get(site.url);
  await request.do();
  cookies.jar.set('user=a', site.url);
  expect(await texts(request, request)).toBe('22');
});

test('nothing is stored under a key that lacks its credentials', async () => {
  const site = await counting();
  const request = createClient()
    .use(withCache(), withAuth({ origin: site.url, token: 't' }))
    .get(site.url);
  expect(await texts(request, request)).toBe('12');
});

test('noCache() bypasses an entry, setCacheExpiration() overrides its lifetime, and a POST invalidates it', async () => {
  const site = await counting();
  const client = createClient().use(withCache());
  const get = () => client.get(site.url);
  expect(await texts(get(), get().noCache(), get(), get().setCacheExpiration(0), client.post(site.url), get())).toBe(
    '122345',
  );
  const forced = client.get((await counting({ 'cache-control': 'no-store' })).url).setCacheExpiration(60_000);
  expect(await texts(forced, forced)).toBe('11');
});

test('a streamed response bypasses the cache', async () => {
  const request = createClient()
    .use(withCache())
    .get((await counting()).url);
  expect(await text((await request.stream()).stream)).toBe('1');
  expect(await texts(request)).toBe('2');
});

test.each([false, true])('a ban page is not stored (proxy outermost: %s)', async (reversed) => {
  const [site, proxy] = [await counting(), await serveProxy()];
  const middlewares = [withCache(), withProxy(proxy.url, { isBanned: (resp) => resp.text() === '1', cooldownMs: 0 })];
  const request = createClient()
    .use(...(reversed ? middlewares.reverse() : middlewares))
    .get(site.url);
  expect(await texts(request, request, request)).toBe('122');
});

test('a recorded login replays from a directory without the server', async () => {
  const site = await serve({
    '/login': redirect('/home', 302, { 'set-cookie': 'sid=1' }),
    '/home': (hit) => hit.headers.cookie,
  });
  const dir = createTempDirectory();
  const login = (user) =>
    createClient()
      .use(withCache({ dir, mode: 'replay' }), withCookies())
      .post(`${site.url}/login`)
      .setFormBody({ user });
  expect(await texts(login('a'), login('a'), login('b'))).toBe('sid=1sid=1sid=1');
  expect(site.paths()).toEqual(['/login', '/home', '/login']);
});

test('a damaged file is a miss', async () => {
  const dir = createTempDirectory();
  const request = createClient()
    .use(withCache({ dir }))
    .get((await counting()).url);
  await request.do();
  const file = join(dir, readdirSync(dir)[0]);
  writeFileSync(file, readFileSync(file).subarray(0, -1));
  expect(await texts(request, request)).toBe('22');
});

test.each([false, true])('the entry used least recently is evicted (in a directory: %s)', async (onDisk) => {
  const site = await serve(() => 'x'.repeat(10_000));
  const dir = createTempDirectory();
  writeFileSync(join(dir, 'mine'), 'x'.repeat(50_000));
  const client = createClient({ baseUrl: site.url }).use(
    withCache({ dir: onDisk ? dir : undefined, mode: 'replay', maxBytes: 25_000 }),
  );
  await texts(...[...'abacab'].map((path) => client.get(path)));
  expect([site.paths(), existsSync(join(dir, 'mine'))]).toEqual([['/a', '/b', '/c', '/b'], true]);
});

test('a replay tells requests apart by their headers, but not by their user agent', async () => {
  const client = createClient({ baseUrl: (await counting({})).url }).use(withCache({ mode: 'replay' }));
  expect(await texts(client.get(''), client.get('').setUserAgent('other'), client.get('').addHeader('x-page', 2))).toBe(
    '112',
  );
});

test('one variant is never revalidated for another', async () => {
  const headers = { vary: 'x-shape', 'last-modified': new Date(0).toUTCString() };
  const site = await serve((hit, res) =>
    res.writeHead(hit.headers['if-modified-since'] ? 304 : 200, headers).end(hit.headers['x-shape']),
  );
  const client = createClient().use(withCache());
  expect(await texts(...['a', 'b'].map((shape) => client.get(site.url).addHeader('x-shape', shape)))).toBe('ab');
});
