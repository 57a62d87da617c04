import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { serve } from './support/serve.js';

// Keeps a title and a link from each page, in an item, in a queued task's meta and in a list of its own.
const script = `
  import { createSpider } from '@spinneret/spider';
  const spider = createSpider({ log: 'silent', maxRequests: 200 });
  const kept = [];
  spider.onItem((ctx, item) => kept.push(item));
  spider.onResp((ctx) => {
    const title = ctx.resp.between('<title>', '</title>');
    const link = ctx.resp.text().match(/href="(.*?)"/)[1];
    kept.push(ctx.resp.title(), ctx.resp.links()[0]);
    ctx.addItem({ title, nested: [{ link }] });
    ctx.addTask(link, { meta: { title }, dedupe: link, priority: -1 });
  });
  for (let page = 0; page < 200; page++) spider.seedTask(process.argv[1] + '/' + page);
  const { pages, pending } = await spider.wait();
  gc();
  const { heapUsed, external } = process.memoryUsage();
  console.log(JSON.stringify({ pages, pending, kept: kept.length, megabytes: (heapUsed + external) / 2 ** 20 }));
`;

it('keeps no page alive through a task or an item', async () => {
  const filler = `<p>${'text '.repeat(400_000)}`;
  const site = await serve(
    ({ url }) => `<title>The title of page ${url}</title><a href="/a-long-enough-link${url}">x</a>${filler}`,
  );
  const flags = ['--expose-gc', '--input-type=module', '-e', script, site.url];
  const result = JSON.parse((await promisify(execFile)(process.execPath, flags)).stdout);
  expect(result).toMatchObject({ pages: 200, pending: 200, kept: 600 });
  expect(result.megabytes).toBeLessThan(100);
});
