import { createSpider } from '@spinneret/spider';
import { expect, it } from 'vitest';
import { serve } from './crawling.js';

it('passes the item itself to an onItem hook that is registered after addItem', async () => {
  const site = await serve(() => '<h1>Title</h1>');
  const received = [];
  const spider = createSpider({ log: 'silent' });
  spider.onHTML('h1', (ctx, heading) => {
    ctx.addItem({ title: heading.text() });
    spider.onItem((_ctx, item) => void received.push(item));
  });
  await spider.seedTask(site.url).wait();
  expect(received).toEqual([{ title: 'Title' }]);
});
