import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { createClient, withCookies, withRetry } from '@spinneret/req';
import { Agent, interceptors, MockAgent, ProxyAgent } from 'undici';
import { expect, test } from 'vitest';
import { serve } from '../../../test/support/serve.ts';
import { failure, serveProxy } from './support/network.ts';

function createMockedClient(options = {}) {
  const dispatcher = new MockAgent();
  dispatcher.disableNetConnect();
  const client = createClient({ baseUrl: 'https://api.test', dispatcher, ...options });
  return { client, origin: dispatcher.get('https://api.test') };
}

test('a MockAgent matches the method, query, headers and body', async () => {
  const { client, origin } = createMockedClient({ headers: { 'X-Key': 'k' } });
  origin
    .intercept({ method: 'POST', path: '/users', query: { a: 1 }, headers: { 'x-key': 'k' }, body: '{"name":"Ada"}' })
    .reply(201, { id: 7 });
  const response = await client.post('users').addParam('a', 1).setJsonBody({ name: 'Ada' }).do();
  expect([response.status, response.json()]).toEqual([201, { id: 7 }]);
  await expect(client.get('other').do()).rejects.toThrow(/GET https:\/\/api.test\/other: Mock dispatch not matched/);
});

test('retries, redirects, cookies, decompression and streams work over a dispatcher', async () => {
  const { client, origin } = createMockedClient();
  client.use(withCookies(), withRetry({ baseDelayMs: 1 }));
  origin.intercept({ path: '/' }).replyWithError(new Error('connection lost'));
  origin.intercept({ path: '/' }).reply(302, '', { headers: { location: '/end', 'set-cookie': ['a=1', 'b=2'] } });
  origin
    .intercept({ path: '/end', headers: { cookie: 'a=1; b=2' } })
    .reply(200, gzipSync('done'), { headers: { 'content-encoding': 'gzip' } })
    .times(2);
  expect((await client.get('/').do()).text()).toBe('done');
  expect(await text((await client.get('/end').stream()).stream)).toBe('done');
});

test('the timeout and the size limit apply to a dispatcher', async () => {
  const { client, origin } = createMockedClient({ maxBodyBytes: 3 });
  origin.intercept({ path: '/slow' }).reply(200, '').delay(60_000);
  origin.intercept({ path: '/large' }).reply(200, 'four');
  expect((await failure(client.get('slow').setTimeout(20).do())).code).toBe('TIMEOUT');
  expect((await failure(client.get('large').do())).code).toBe('BODY_TOO_LARGE');
});

test('an Agent with interceptors and a ProxyAgent reach a real server', async () => {
  const site = await serve((_, res) => res.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync('real')));
  const proxy = await serveProxy();
  for (const dispatcher of [new Agent().compose(interceptors.decompress()), new ProxyAgent(proxy.url)]) {
    expect((await createClient({ dispatcher }).get(site.url).do()).text()).toBe('real');
    await dispatcher.close();
  }
  expect(proxy.seen).toHaveLength(1);
});

test('a proxy is refused rather than bypassed, and so is a value that is no dispatcher', async () => {
  const { client } = createMockedClient();
  await expect(client.get('/').setProxy('127.0.0.1:1').do()).rejects.toThrow(/cannot use setProxy or withProxy/);
  expect(() => createClient({ dispatcher: {} })).toThrow(/"dispatcher" must be an undici dispatcher/);
});
