import { hash } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { openCrawl, withSitemaps } from '@spinneret/spider';
import { describe, expect, test } from 'vitest';
import { DATABASES } from '../../../test/support/databases.js';
import { createWorkspace, parseJsonLines, waitUntil } from './command.js';
import { createRecordingSpider, createTempDirectory, links, range, serve } from './crawling.js';
import { startStores } from './store/stores.js';

const stores = (await startStores('Redis tests of changes')).filter(({ kind }) => kind !== 'memory');

/** `/` links to two lists, which link to products. `statuses` overrides a path's answer; pages have ETags. */
async function serveShop(productCount = 20) {
  const prices = new Map(range(productCount, (sku) => [sku, 10 + sku]));
  const shop = { prices, statuses: {}, priceClass: 'price', bodyCount: 0 };
  const renderPage = (path) => {
    const [, kind, number] = path.split('/');
    if (kind === 'list')
      return links(...[...prices.keys()].filter((sku) => sku % 2 === Number(number)).map((sku) => `/product/${sku}`));
    if (kind !== 'product') return path === '/' ? links('/list/0', '/list/1') : undefined;
    return prices.has(Number(number))
      ? `<h1>${number}</h1><p class=${shop.priceClass}>${prices.get(Number(number))}`
      : undefined;
  };
  const site = await serve(({ url, headers }, res) => {
    const html = renderPage(url);
    if (shop.statuses[url] || html === undefined) return void res.writeHead(shop.statuses[url] ?? 404).end();
    res.setHeader('etag', `"${hash('sha1', html)}"`);
    if (headers['if-none-match'] === res.getHeader('etag')) return void res.writeHead(304).end();
    shop.bodyCount++;
    return html;
  });
  return Object.assign(shop, site);
}

const RULES = [
  { name: 'list', url: ['/', '/list/*'] },
  { name: 'product', url: '/product/*', fields: { sku: 'h1', price: '.price' } },
];

describe.each(stores)('on $kind', ({ newAddress }) => {
  async function startMonitor(productCount) {
    const shop = await serveShop(productCount);
    const { location: store, name } = newAddress();
    async function runPass(options, setUp = () => {}) {
      const { spider, items } = createRecordingSpider({
        store,
        name,
        mode: 'changes',
        itemKey: 'sku',
        retries: 0,
        ...options,
      });
      await setUp(spider.rules(RULES).seedTask(shop.url));
      const stats = await spider.wait();
      return { stats, items, changes: items.map(({ change, key }) => `${change} ${key}`).sort() };
    }
    return { shop, runPass, address: { store, name } };
  }

  test('reports what was added, changed, changed back, unlinked and deleted', async () => {
    const { shop, runPass } = await startMonitor();
    expect((await runPass()).changes).toEqual(range(20, (sku) => `added ${sku}`).sort());
    shop.prices.set(20, 1).set(3, 99).delete(4);
    shop.statuses['/product/5'] = 410;
    const second = await runPass();
    expect(second.changes).toEqual(['added 20', 'changed 3', 'removed 4', 'removed 5']);
    expect(second.items).toContainEqual({ change: 'removed', key: '4', item: { sku: '4', price: '14' } });
    expect(second.items).toContainEqual({
      change: 'changed',
      key: '3',
      item: { sku: '3', price: '99' },
      previous: { sku: '3', price: '13' },
      changedFields: ['price'],
    });
    expect(second.stats).toMatchObject({
      ok: true,
      items: 4,
      changes: { added: 1, changed: 1, removed: 2, unchanged: 17 },
    });
    shop.prices.set(3, 13).set(4, 14);
    expect((await runPass()).changes).toEqual(['added 4', 'changed 3']);
  });

  test('one spider runs pass after pass from the same seeds', async () => {
    const { shop, address } = await startMonitor();
    const { spider, items } = createRecordingSpider({ ...address, mode: 'changes', itemKey: 'sku' });
    spider
      .rules(RULES)
      .seedTask(`${shop.url}/list/0`)
      .seedFrom([`${shop.url}/list/1`]);
    for (const price of [1, 2, 3]) {
      shop.prices.set(0, price);
      expect(await spider.wait()).toMatchObject({ ok: true, pages: 22 });
    }
    expect(items.slice(20)).toMatchObject([{ item: { price: '2' } }, { item: { price: '3' } }]);
  });

  test('downloads no unchanged body, and runs changed code on the stored ones', async () => {
    const { shop, runPass } = await startMonitor();
    await runPass();
    shop.bodyCount = 0;
    expect(await runPass()).toMatchObject({ changes: [], stats: { notModified: 23, cacheHits: 0, bytes: 0 } });
    const { changes } = await runPass({}, (spider) => spider.onItem((_ctx, item) => ({ ...item, currency: 'EUR' })));
    expect([changes.length, shop.bodyCount]).toEqual([20, 0]);
    await runPass({ revalidate: false });
    expect(shop.bodyCount).toBe(23);
  });

  test('removes nothing behind a page that failed, however long it fails', async () => {
    const { shop, runPass } = await startMonitor(21);
    await runPass();
    shop.statuses['/list/1'] = 403;
    shop.prices.set(0, 1).set(22, 1).delete(2);
    expect((await runPass()).changes).toEqual(['added 22', 'changed 0']);
    expect((await runPass({ acceptChanges: true })).changes).toEqual(['removed 2']);
    shop.statuses = { '/product/6': 403 };
    shop.prices.delete(8);
    expect((await runPass()).changes).toEqual(['removed 8']);
    shop.statuses = {};
    expect((await runPass()).changes).toEqual([]);
  });

  test.each([{ maxRequests: 6 }, { maxItems: 3 }])('removes nothing when %j ends the pass', async (limit) => {
    const { shop, runPass } = await startMonitor(60);
    await runPass();
    expect(await runPass({ ...limit, concurrency: 1 })).toMatchObject({
      changes: [],
      stats: { ok: true, reason: Object.keys(limit)[0] },
    });
    shop.prices.set(0, 1).delete(59);
    expect((await runPass()).changes).toEqual(['changed 0', 'removed 59']);
  });

  test('publishes nothing during an outage or for a renamed class, until that is accepted', async () => {
    const { shop, runPass } = await startMonitor();
    await runPass();
    shop.statuses['/'] = 403;
    await expect(runPass()).rejects.toMatchObject({ code: 'SEEDS_FAILED' });
    Object.assign(shop, { statuses: {}, priceClass: 'amount' });
    for (const _attempt of [1, 2]) {
      const { stats, changes } = await runPass();
      expect([stats.ok, changes]).toEqual([false, []]);
      expect(stats.health.problems).toEqual([{ code: 'FILL_RATE_DROP', field: 'price', message: expect.any(String) }]);
      expect(stats.health.problems[0].message).toMatch(
        /^price: filled in 100% of items before and 0% now \(selector "\.price", e\.g\. http:\S+\/product\/\d+\)$/,
      );
    }
    expect((await runPass({ acceptChanges: true })).changes).toHaveLength(20);
    expect(await runPass()).toMatchObject({ changes: [], stats: { ok: true } });
  });

  test('an item on two pages keeps one version, and a failed sitemap removes nothing', async () => {
    const { location: store, name } = newAddress();
    const pages = { '/': 'home', '/a': 'short', '/b': 'long', '/c': 'other' };
    const site = await serve(pages);
    const sitemap = ['a', 'b', 'c'].map((path) => `<url><loc>${site.url}/${path}</loc></url>`).join('');
    const runPass = async () => {
      const { spider, items } = createRecordingSpider({
        store,
        name,
        mode: 'changes',
        itemKey: 'id',
        acceptChanges: true,
      });
      spider.use(withSitemaps({ urls: [`${site.url}/sitemap.xml`] }));
      spider.onResp((ctx) =>
        ctx.addItem({ id: /[ab]$/.test(ctx.req.url) ? 'both' : ctx.req.url, text: ctx.resp.text() }),
      );
      await spider.seedTask(site.url).wait();
      return items;
    };
    pages['/sitemap.xml'] = `<?xml version="1.0"?><urlset>${sitemap}</urlset>`;
    expect(await runPass()).toHaveLength(3);
    expect([await runPass(), await runPass()]).toEqual([[], []]);
    pages['/sitemap.xml'] = (_hit, res) => void res.writeHead(403).end();
    expect(await runPass()).toEqual([]);
  });

  test('the log keeps only the last pass, and a file that was moved away starts with the next', async () => {
    const { shop, runPass, address } = await startMonitor();
    const output = join(createTempDirectory(), 'changes.jsonl');
    for (const price of [1, 2, 3]) {
      shop.prices.set(0, price);
      rmSync(output, { force: true });
      await runPass({ output });
    }
    await using crawl = await openCrawl(address);
    expect(await Array.fromAsync(crawl.items())).toMatchObject([{ item: { price: '3' } }]);
    expect(parseJsonLines(readFileSync(output, 'utf8'))).toMatchObject([{ item: { price: '3' } }]);
    await expect(runPass({ mode: 'resume' })).rejects.toThrow(/was stored in the mode 'changes'/);
  });

  test('passes that are killed and resumed, with two workers, give each change once', {
    timeout: 120_000,
  }, async () => {
    const shop = await serveShop(1200);
    const { location: store, name = 'shop' } = newAddress();
    const file = {
      store,
      name,
      mode: 'changes',
      itemKey: 'sku',
      output: 'changes.jsonl',
      seeds: shop.url,
      rules: RULES,
    };
    const { start, run, read } = createWorkspace({ 'shop.json': JSON.stringify(file) });
    async function runKilledPass() {
      // The last kill falls in or near the publication.
      for (const pageCount of [300, shop.prices.size + 3]) {
        const { child, done } = start('run', 'shop.json');
        await waitUntil(() => expect(new Set(shop.paths()).size).toBeGreaterThanOrEqual(pageCount));
        child.kill('SIGKILL');
        await done;
      }
      const { code, stderr } = await run('run', 'shop.json', '--workers', '2');
      expect(code, stderr).toBe(0);
      shop.hits.length = 0;
    }
    await runKilledPass();
    for (const sku of range(600)) shop.prices.set(sku, 1);
    shop.prices.delete(700);
    await runKilledPass();
    const expected = [...range(1200, (sku) => `added ${sku}`), ...range(600, (sku) => `changed ${sku}`), 'removed 700'];
    expect(
      parseJsonLines(read('changes.jsonl'))
        .map(({ change, key }) => `${change} ${key}`)
        .sort(),
    ).toEqual(expected.sort());
  });
});

test.each(DATABASES.filter(({ isInstalled }) => isInstalled))(
  'a $name table with a key mirrors the site',
  { timeout: 120_000 },
  async ({ start }) => {
    const [shop, database, store] = [await serveShop(10), await start(), createTempDirectory()];
    const runPass = async () => {
      const { spider } = createRecordingSpider({
        store,
        mode: 'changes',
        output: { url: database.location, key: 'sku' },
      });
      await spider.rules(RULES).seedTask(shop.url).wait();
      return database.query('SELECT * FROM items ORDER BY sku');
    };
    try {
      const first = await runPass();
      expect(Object.keys(first[0])).toEqual(['sku', 'price', 'first_seen_at', 'changed_at', 'removed_at']);
      shop.prices.set(0, 1).delete(1);
      const second = await runPass();
      expect(second[0]).toMatchObject({ price: '1', first_seen_at: first[0].first_seen_at, removed_at: null });
      expect(new Date(second[0].changed_at) > new Date(first[0].changed_at)).toBe(true);
      expect(second[1]).toMatchObject({ price: '11', removed_at: expect.anything() });
      expect(second.slice(2)).toEqual(first.slice(2));
      shop.prices.set(1, 11);
      expect((await runPass())[1]).toMatchObject({ first_seen_at: first[1].first_seen_at, removed_at: null });
      await database.query('DROP TABLE items');
      expect((await runPass()).map(({ price }) => Number(price))).toEqual(range(10, (sku) => shop.prices.get(sku)));
    } finally {
      await database.close();
    }
  },
);
