// Finds a site's broken links, anchors, images, scripts and styles, with every page that refers to each.
import { withFilterLimiter } from '@spinneret/req';
import { createSpider, withLinkCheck } from '@spinneret/spider';
import { startDemoSite } from './demo-site/server.ts';

const site = await startDemoSite();

const check = withLinkCheck();
const spider = createSpider({ log: 'error' }).use(check);
// The filter keeps this demo offline. Without it, external links are checked too.
spider.use(withFilterLimiter({ allow: site }));
await spider.seedTask(site).wait();
for (const result of check.listResults()) {
  if (result.ok === false) console.log(JSON.stringify(result));
}
