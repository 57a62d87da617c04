// A JSON API with cursors. A 429 rests the host for its Retry-After, and the page is asked for again.
import { createSpider } from '@spinneret/spider';
import { z } from 'zod';
import { startDemoSite } from './demo-site/server.ts';

const site = await startDemoSite();

const Price = z.union([
  z.number(),
  z.literal([null, '']).transform(() => null),
  z.string().regex(z.regexes.number).transform(Number),
]);
const Product = z.object({ id: z.number(), name: z.string(), price: Price });
const Page = z.object({ data: z.array(z.custom<z.input<typeof Product>>()), next: z.string().nullish() });

const spider = createSpider({ output: '-', itemSchema: Product });
spider.onResp((ctx) => {
  const { data, next } = ctx.resp.json(Page);
  for (const product of data) ctx.addItem(product);
  if (next) ctx.addTask(ctx.req.clone().setParam('cursor', next));
});
await spider.seedTask(`${site}/api/products`).wait();
