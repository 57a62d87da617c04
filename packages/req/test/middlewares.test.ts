import { Readable } from 'node:stream';
import {
  backoffMs,
  createClient,
  retryAfterMs,
  withAuth,
  withLogging,
  withRandomUserAgent,
  withReferer,
  withRetry,
} from '@spinneret/req';
import * as fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { serve } from '../../../test/support/serve.ts';
import { failure, redirect, serveResets } from './support/network.ts';

describe('withRetry', () => {
  const failing = (times, headers = {}) => {
    let calls = 0;
    return serve((_, res) => (calls++ < times ? res.writeHead(503, headers).end() : 'ok'));
  };

  test('tries again from a clean request, and at last delivers the failure', async () => {
    const client = createClient().use(
      withRetry({ baseDelayMs: 1 }),
      (next) => (request) => next(request.addParam('n', 1)),
    );
    const [recovering, down] = [await failing(2), await failing(99)];
    expect([(await client.get(recovering.url).do()).status, (await client.get(down.url).do()).status]).toEqual([
      200, 503,
    ]);
    expect([recovering.paths(), down.hits.length]).toEqual([['/?n=1', '/?n=1', '/?n=1'], 4]);
  });

  test('repeats a POST only if methods includes it, and a stream never', async () => {
    const site = await failing(99);
    const told = createClient().use(withRetry({ retries: 1, baseDelayMs: 1, methods: ['post'] }));
    await createClient().use(withRetry()).post(site.url).setBody('untold').do();
    await told.post(site.url).setBody('told').do();
    await told
      .post(site.url)
      .setBody(Readable.from(['stream']))
      .do();
    expect(site.hits.map((hit) => String(hit.body))).toEqual(['untold', 'told', 'told', 'stream']);
  });

  test('waits as Retry-After asks, up to the cap, and can be aborted meanwhile', async () => {
    const controller = new AbortController();
    const delays = [];
    const onRetry = ({ delayMs }) => delays.push(delayMs) && controller.abort();
    const site = await failing(1, { 'retry-after': '86400' });
    const error = await failure(
      createClient().use(withRetry({ onRetry })).get(site.url).setSignal(controller.signal).do(),
    );
    expect([error.code, delays]).toEqual(['ABORTED', [60_000]]);
  });

  test.each([
    ['2', 2000],
    ['Thu, 01 Jan 1970 00:00:05 GMT', 4000],
    ['Thu Jan  1 00:00:00 1970', 0],
    ['-1', undefined],
    ['soon 1', undefined],
    [null, undefined],
  ])('Retry-After %s is %s ms', (value, ms) => {
    expect(retryAfterMs(value, 1000)).toBe(ms);
  });

  test('backoff doubles within bounds', async () => {
    const isBounded = (attempt) =>
      Math.abs(backoffMs(attempt, 100) / Math.min(100 * 2 ** (attempt - 1), 30_000) - 1) <= 0.25;
    await fc.assert(fc.property(fc.integer({ min: 1, max: 2000 }), isBounded), { seed: 1 });
  });
});

describe('withAuth', () => {
  const api = () =>
    serve((hit, res) =>
      hit.url === '/login' || hit.headers.authorization === 'Bearer new' ? 'new' : res.writeHead(401).end(),
    );

  test('concurrent 401s share one refresh, which may use the same client', async () => {
    const site = await api();
    const client = createClient({ baseUrl: site.url });
    const refresh = vi.fn(async () => (await client.post('/login').do()).text());
    client.use(withAuth({ origin: site.url, token: 'old', refresh }));
    const responses = await Promise.all(Array.from({ length: 10 }, () => client.post('/').setBody('x').do()));
    expect([responses.every((resp) => resp.ok), refresh.mock.calls.length]).toEqual([true, 1]);
  });

  test('a second 401 is delivered, and a failed refresh can be tried again', async () => {
    const site = await api();
    const refresh = vi.fn().mockRejectedValueOnce(new Error('down')).mockResolvedValue('wrong');
    const request = createClient()
      .use(withAuth({ origin: site.url, token: () => 'old', refresh }))
      .get(site.url);
    await expect(request.do()).rejects.toThrow('down');
    expect([(await request.do()).status, site.hits.length]).toEqual([401, 3]);
  });

  test('no other origin gets the token', async () => {
    const other = await api();
    const site = await serve(redirect(other.url));
    const client = createClient().use(
      withAuth({ origin: site.url, token: 'new', refresh: () => expect.unreachable() }),
    );
    for (const url of [site.url, other.url]) expect((await client.get(url).do()).status).toBe(401);
  });
});

test("withRandomUserAgent varies by call, but not within a chain or a session, nor over a request's own", async () => {
  const site = await serve({ '/': redirect('/end'), '/end': 'ok' });
  const client = createClient({ headers: { 'user-agent': 'default' } }).use(withRandomUserAgent());
  const agentsOf = async (send) => {
    site.hits.length = 0;
    for (let index = 0; index < 10; index++) await send(client.get(site.url));
    return site.hits.map((hit) => hit.headers['user-agent']);
  };
  const agents = await agentsOf((request) => request.do());
  expect(agents.every((agent, index) => agent.startsWith('Mozilla') && agent === agents[index ^ 1])).toBe(true);
  expect(new Set(agents).size).toBeGreaterThan(1);
  expect(new Set(await agentsOf((request) => client.send(request, { session: 'a' }))).size).toBe(1);
  expect(new Set(await agentsOf((request) => request.setUserAgent('own').do()))).toEqual(new Set(['own']));
});

test('withReferer names the last page, and only its origin elsewhere', async () => {
  const [a, b] = [await serve(() => '<p>'), await serve(() => '<p>')];
  const client = createClient().use(withReferer());
  for (const url of [`${a.url}/1`, `${a.url}/2`, b.url]) await client.get(url).do();
  expect([...a.hits, ...b.hits].map((hit) => hit.headers.referer)).toEqual([undefined, `${a.url}/1`, `${a.url}/`]);
});

test('withLogging reports each hop and failure, and no secret', async () => {
  const dead = await serveResets();
  const site = await serve(redirect(`${dead.url}/?token=hunter2`, 302, { 'set-cookie': 'sid=hunter2; Path=/' }));
  const lines = [];
  const client = createClient().use(withLogging({ log: (line) => lines.push(line), headers: true }));
  await failure(
    client.get(site.url).setBearerAuth('hunter2').addHeader('x-api-key', 'hunter2').addCookie('a', 'hunter2').do(),
  );
  expect(lines).toEqual([
    expect.stringMatching(/^GET \S+ 302 \d+ ms, 0 bytes\n/),
    expect.stringMatching(/token=\*\*\* NETWORK \d+ ms: /),
  ]);
  expect(lines[0]).toMatch(/> cookie: a=\*\*\*.*< set-cookie: sid=\*\*\*; Path/s);
  expect(lines.join()).not.toContain('hunter2');
});
