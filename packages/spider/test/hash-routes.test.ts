import { withBrowser } from '@spinneret/spider';
import { describe, expect, it } from 'vitest';
import { needs } from '../../../test/support/needs.js';
import { createRecordingSpider, links, serve } from './crawling.js';
import { crawlSite, LINK_STYLES } from './frontier-crawls.js';

const APPLICATION = `${links('#/red', '#!blue', '#top', '#/')}<script>document.title = location.hash || 'home'</script>`;

const CRAWL_STYLES = {
  ...LINK_STYLES,
  rules: (spider) => spider.rule({ name: 'page', url: '*' }),
};

describe.runIf(needs('chromium', 'hash route tests'))('in a browser', () => {
  it.each(Object.keys(CRAWL_STYLES))('each hash route is a page, with %s', { timeout: 90_000 }, async (style) => {
    const site = await serve({ '/': APPLICATION });
    const { spider, items } = createRecordingSpider();
    spider.use(withBrowser({ maxPages: 1 })).onResp((ctx) => ctx.addItem(ctx.resp.title()));
    await CRAWL_STYLES[style](spider).seedTask(site.url).wait();
    expect(items.sort()).toEqual(['#!blue', '#/red', 'home']);
  });
});

it('without a browser, hash routes are one page', async () => {
  const site = await serve({ '/': APPLICATION });
  await crawlSite(site.url);
  expect(site.paths()).toEqual(['/']);
});
