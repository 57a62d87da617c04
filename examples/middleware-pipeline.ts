// A middleware of your own around every request, and a pipeline that cleans, drops and enriches items.
import type { Middleware } from '@spinneret/req';
import { createSpider } from '@spinneret/spider';
import { startDemoSite } from './demo-site/server.ts';

const site = await startDemoSite();

const spider = createSpider<{ name: string; price: number; band?: string }>({ output: '-' });

const withRequestIds: Middleware = (next) => (request) => {
  spider.count('requests');
  return next(request.setHeader('x-request-id', crypto.randomUUID()));
};
spider.use(withRequestIds);

spider.onResp((ctx) => ctx.followLinks({ allow: `${site}/products{,/*}` }));
spider.onHTML('.price', (ctx, price) => ctx.addItem({ name: ctx.resp.title(), price: Number(price.text()) }));

spider.onItem((_ctx, item) => (item.name.startsWith('Cotton') ? null : item));
spider.onItem((_ctx, item) => ({ ...item, band: item.price < 5 ? 'budget' : 'premium' }));

const { counters } = await spider.seedTask(`${site}/products`).wait();
spider.log.info(`Tagged ${counters.requests} requests`);
