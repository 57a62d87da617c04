// The contenders that several suites share, and the check that they did the same work.
import { join } from 'node:path';
import { BENCH } from './paths.mjs';

export const SCRAPY = process.env.SCRAPY ?? 'scrapy';

export const script = (name, path, more) => ({
  name,
  command: () => [process.execPath, '--expose-gc', join(BENCH, path)],
  peer: path.startsWith('peers/'),
  ...more,
});
export const slow = (contender) => ({ ...contender, slow: true });

export const onHTML = script('onHTML', 'jobs/crawl.mjs', { job: { style: 'onHTML' } });
export const followLinks = script('followLinks', 'jobs/crawl.mjs', { job: { style: 'followLinks' } });
export const spiderRs = script('spider-rs', 'peers/spider-rs.mjs');
export const crawler = script('crawler', 'peers/crawler.mjs');
export const crawlee = script('crawlee', 'peers/crawlee.mjs', { slow: true });
export const scrapy = {
  name: 'scrapy',
  command: () => ['env', 'PYTHONDONTWRITEBYTECODE=1', SCRAPY, 'runspider', join(BENCH, 'peers/scrapy_spider.py')],
  needs: [SCRAPY],
  slow: true,
};

export function sameWork({ work, titles }, usual) {
  if (work.pages < 2) return 'followed no link';
  if (work.repeats > 0) return `fetched ${work.repeats} pages twice`;
  if (work.pages !== usual.pages) return `fetched ${work.pages} pages, not ${usual.pages}`;
  if (work.digest !== usual.digest) return 'fetched other pages, or other bytes';
  if (titles < 0.9 * work.pages) return `read only ${titles} titles`;
}
