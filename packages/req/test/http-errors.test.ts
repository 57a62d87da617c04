import { createClient, req, withRetry } from '@spinneret/req';
import { createSpider } from '@spinneret/spider';
import { expect, test } from 'vitest';
import { serve } from '../../../test/support/serve.ts';
import { redirect } from './support/network.ts';

const serveStatuses = () =>
  serve(({ url }, res) => res.writeHead(Number(url.slice(1)) || 404, { location: '/200' }).end('detail'));

test('throwHttpErrors rejects after the retries, with the response', async () => {
  const site = await serveStatuses();
  const api = createClient({ baseUrl: site.url, throwHttpErrors: true }).use(withRetry({ retries: 1, baseDelayMs: 1 }));
  const error = await api
    .get('503')
    .do()
    .catch((thrown) => thrown);
  expect([error.code, error.response.text(), site.hits.length]).toEqual(['HTTP_STATUS', 'detail', 2]);
  await expect(api.get('404').stream()).rejects.toMatchObject({ code: 'HTTP_STATUS' });
  await expect(req.get(site.url).setThrowHttpErrors(true).do()).rejects.toThrow(/HTTP status 404/);
});

test('throwHttpErrors delivers what the request asked for', async () => {
  const api = createClient({ baseUrl: (await serveStatuses()).url, throwHttpErrors: true });
  const requests = [
    api.get('302'),
    api.get('302').disableRedirect(),
    api.get('304'),
    api.get('404').setThrowHttpErrors(false),
  ];
  expect(await Array.fromAsync(requests, async (request) => (await request.do()).status)).toEqual([200, 302, 304, 404]);
});

test("a spider ignores its client's throwHttpErrors", async () => {
  const statuses = [];
  const client = createClient({ throwHttpErrors: true });
  const spider = createSpider({ client, acceptStatus: [404], log: 'silent' });
  spider.onResp((ctx) => void statuses.push(ctx.resp.status));
  spider.seedTask(`${(await serveStatuses()).url}/404`);
  await spider.wait();
  expect(statuses).toEqual([404]);
});

test('redirectChain has the URL and status of each redirect', async () => {
  const { url } = await serve({ '/a': redirect('/b', 301), '/b': redirect('/c', 307), '/c': '' });
  expect((await req.get(`${url}/a`).do()).redirectChain).toEqual([
    { url: `${url}/a`, status: 301 },
    { url: `${url}/b`, status: 307 },
  ]);
  expect((await req.get(`${url}/c`).do()).redirectChain).toEqual([]);
});

test.each([
  ['post', { json: { password: 'x' }, headers: {} }, 'req.post(url).setJsonBody(json).addHeaders(headers).do()'],
  ['get', { searchParams: {} }, 'req.get(url).addParams(searchParams).do()'],
  ['put', { name: 'axios' }, 'req.put(url).setJsonBody(value).do()'],
  ['patch', 'text', 'req.patch(url).setBody(body).do()'],
  ['options', { timeout: 1 }, 'req.options(url).setTimeout(timeout).do()'],
])('%s(url, %j) is refused with the builder call', (method, options, call) => {
  expect(() => req[method]('http://127.0.0.1/', options)).toThrow(call);
});
