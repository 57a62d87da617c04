// Scrapy's style: handlers are generators that yield tasks and items. It starts from a search form.
import { createSpider } from '@spinneret/spider';
import { startDemoSite } from './demo-site/server.ts';

const site = await startDemoSite();

const spider = createSpider({ output: '-' });

const product = spider.route<{ query: string }>('product', function* (ctx) {
  yield { query: ctx.meta.query, name: ctx.resp.title(), price: ctx.resp.html()('.price').text() };
});

const results = spider.route<{ query: string }>('results', function* (ctx) {
  for (const url of ctx.resp.xpath('//li[@class="product"]/a/@href')) yield ctx.task(url, { handler: product });
});

const search = spider.route('search', function* (ctx) {
  for (const query of ['silk', 'linen']) {
    yield ctx.task(ctx.resp.form('form', { fields: { q: query } }), { handler: results, meta: { query } });
  }
});

await spider.seedTask(`${site}/search`, search).wait();
