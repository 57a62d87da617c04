import { expect, test } from 'vitest';
import { createRecordingSpider, createTempDirectory, serve } from './crawling.js';

test('a 304 that repeats a content header keeps the stored one, so the item is unchanged', async () => {
  const site = await serve(({ headers }, res) => {
    res.setHeader('etag', '"1"').setHeader('content-language', 'de');
    if (headers['if-none-match'] === '"1"') return void res.writeHead(304).end();
    return '<p>Hallo';
  });
  const store = createTempDirectory();
  async function runPass() {
    const { spider, items } = createRecordingSpider({ store, mode: 'changes', itemKey: 'id' });
    spider.onResp((ctx) => ctx.addItem({ id: 1, language: ctx.resp.headers.get('content-language') }));
    const { notModified } = await spider.seedTask(site.url).wait();
    return { items, notModified };
  }
  expect(await runPass()).toMatchObject({ items: [{ change: 'added', item: { language: 'de' } }], notModified: 0 });
  expect(await runPass()).toEqual({ items: [], notModified: 1 });
});
