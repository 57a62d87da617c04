// An HTML table to CSV, with each row's link as an extra column.
import { createSpider } from '@spinneret/spider';
import { startDemoSite } from './demo-site/server.ts';

const site = await startDemoSite();

const spider = createSpider({ output: { path: 'out/prices.csv', overwrite: true } });
spider.onResp((ctx) => {
  for (const row of ctx.resp.table('#prices', { attrs: ['href'] })) ctx.addItem(row);
});
await spider.seedTask(`${site}/prices`).wait();
