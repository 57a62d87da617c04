// Reads a list that a script builds, after a click on "More". Needs playwright-core and Chromium.
import { createSpider, withBrowser } from '@spinneret/spider';
import { startDemoSite } from './demo-site/server.ts';

const site = await startDemoSite();

const spider = createSpider({ output: '-' });
spider.use(
  withBrowser({
    match: '/app/**',
    waitFor: '#stock li',
    page: (page) => page.click('#more'),
    block: ['image', 'font'],
    screenshot: 'out/screenshots',
  }),
);
spider.onHTML('#stock li', (ctx, li) => ctx.addItem({ name: li.text() }));
await spider.seedTask(`${site}/app/stock`).wait();
