import { withFilterLimiter } from '@spinneret/req';
import { createSpider } from '@spinneret/spider';
import { CONNECTIONS, job, report } from './job.mjs';

let titles = 0;
const spider = createSpider({
  concurrency: CONNECTIONS,
  hostConcurrency: CONNECTIONS,
  store: job.store,
  name: 'bench',
  ...job.options,
});
spider.onResp((ctx) => {
  if (ctx.resp.title()) titles++;
});
if (job.style === 'followLinks') spider.onResp((ctx) => ctx.followLinks());
else {
  spider.use(withFilterLimiter({ allow: job.origins.length > 1 ? '127.0.*.*' : job.origins[0] }));
  spider.onHTML('a[href]', (ctx, a) => ctx.addTask(a.attr('href')));
}
for (const seed of job.seeds) spider.seedTask(seed);
await spider.wait();
report({ titles });
