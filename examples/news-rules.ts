// A GBK news site by rules, with POST pagination, to a CSV file that Excel reads.
import { req } from '@spinneret/req';
import { createSpider } from '@spinneret/spider';
import { startDemoSite } from './demo-site/server.ts';

const site = await startDemoSite();

const spider = createSpider({ output: { path: 'out/news.csv', overwrite: true } });
spider.rule({
  name: 'list',
  url: '/news/list',
  each: 'ul.news li',
  fields: { title: 'a', url: 'a@href' },
  next: { param: 'page' },
});
spider.rule({ name: 'story', from: 'list.url', fields: { body: '#content' } });
await spider.seedTask(req.post(`${site}/news/list`).setFormBody({ page: 1 })).wait();
