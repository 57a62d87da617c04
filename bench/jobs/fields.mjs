import { withFilterLimiter } from '@spinneret/req';
import { createSpider, withWarc } from '@spinneret/spider';
import { OUTPUT, RULE_FIELDS, readFields } from './fields-job.mjs';
import { CONNECTIONS, job } from './job.mjs';

const readFieldsByXPath = (resp) => ({
  url: resp.url,
  title: resp.xpath('//title').join(''),
  headings: resp.xpath('//h1 | //h2 | //h3'),
  summary: resp.xpath('(//body//p)[1]').join(''),
  paragraphCount: Number(resp.xpath('count(//p)')[0]),
  firstCell: resp.xpath('(.//td)[1]', resp.xpathNodes('(//table[.//td])[1]')).join(''),
});

const spider = createSpider({
  concurrency: CONNECTIONS,
  hostConcurrency: CONNECTIONS,
  store: job.store,
  name: 'bench',
  ...job.options,
  output: OUTPUT,
});
if (job.style === 'rules') spider.rule({ name: 'page', url: '/**', fields: RULE_FIELDS });
else {
  spider.use(withFilterLimiter({ allow: job.origins[0] }));
  spider.onHTML('a[href]', (ctx, a) => ctx.addTask(a.attr('href')));
  if (job.style === 'xpath') spider.onResp((ctx) => ctx.addItem(readFieldsByXPath(ctx.resp)));
  else spider.onResp((ctx) => ctx.addItem(readFields(ctx.resp.html(), ctx.resp.url)));
}
if (job.warc) spider.use(withWarc(job.warc));
await spider.seedTask(job.seeds[0]).wait();
