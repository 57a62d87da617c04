// Fills the queue from hub pages of 1,000 links each, then times the pages that follow.
import { HttpResponse } from '@spinneret/req';
import { createSpider } from '@spinneret/spider';
import { CONNECTIONS, job, report } from './job.mjs';

const LINKS = 1000;
const { queued, hosts = 1, warmUp = 0, pages = 0 } = job;
const origin = (number) => job.origins?.[number % hosts] ?? `http://shop-${number % hosts}.test`;

const spider = createSpider({
  concurrency: CONNECTIONS,
  hostConcurrency: CONNECTIONS,
  store: job.store,
  allowPrivateNetwork: true,
  // Without a server, only the engine's own work is left.
  transport: job.origins ? undefined : async (request) => new HttpResponse({ request, status: 200, body: '' }),
});

let hubsLeft = queued / LINKS;
let done = 0;
let since;
const figures = {};
const hub = spider.route('hub', (ctx) => {
  const first = Number(ctx.req.url.split('/').at(-1)) * LINKS;
  for (let id = first; id < first + LINKS; id++) ctx.addTask(`${origin(id)}/catalogue/garden/product-${id}.html`);
  hubsLeft--;
});
spider.onResp(() => {
  if (hubsLeft > 0) return;
  if (done === warmUp) since = process.cpuUsage();
  if (done++ !== warmUp + pages) return;
  const { user, system } = process.cpuUsage(since);
  if (pages > 0) figures.microsPerPage = (user + system) / pages;
  globalThis.gc();
  figures.heapMb = process.memoryUsage().heapUsed / 2 ** 20;
  spider.stop();
});
for (let id = 0; id < queued / LINKS; id++) spider.seedTask(`${origin(id)}/hub/${id}`, { handler: hub, priority: 1 });
const { pending, failed } = await spider.wait();
if (failed > 0) throw new Error(`${failed} pages failed`);
report({ ...figures, pending });
