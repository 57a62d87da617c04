// Takes a site's pages from its sitemap, and downloads their images.
import { createSpider, withDownloads, withSitemaps } from '@spinneret/spider';
import { startDemoSite } from './demo-site/server.ts';

const site = await startDemoSite();

const spider = createSpider({ output: '-' });
spider.use(withSitemaps({ handler: 'product' }), withDownloads({ dir: 'out/images', fields: ['image'] }));
spider.route('product', (ctx) => {
  ctx.addItem({ name: ctx.resp.title(), image: ctx.resp.html()('main img').attr('src') });
});
await spider.seedTask(site).wait();
