import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { createSpider, withDashboard } from '@spinneret/spider';
import { expect, test } from 'vitest';
import { serveTreeSite } from './command.js';
import { serve } from './crawling.js';
import { parseReport } from './report-pages.js';

async function sendRequest(url, options = {}) {
  const [response] = await once(request(url, options).end(), 'response');
  return response;
}

test('serves a read-only page to loopback names, streams the final state, and then closes', async () => {
  const site = await serveTreeSite(5, 1);
  const dashboard = withDashboard();
  const spider = createSpider({ log: 'silent' })
    .use(dashboard)
    .onResp((ctx) => ctx.followLinks());
  const run = spider.seedTask(site.seed).wait();
  await site.holding();
  const { url } = dashboard;
  expect(parseReport(await text(await sendRequest(url))).data).toMatchObject({ state: 'running', total: { pages: 1 } });
  const getStatus = async (path, options) => (await sendRequest(url + path, options)).resume().statusCode;
  expect(await getStatus('', { headers: { host: 'localhost:9000' } })).toBe(200);
  expect(await getStatus('', { headers: { host: 'localhost.other.test' } })).toBe(403);
  expect(await getStatus('events', { headers: { host: 'other.test' } })).toBe(403);
  expect(await getStatus('', { method: 'POST' })).toBe(405);
  expect(await getStatus('main.js')).toBe(404);

  const events = text(await sendRequest(`${url}events`));
  site.release();
  await run;
  const lastEvent = JSON.parse((await events).trim().split('\n\n').at(-1).slice('data: '.length));
  expect(lastEvent.data).toMatchObject({ state: 'finished', total: { pages: 5, pending: 0 } });
  expect(dashboard.url).toBeUndefined();
  await expect(sendRequest(url)).rejects.toThrow();
});

test('a port in use stops the crawl before any request', async () => {
  const site = await serve({ '/': 'home' });
  const spider = createSpider({ log: 'silent' }).use(withDashboard({ port: site.port }));
  await expect(spider.seedTask(site.url).wait()).rejects.toThrow(`The dashboard cannot use port ${site.port}`);
  expect(site.hits).toEqual([]);
});

test('refuses a second spider', () => {
  const dashboard = withDashboard();
  createSpider().use(dashboard);
  expect(() => createSpider().use(dashboard)).toThrow('withDashboard describes one spider');
});
