// A colly-style crawl: follow every link, and let a filter keep it on the site.
import { req, withFilterLimiter } from '@spinneret/req';
import { createSpider } from '@spinneret/spider';
import { startDemoSite } from './demo-site/server.ts';

const site = await startDemoSite();

const spider = createSpider({ output: { path: 'out/pages.csv', overwrite: true } });
spider.use(withFilterLimiter({ allow: [site] }));
spider.onHTML('a[href]', (ctx, a) => ctx.addTask(a.attr('href')));
spider.onResp((ctx) => ctx.addItem({ url: ctx.resp.url, title: ctx.resp.title() }));
spider.seedTask(req.get(site));
await spider.wait();
