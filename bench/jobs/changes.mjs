// One pass of the mode 'changes'. It reports the store's size, and the heap after a tenth of the pages and after all.
import { statSync } from 'node:fs';
import { createSpider } from '@spinneret/spider';
import { CONNECTIONS, job } from './job.mjs';

async function runPass() {
  const options = { concurrency: CONNECTIONS, hostConcurrency: CONNECTIONS, output: 'changes.jsonl' };
  const spider = createSpider({ ...options, store: 'store', name: 'bench', mode: 'changes', itemKey: 'url' });
  const heapSamples = [];
  let pageCount = 0;
  spider.onResp((ctx) => {
    ctx.addItem({ url: ctx.resp.url, title: ctx.resp.title() });
    ctx.followLinks();
    if (++pageCount !== job.pageCount / 10 && pageCount !== job.pageCount) return;
    globalThis.gc();
    heapSamples.push(Math.round(process.memoryUsage().heapUsed / 2 ** 20));
  });
  const { pages, items, notModified, bytes, durationMs } = await spider.seedTask(job.seeds[0]).wait();
  const storeMb = Math.round(statSync('store/bench.mdb').size / 2 ** 20);
  return { pages, changes: items, notModified, bytes, durationMs, heapMb: heapSamples.join(' to '), storeMb };
}

console.table([await runPass(), await runPass(), await runPass(), await runPass()]);
