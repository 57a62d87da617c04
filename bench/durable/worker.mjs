import { createSpider, withWarc } from '@spinneret/spider';

const [url, options] = process.argv.slice(2);
const { warc, ...spiderOptions } = JSON.parse(options);
const spider = createSpider({ name: 'bench', log: 'error', ...spiderOptions });
if (warc) spider.use(withWarc(warc));
const heapMb = [];
let pages = 0;
spider.onResp((ctx) => {
  ctx.addItem({ page: ctx.resp.title() });
  ctx.followLinks();
  if (++pages % 100_000 > 0) return;
  globalThis.gc?.();
  heapMb.push(Math.round(process.memoryUsage().heapUsed / 1e6));
});
spider.seedTask(url);
const started = performance.now();
await spider.wait();
const { user, system } = process.cpuUsage();
const perSecond = Math.round((pages * 1000) / (performance.now() - started));
process.send({ pages, perSecond, cpuMicrosPerPage: Math.round((user + system) / pages), heapMb }, () => process.exit());
