import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { createClient, req, withProxy } from '@spinneret/req';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { needs } from '../../../test/support/needs.ts';
import { createTempDirectory, serve } from '../../../test/support/serve.ts';
import {
  certificate,
  failure,
  loopbackLookup,
  redirect,
  runServer,
  serveProxy,
  serveResets,
  serveTls,
} from './support/network.ts';

const withUser = (url, user) => url.replace('//', `//${user}@`);
const openssl = needs('openssl', 'tunnel tests');
const trail = (site) => site.hits.map((hit) => hit.headers['x-proxy'] ?? '-').join('');
const proxies = async () => [(await serveProxy({ name: 'a' })).url, (await serveProxy({ name: 'b' })).url];

test('two proxies are used round-robin, and each sees only its own password', async () => {
  const [site, a, b] = [await serve(() => 'ok'), await serveProxy(), await serveProxy()];
  const client = createClient().use(withProxy([withUser(a.url, 'a:p%40ss'), withUser(b.url, 'b:')]));
  for (let index = 0; index < 10; index++)
    expect((await client.get(site.url).do()).proxy).toBe(index % 2 ? b.url : a.url);
  expect(a.seen.map((each) => each.credentials)).toEqual(Array(5).fill(`Basic ${btoa('a:p@ss')}`));
  expect(b.seen.map((each) => each.credentials)).toEqual(Array(5).fill(`Basic ${btoa('b:')}`));
  expect([a.connections, site.hits.some((hit) => hit.headers['proxy-authorization'])]).toEqual([1, false]);
});

test('a proxy sticks to a redirect chain and to a session', async () => {
  const site = await serve({ '/': redirect('/end'), '/end': 'ok' });
  const client = createClient().use(withProxy(await proxies()));
  for (const session of [undefined, 'one', 'one', undefined]) await client.send(client.get(site.url), { session });
  expect(trail(site)).toBe('aabbbbaa');
});

test('a banned proxy is in cooldown for that host only', async () => {
  let banned = 'a';
  const site = await serve((hit, res) => (banned.includes(hit.headers['x-proxy']) ? res.writeHead(403).end() : 'ok'));
  const client = createClient().use(withProxy(await proxies(), { isBanned: (resp) => resp.status === 403 }));
  for (const _ of [1, 2]) expect((await client.get(site.url).do()).status).toBe(200);
  banned = 'ab';
  expect((await client.get(site.url).do()).status).toBe(403);
  await expect(client.get(site.url).do()).rejects.toThrow(/all 2 proxies are in cooldown/);
  expect(trail(site)).toBe('abbb');
  expect((await client.get((await serve(() => 'ok')).url).do()).status).toBe(200);
});

test('a dead proxy is skipped, and is never replaced by a direct connection', async () => {
  const site = await serve(() => 'ok');
  const dead = `socks5://u:hunter2@127.0.0.1:${(await serveResets()).port}`;
  const error = await failure(createClient().use(withProxy(dead)).get(site.url).do());
  expect([error.code, site.hits]).toEqual(['NETWORK', []]);
  expect(error.message).toMatch(/the proxy socks5:\S+ failed/);
  expect(inspect(error, { depth: 9 })).not.toContain('hunter2');
  await createClient()
    .use(withProxy([dead, ...(await proxies())]))
    .post(site.url)
    .do();
  expect(trail(site)).toBe('a');
});

test('a list must hold proxies, and its errors hold no password', () => {
  expect(() => withProxy(['', '# none'])).toThrow(/at least one/);
  expect(() => withProxy('http://u:hunter/2@proxy.test')).toThrow('"http://***@proxy.test"');
  expect(() => withProxy('proxy.test:80:u:hunter2')).toThrow('"proxy.test:80:***"');
});

test.each([
  [{ HTTP_PROXY: true }, 'a'],
  [{ all_proxy: true }, 'a'],
  [{ HTTPS_PROXY: true }, '-'],
  [{ http_proxy: true, NO_PROXY: 'other.test, .site.test' }, '-'],
  [{ http_proxy: true, no_proxy: 'ite.test,site.test:1' }, 'a'],
  [{ http_proxy: true, no_proxy: '*' }, '-'],
  [{ http_proxy: true, no_proxy: '127.0.0.0/8' }, '-', '127.0.0.1'],
])('the environment %j goes by %s', async (env, expected, host = 'www.site.test') => {
  const [site, [proxy]] = [await serve(() => 'ok'), await proxies()];
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value === true ? proxy : value);
  onTestFinished(() => vi.unstubAllEnvs());
  const request = createClient({ lookup: loopbackLookup() }).get(`http://${host}:${site.port}/`);
  await request.do();
  await request.setProxy(false).do();
  expect(trail(site)).toBe(`${expected}-`);
});

test('a proxy that drops CONNECT serves http, and fails https after one connection', async () => {
  const [site, proxy] = [await serve(() => 'ok'), await serveProxy({ tunnels: false })];
  expect((await req.get(site.url).setProxy(proxy.url).do()).text()).toBe('ok');
  expect((await failure(req.get(`https://127.0.0.1:${site.port}`).setProxy(proxy.url).do())).code).toBe('NETWORK');
  expect(proxy.connections).toBe(2);
});

describe.runIf(openssl)('http and https origins are reached through', () => {
  async function fetchesThrough(proxy, keys = certificate()) {
    const [plain, secure] = [await serve(() => 'plain'), await serveTls(keys)];
    const client = createClient({ tls: { ca: keys.cert } }).use(withProxy(proxy));
    const texts = [];
    for (const { url } of [plain, secure, secure]) texts.push((await client.get(url).do()).text());
    expect([texts, secure.connections]).toEqual([['plain', 'secure', 'secure'], 1]);
    expect([plain.hits[0].headers['proxy-authorization'], secure.hits[0]['proxy-authorization']]).toEqual([
      undefined,
      undefined,
    ]);
    expect((await failure(req.get(secure.url).setProxy(proxy).do())).code).toBe('TLS');
    return secure;
  }

  test('an https proxy', async () => {
    const keys = certificate();
    await fetchesThrough(withUser((await serveProxy({ tls: keys })).url, 'u:p'), keys);
  });

  const tinyproxy = needs('tinyproxy', 'tinyproxy test');
  test.runIf(tinyproxy)('tinyproxy', async () => {
    const config = join(createTempDirectory(), 'tinyproxy.conf');
    const port = await runServer(tinyproxy, (free) => {
      writeFileSync(config, `Port ${free}\nListen 127.0.0.1\nTimeout 30\nBasicAuth user secret\n`);
      return ['-d', '-c', config];
    });
    const secure = await fetchesThrough(`http://user:secret@127.0.0.1:${port}`);
    await expect(req.get(secure.url).setProxy(`127.0.0.1:${port}`).do()).rejects.toThrow(/CONNECT with status 407/);
  });

  const microsocks = needs('microsocks', 'microsocks test');
  test.runIf(microsocks)('microsocks', async () => {
    const port = await runServer(microsocks, (free) => [
      '-i',
      '127.0.0.1',
      '-p',
      String(free),
      '-u',
      'user',
      '-P',
      'p@ss',
    ]);
    const secure = await fetchesThrough(`socks5h://user:p%40ss@127.0.0.1:${port}`);
    await expect(req.get(secure.url).setProxy(`socks5://user:wrong@127.0.0.1:${port}`).do()).rejects.toThrow(
      /Authentication failed/,
    );
  });
});
