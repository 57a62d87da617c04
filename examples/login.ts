// Logs in before the crawl. form() sends the hidden CSRF token along, and the cookie is kept.
import { createSpider } from '@spinneret/spider';
import { startDemoSite } from './demo-site/server.ts';

const site = await startDemoSite();

const spider = createSpider({ output: '-' });
spider.onStart(async (ctx) => {
  const page = await ctx.fetch(`${site}/login`);
  const answer = await ctx.fetch(page.form('#login', { fields: { user: 'demo', password: 'demo' } }));
  if (answer.url.endsWith('/login')) throw new Error('The site refused the login');
});
spider.onHTML('.order', (ctx, order) => ctx.addItem({ id: order.attr('id'), product: order.text() }));
await spider.seedTask(`${site}/orders`).wait();
