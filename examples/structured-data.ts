// What a page says about itself in JSON-LD and OpenGraph.
import { createSpider, structuredData } from '@spinneret/spider';
import { startDemoSite } from './demo-site/server.ts';

const site = await startDemoSite();

const spider = createSpider({ output: '-' });
spider.onResp((ctx) => {
  const { findByType, openGraph } = structuredData(ctx.resp);
  const [article] = findByType('Article');
  ctx.addItem({ headline: article?.headline, image: openGraph.image });
});
await spider.seedTask(`${site}/guide`).wait();
