import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { createClient, refererFor, req, withCookies, withRetry } from '@spinneret/req';
import { expect, test } from 'vitest';
import { serve } from '../../../test/support/serve.ts';
import { failure, redirect, serveRaw } from './support/network.ts';

test('no credential follows a redirect to another port, even from a middleware', async () => {
  const b = await serve(() => 'b');
  const a = await serve({ '/start': redirect('/same'), '/same': redirect(`${b.url}/end`) });
  const client = createClient({ headers: { 'x-client': 'k', 'accept-language': 'de' } });
  client.use((next) => (request) => next(request.setHeader('x-api-key', 'k')));
  const resp = await client
    .get(`${a.url}/start`)
    .setBearerAuth('t')
    .addCookie('hand', 1)
    .setHeader('referer', `${a.url}/page?x`)
    .do();
  expect(a.hits[1].headers).toMatchObject({ authorization: 'Bearer t', cookie: 'hand=1', 'x-api-key': 'k' });
  expect(Object.keys(b.hits[0].headers).sort()).toEqual([
    'accept',
    'accept-encoding',
    'accept-language',
    'connection',
    'host',
    'referer',
    'user-agent',
  ]);
  expect(b.hits[0].headers.referer).toBe(`${a.url}/`);
  expect([resp.url, resp.redirects]).toEqual([`${b.url}/end`, [`${a.url}/start`, `${a.url}/same`]]);
});

test.each([
  ['POST', 301, 'GET'],
  ['POST', 302, 'GET'],
  ['POST', 303, 'GET'],
  ['POST', 307, 'POST'],
  ['POST', 308, 'POST'],
  ['PUT', 302, 'PUT'],
  ['PUT', 303, 'GET'],
])('%s answered by %i becomes %s', async (method, status, expected) => {
  const site = await serve({ '/': redirect('/next', status), '/next': 'ok' });
  await req.request(method, site.url).setJsonBody(1).do();
  const { method: sent, body, headers } = site.hits[1];
  expect([sent, String(body), headers['content-type']]).toEqual(
    expected === 'GET' ? ['GET', '', undefined] : [method, '1', 'application/json'],
  );
});

test.each([
  ['/\xc3\xa9', '/%C3%A9'],
  ['/\xe9', '/%E9'],
])('the raw bytes of Location %j are kept', async (location, path) => {
  const target = await serve(() => 'ok');
  const site = await serveRaw(
    Buffer.from(`HTTP/1.1 302 Found\r\nLocation: ${target.url}${location}\r\n\r\n`, 'latin1'),
  );
  await req.get(site.url).do();
  expect(target.paths()).toEqual([path]);
});

test('a cookie check passes without a jar, and the next call starts from scratch', async () => {
  const site = await serve((hit, res) =>
    hit.headers.cookie ? 'in' : redirect('/', 302, { 'set-cookie': 'ok=1' })(hit, res),
  );
  for (const _ of [1, 2]) expect((await req.get(site.url).do()).redirects).toHaveLength(1);
});

test('a true loop ends after 20 redirects', async () => {
  const site = await serve(redirect('/'));
  expect((await failure(req.get(site.url).do())).code).toBe('TOO_MANY_REDIRECTS');
  expect(site.hits).toHaveLength(21);
});

test("a cookie set on the way replaces the jar's and the hand-set one", async () => {
  const site = await serve({ '/': redirect('/next', 302, { 'set-cookie': ['sid=new', 'hand=new'] }), '/next': 'ok' });
  const cookies = withCookies();
  cookies.jar.set('sid=old', site.url);
  await createClient().use(cookies).get(site.url).addCookies({ hand: 'old', other: 1 }).do();
  expect(site.hits.map((hit) => hit.headers.cookie)).toEqual([
    'sid=old; hand=old; other=1',
    'sid=new; hand=new; other=1',
  ]);
});

test('a redirect can be delivered, checked or vetoed', async () => {
  const site = await serve({ '/': (_, res) => res.writeHead(302, { location: '/next' }).end('moved'), '/next': 'ok' });
  expect((await req.get(site.url).disableRedirect().do()).text()).toBe('moved');
  expect(
    (
      await req
        .get(site.url)
        .setCheckRedirect((next) => !next.url.endsWith('/next'))
        .do()
    ).status,
  ).toBe(302);
  const veto = new Error('veto');
  await expect(req.send(req.get(site.url), { beforeRedirect: () => Promise.reject(veto) })).rejects.toBe(veto);
  expect(site.paths()).toEqual(['/', '/', '/']);
});

test.each(['file:///x', 'http://[oops'])('a redirect to %s is an error', async (location) => {
  const site = await serve(redirect(location));
  await expect(req.get(site.url).do()).rejects.toThrow(/not a valid http\(s\) URL/);
});

test('a redirect whose body is cut is still followed', async () => {
  const target = await serve(() => 'ok');
  const site = await serveRaw(`HTTP/1.1 302 Found\r\nLocation: ${target.url}\r\nContent-Length: 20\r\n\r\n`);
  expect((await req.get(site.url).do()).text()).toBe('ok');
});

test('a stream body cannot follow a 307', async () => {
  const site = await serve(redirect('/', 307));
  await expect(
    req
      .post(site.url)
      .setBody(Readable.from(['x']))
      .do(),
  ).rejects.toThrow(/it is a stream/);
});

test.each(['do', 'stream'])('%s() leaves large closing bodies of redirects and retries unread', async (send) => {
  let calls = 0;
  const site = await serve((_, res) => {
    const status = [302, 503, 200][calls++];
    res.writeHead(status, { location: '/', connection: 'close' }).end(status === 200 ? 'ok' : Buffer.alloc(3e6));
  });
  const resp = await createClient()
    .use(withRetry({ baseDelayMs: 1 }))
    .get(site.url)
    [send]();
  expect(resp.stream ? await text(resp.stream) : resp.text()).toBe('ok');
});

test.each([
  ['https://a.test/p?q#f', 'https://a.test/x', 'https://a.test/p?q'],
  ['https://u:p@a.test/p', 'https://a.test/x', 'https://a.test/p'],
  ['https://a.test/p', 'https://a.test.other.test/', 'https://a.test/'],
  ['http://a.test/p', 'https://a.test/', 'http://a.test/'],
  ['https://a.test/p', 'http://a.test/', undefined],
  ['nonsense', 'http://a.test/', undefined],
])('the Referer from %s to %s is %s', (from, to, expected) => {
  expect(refererFor(from, to)).toBe(expected);
});
