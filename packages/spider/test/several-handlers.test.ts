import { describe, expect, it } from 'vitest';
import { createRecordingSpider, getPath, links, serve } from './crawling.js';
import { listStoreOptions } from './frontier-crawls.js';

const stores = await listStoreOptions('handler tests on Redis');

function createRoutedSpider(options) {
  const recorded = createRecordingSpider({ obeyRobots: false, ...options });
  const calls = [];
  for (const name of ['price', 'reviews', 'stock']) {
    recorded.spider.route(name, (ctx) => void calls.push(`${name} ${getPath(ctx.req.url)}`));
  }
  recorded.spider.onResp((ctx) => void calls.push(`shared ${getPath(ctx.req.url)}`));
  return { ...recorded, calls };
}

describe.each(stores)('on the $kind store', ({ createOptions }) => {
  it('each handler of a URL runs once, and so do the shared hooks', async () => {
    const site = await serve(({ url }) => url);
    const { spider, calls } = createRoutedSpider(createOptions());
    spider.onResp((ctx) => {
      for (const name of ['price', 'reviews', 'price', 'reviews']) ctx.addTask('/a', name);
      ctx.addTask(ctx.isSeed ? '/b' : '/a', 'stock');
    });
    const { pages } = await spider.seedTask(site.url).wait();
    expect([pages, calls.sort()]).toEqual([
      3,
      ['price /a', 'reviews /a', 'shared /', 'shared /a', 'shared /b', 'stock /a', 'stock /b'],
    ]);
  });

  it('a dedupe string admits one of its handlers', async () => {
    const site = await serve(({ url }) => url);
    const { spider, calls } = createRoutedSpider(createOptions());
    for (const handler of ['price', 'stock']) spider.seedTask(site.url, { handler, dedupe: 'product 1' });
    await spider.wait();
    expect(calls).toEqual(['shared /', 'price /']);
  });
});

it.each(stores.slice(1))('a new pass revisits a URL for each handler: $kind', async ({ createOptions }) => {
  const site = await serve(({ url }) => url);
  const options = { ...createOptions(), mode: 'incremental' };
  const first = createRoutedSpider(options).spider;
  first.onResp((ctx) => {
    for (const handler of ['price', 'stock']) ctx.addTask('/a', { handler, revisit: true });
  });
  await first.seedTask(site.url).wait();
  const { spider, calls } = createRoutedSpider(options);
  await spider.seedTask(site.url).wait();
  expect(calls.sort()).toEqual(['price /a', 'shared /', 'shared /a', 'stock /a']);
});

it('a closure that is created on every page is one handler', async () => {
  const site = await serve(({ url }) => url + links('/a', '/b'));
  const { spider, items } = createRecordingSpider({ maxRequests: 20 });
  const createHandler = () => (ctx) => {
    ctx.addItem(getPath(ctx.req.url));
    ctx.followLinks({ handler: createHandler() });
  };
  await spider.seedTask(`${site.url}/a`, createHandler()).wait();
  expect(items).toEqual(['/a', '/b']);
});
