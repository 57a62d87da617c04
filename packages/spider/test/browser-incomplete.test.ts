import { withBrowser } from '@spinneret/spider';
import { describe, expect, test } from 'vitest';
import { needs } from '../../../test/support/needs.js';
import { createRecordingSpider, createTempDirectory, serve } from './crawling.js';

const createPage = (path) => `<ul></ul><script>
  fetch('${path}').then(async (response) => response.ok && (document.querySelector('ul').innerHTML = await response.text()));
</script>`;

describe.runIf(needs('chromium', 'browser tests'))('incomplete pages', { timeout: 120_000 }, () => {
  test.each([
    ['status 503', (res) => res.writeHead(503).end(), /rows: status 503/],
    ['a reset connection', (res) => res.destroy(), /GET \S+\/rows: /],
  ])(
    'a data request that ends in %s is a failure, and retryFailed renders the page again',
    async (_, fail, message) => {
      let isHealthy = false;
      const site = await serve({
        '/': createPage('/rows'),
        '/rows': (_hit, res) => void (isHealthy ? res.end('<li>1') : fail(res)),
      });
      const { spider, items } = createRecordingSpider({ store: createTempDirectory(), syncStore: false });
      spider.use(withBrowser()).route('list', (ctx) => ctx.addItem(ctx.resp.select('li').length));
      spider.seedTask(site.url, 'list');
      expect(await spider.wait()).toMatchObject({ ok: false, pages: 1, failed: 1 });
      expect(JSON.stringify(await spider.failures())).toMatch(message);
      isHealthy = true;
      expect(await spider.configure({ retryFailed: true }).wait()).toMatchObject({ ok: true });
      expect(items).toEqual([0, 1]);
    },
  );

  test('a data request that ends in status 404 is no failure', async () => {
    const site = await serve({ '/': createPage('/missing') });
    const { spider } = createRecordingSpider();
    expect(await spider.use(withBrowser()).seedTask(site.url).wait()).toMatchObject({ ok: true, pages: 1 });
  });

  test('the response has the content of open shadow trees', async () => {
    const page = `<!doctype html><product-card data-x="</a>"><b slot=name>Silk &lt;3</b></product-card><br><noscript><i>x</i></noscript>
      <script>
        customElements.define('price-tag', class extends HTMLElement {
          constructor() { super(); this.attachShadow({ mode: 'open' }).innerHTML = '<a href="/buy">5 &lt; 6</a>'; }
        });
        document.querySelector('product-card').attachShadow({ mode: 'open' }).innerHTML =
          '<style>b { color: red }</style><price-tag></price-tag><slot name=name>Unnamed</slot><slot name=note>!</slot>';
      </script>`;
    const site = await serve({ '/': page });
    const { spider, items } = createRecordingSpider();
    spider.use(withBrowser()).onHTML('product-card', (ctx, card) => {
      ctx.addItem([card.text(), card.attr('data-x'), ctx.resp.links(), ctx.resp.select('br, noscript > i').length]);
      ctx.addItem(ctx.resp.text().slice(0, 15));
    });
    await spider.seedTask(site.url).wait();
    expect(items).toEqual([['5 < 6!Silk <3', '</a>', [`${site.url}/buy`], 2], '<!DOCTYPE html>']);
  });
});
