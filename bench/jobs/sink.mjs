// Emits small items from generated responses into one output, and samples the heap as they pass.
import { HttpResponse } from '@spinneret/req';
import { createSpider } from '@spinneret/spider';
import { job, report } from './job.mjs';

const ITEMS_PER_PAGE = 100;
const pageCount = job.itemCount / ITEMS_PER_PAGE;
const spider = createSpider({
  output: job.output ?? job.database,
  allowPrivateNetwork: true,
  transport: async (request) => new HttpResponse({ request, status: 200, body: request.url }),
});
const heapSamples = [];
spider.onResp((ctx) => {
  const page = Number(ctx.req.parsedUrl.pathname.slice(1));
  for (let id = page * ITEMS_PER_PAGE; id < (page + 1) * ITEMS_PER_PAGE; id++) {
    ctx.addItem({ id, name: `Product ${id}`, price: id / 4, isInStock: id % 7 > 0, url: `https://shop.test/p/${id}` });
  }
  if (page !== pageCount / 10 && page !== pageCount - 1) return;
  globalThis.gc();
  heapSamples.push(process.memoryUsage().heapUsed / 2 ** 20);
});
spider.seedFrom(Array.from({ length: pageCount }, (_, page) => `http://shop.test/${page}`));
const startedAt = performance.now();
const { items } = await spider.wait();
if (items !== job.itemCount) throw new Error(`Expected ${job.itemCount} items; got ${items}`);
const itemsPerSecond = (1000 * items) / (performance.now() - startedAt);
report({ itemsPerSecond, earlyHeapMb: heapSamples[0], heapMb: heapSamples[1] });
