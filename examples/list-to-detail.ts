// From a list to its detail pages, carrying what the list said in meta. This is what `npm start` runs.
import { resolve } from 'node:path';
import { createSpider } from '@spinneret/spider';
import { startDemoSite } from './demo-site/server.ts';

const site = await startDemoSite();
const path = resolve('out/products.csv');

const spider = createSpider({ output: { path, overwrite: true } });

const detail = spider.route<{ name: string }>('detail', (ctx) => {
  ctx.addItem({ name: ctx.meta.name, price: Number(ctx.resp.html()('.price').text()), url: ctx.resp.url });
});

const list = spider.route('list', (ctx) => {
  for (const a of ctx.resp.select('.product a')) {
    ctx.addTask(a.attr('href'), { handler: detail, meta: { name: a.text() } });
  }
  ctx.followLinks({ selector: 'a[rel=next]', handler: list });
});

spider.seedTask(`${site}/products`, list);

const items = [];
for await (const item of spider.items()) items.push(item);
console.table(items);
console.log(`Wrote ${items.length} items to ${path}`);
