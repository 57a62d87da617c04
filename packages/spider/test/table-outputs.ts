import { createSpider } from '@spinneret/spider';
import { serve } from './crawling.js';

/** Runs a crawl of one page that emits `items`. */
export async function writeItems(output, items, options = {}) {
  const site = await serve({ '/': 'page' });
  const spider = createSpider({ output, log: 'silent', obeyRobots: false, ...options });
  spider.onResp((ctx) => {
    for (const item of items) ctx.addItem(item);
  });
  return spider.seedTask(site.url).wait();
}

export const createItems = (count, createItem) => Array.from({ length: count }, (_, index) => createItem(index));
