import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { createServer } from 'node:http';
import { createClient } from '@spinneret/req';
import { expect, onTestFinished, test, vi } from 'vitest';
import { serve } from '../../../test/support/serve.ts';
import { listen, loopbackLookup } from './support/network.ts';

test('a client keeps at most 1,024 idle sockets, and closes those of the oldest hosts', async () => {
  const site = await listen(createServer({ keepAliveTimeout: 60_000 }, (_, res) => res.end()));
  await using client = createClient({ lookup: loopbackLookup() });
  const get = (index) => client.get(`http://host${index}.test:${site.port}/`).do();
  for (let index = 0; index < 1040; index++) await get(index);
  await vi.waitFor(() => expect(site.sockets.size).toBe(1024), 10_000);
  await get(1039);
  expect(site.connections).toBe(1040);
  await get(0);
  expect(site.connections).toBe(1041);
});

test('origins whose URLs share a prefix do not share a connection', async () => {
  const site = await serve((hit) => hit.headers.host);
  const client = createClient({ lookup: loopbackLookup() });
  for (const host of ['a.test', 'a.test.test', 'user@a.test', 'a.test']) {
    const url = new URL(`http://${host}:${site.port}/`);
    expect((await client.get(url).do()).text()).toBe(url.host);
  }
});

test("a subscriber to undici's diagnostics channel sees every response header", async () => {
  const site = await serve((_, res) => res.writeHead(200, { 'x-trace': 'abc' }).end());
  const fields = [];
  const onHeaders = ({ response }) => fields.push(...response.headers.map(String));
  subscribe('undici:request:headers', onHeaders);
  onTestFinished(() => unsubscribe('undici:request:headers', onHeaders));
  expect((await createClient().get(site.url).do()).headers.get('x-trace')).toBe('abc');
  expect(fields.slice(0, 2)).toEqual(['x-trace', 'abc']);
});
