import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createClient, withCache } from '@spinneret/req';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createTempDirectory, serve } from '../../../test/support/serve.ts';

const formatDate = (offsetSeconds) => new Date(Date.now() + offsetSeconds * 1000).toUTCString();
const FRESH = { 'cache-control': 'max-age=60' };

/** A cached client of a server that answers with the number of the request. */
async function createCachedSite(headers = FRESH, options = {}) {
  const site = await serve((_, res) => res.writeHead(200, headers).end(String(site.hits.length)));
  const api = createClient({ baseUrl: site.url }).use(withCache(options));
  return { site, api, read: async (path = '', extra = {}) => (await api.get(path).addHeaders(extra).do()).text() };
}

test.each([
  [{ 'cache-control': 'max-age=60, No-Store' }, false],
  [{ 'cache-control': 'NO-CACHE, max-age=60' }, false],
  [{ 'cache-control': 'MAX-AGE="60"' }, true],
  [{ 'cache-control': 'max-age=60, must-revalidate' }, true],
  [{ 'cache-control': 'x="a, no-store", max-age=60' }, true],
  [{ 'cache-control': ['max-age=0', 'max-age=60'] }, false],
  [{ 'cache-control': 'max-age=60s', expires: formatDate(600) }, false],
  [{ 'cache-control': 's-maxage=60, immutable' }, false],
  [{ ...FRESH, date: formatDate(-3600) }, false],
  [{ ...FRESH, date: formatDate(3600) }, true],
  [{ ...FRESH, age: '70, 0' }, false],
  [{ ...FRESH, expires: '0' }, true],
  [{ ...FRESH, vary: 'accept, *' }, false],
  ...['3000', '0', '-1', '', '2999-01-01'].map((expires) => [{ expires, 'last-modified': formatDate(-1e6) }, false]),
  [{ expires: formatDate(600) }, true],
  [{ expires: 'Thu Jan  1 00:00:00 2099' }, true],
  [{ expires: formatDate(-60), date: formatDate(-3600) }, false],
  [{ 'last-modified': formatDate(-1e6) }, true],
  [{ 'last-modified': formatDate(-1e6), pragma: 'No-Cache' }, false],
])('response headers %# give a hit or a miss', async (headers, isHit) => {
  const { read } = await createCachedSite(headers);
  expect([headers, await read(), await read()]).toEqual([headers, '1', isHit ? '1' : '2']);
});

test.each([
  ['max-age=60', 'Max-Age=0', '2'],
  ['max-age=60', 'No-Cache', '2'],
  ['max-age=60', 'no-store', '2'],
  ['max-age=60', 'min-fresh=100', '2'],
  ['max-age=0', 'max-stale', '1'],
  ['max-age=0, must-revalidate', 'max-stale=100', '2'],
  ['max-age=0', 'only-if-cached', ''],
])('a response with %s and a request with %s give %j', async (stored, requested, expected) => {
  const { read } = await createCachedSite({ 'cache-control': stored });
  await read();
  expect(await read('', { 'cache-control': requested })).toBe(expected);
});

test('a hit states its Age, and expires by it', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  const { api, read } = await createCachedSite({ ...FRESH, age: '10', date: formatDate(0) });
  await read();
  vi.advanceTimersByTime(45_000);
  expect((await api.get('').do()).headers.get('age')).toBe('55');
  vi.advanceTimersByTime(5000);
  expect(await read()).toBe('2');
});

test.each(['PUT', 'POST', 'PATCH', 'DELETE', 'MOVE'])(
  '%s invalidates every variant, for other clients too',
  async (method) => {
    const dir = createTempDirectory();
    const { site, read } = await createCachedSite(FRESH, { dir });
    const readVariants = async () => [
      await read('a'),
      await read('a', { accept: 'a/b', authorization: 'x' }),
      await read('b'),
    ];
    await readVariants();
    await createClient().use(withCache({ dir })).request(method, `${site.url}/a`).setBearerAuth('other').do();
    expect([await readVariants(), await readVariants()]).toEqual(Array(2).fill(['5', '6', '3']));
  },
);

test('Location and Content-Location are invalidated, but not by a safe method', async () => {
  const { api, read } = await createCachedSite({ ...FRESH, location: '/a', 'content-location': 'b' });
  await read('a');
  await read('b');
  await api.options('a').do();
  expect(await read('a')).toBe('1');
  await api.post('c').do();
  expect([await read('a'), await read('b')]).toEqual(['5', '6']);
});

test('a GET that was in flight during a PUT is not reused', async () => {
  const { promise: isPutDone, resolve } = Promise.withResolvers();
  const site = await serve(async ({ method }, res) => {
    const count = site.hits.length;
    if (method === 'GET') await isPutDone;
    res.writeHead(200, FRESH).end(String(count));
  });
  const api = createClient({ baseUrl: site.url }).use(withCache());
  const pending = api.get('').do();
  await vi.waitUntil(() => site.hits.length, 20_000);
  resolve(await api.put('').do());
  await pending;
  expect((await api.get('').do()).text()).toBe('3');
});

test.each([
  ['W/"1"', 2],
  ['"2"', 3],
])('a 304 with the ETag %s takes %i requests', async (etag, count) => {
  const site = await serve(({ headers }, res) =>
    headers['if-none-match'] ? res.writeHead(304, { etag }).end() : res.writeHead(200, { etag: '"1"' }).end('body'),
  );
  const request = createClient().use(withCache()).get(site.url);
  await request.do();
  expect([(await request.do()).text(), site.hits.length]).toEqual(['body', count]);
});

test('fetch shares the cache, by its cache mode', async () => {
  const { api, read } = await createCachedSite();
  const fetchText = async (cache) => (await api.fetch('', { cache })).text();
  const texts = await Array.fromAsync(['default', 'default', 'no-store', 'default', 'reload'], fetchText);
  expect([...texts, await read()]).toEqual(['1', '1', '2', '1', '3', '3']);
});

test('an entry of 0.1.0 is a hit for its variant, until a PUT', async () => {
  const dir = createTempDirectory();
  const { site, api, read } = await createCachedSite(FRESH, { dir });
  const key = createHash('sha256').update(JSON.stringify(['GET', `${site.url}/a`, '', [['accept', '*/*']], '[]']));
  const headers = ['Cache-Control', 'max-age=60', 'Vary', 'X-Shape'];
  const metadata = { status: 200, headers, storedAt: Date.now(), policy: { v: 1, reqh: { 'x-shape': 'a' } }, size: 3 };
  writeFileSync(join(dir, `${key.digest('hex')}.response`), `${JSON.stringify(metadata)}\nold`);
  expect(await read('a', { 'x-shape': 'a' })).toBe('old');
  await api.put('a').do();
  expect(await read('a', { 'x-shape': 'a' })).toBe('2');
});

test('a recording of 0.1.0 replays, although more header names now count as secret', async () => {
  const dir = createTempDirectory();
  const { site, read } = await createCachedSite({}, { dir, mode: 'replay' });
  const keyParts = [
    'GET',
    `${site.url}/a`,
    '',
    [
      ['accept', '*/*'],
      ['accesscode', '1'],
    ],
    '[]',
  ];
  const key = createHash('sha256').update(JSON.stringify(keyParts)).digest('hex');
  writeFileSync(join(dir, `${key}.response`), '{"status":200,"headers":[],"storedAt":0,"policy":{},"size":3}\nold');
  expect(await read('a', { accessCode: '1' })).toBe('old');
});
