// Records a crawl as WARC, then reads prices from the archive without a request to the site.
import { createSpider, replayWarc, withWarc } from '@spinneret/spider';
import { startDemoSite } from './demo-site/server.ts';

const site = await startDemoSite();

const recorder = createSpider().use(withWarc('out/shop.warc.gz'));
recorder.onResp((ctx) => ctx.followLinks({ allow: ['/products*', '/products/*'] }));
await recorder.seedTask(site).wait();

const offline = createSpider({ transport: replayWarc('out/shop.warc.gz'), output: '-' });
offline.onResp((ctx) => ctx.followLinks({ allow: ['/products*', '/products/*'] }));
offline.onHTML('.price', (ctx, price) => ctx.addItem({ name: ctx.resp.title(), price: price.text() }));
await offline.seedTask(site).wait();
