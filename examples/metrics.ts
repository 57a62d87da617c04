// Serves a crawl's stats for Prometheus while it runs, and prints them at the end.
import { createSpider, withMetrics } from '@spinneret/spider';
import { startDemoSite } from './demo-site/server.ts';

const site = await startDemoSite();

const metrics = withMetrics({ port: 0 });
const spider = createSpider().use(metrics);
spider.onResp((ctx) => ctx.followLinks());
await spider.seedTask(site).wait();
console.log(metrics.text());
