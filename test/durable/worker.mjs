// A crawl in its own process: node worker.mjs URL OPTIONS_JSON
import { withDelayLimiter, withParallelismLimiter } from '@spinneret/req';
import { createSpider } from '@spinneret/spider';

const [url, json] = process.argv.slice(2);
const { delayMs, maxParallel, hookMs, poison, ...options } = JSON.parse(json);
const spider = createSpider({ log: 'error', ...options });
if (delayMs) spider.use(withDelayLimiter({ delayMs }));
if (maxParallel) spider.use(withParallelismLimiter({ max: maxParallel }));
spider.onResp((ctx) => {
  if (ctx.resp.title() === poison) process.kill(process.pid, 'SIGKILL');
  ctx.addItem({ page: ctx.resp.title() });
  ctx.followLinks();
});
if (hookMs) spider.onResp(() => new Promise((resolve) => setTimeout(resolve, hookMs)));
spider.seedTask(url);
await spider.wait();
