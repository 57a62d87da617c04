import { withDelayLimiter } from '@spinneret/req';
import { runSpiders } from '@spinneret/spider';
import { describe, expect, it } from 'vitest';
import { createRecordingSpider, links, range, redirect, respondInSequence, serve, status } from './crawling.js';

const blank = ({ url }, res) => (url === '/robots.txt' ? status(404)(url, res) : '');
const urls = (site, count, prefix = '') => range(count, (n) => `${site.url}/${prefix}${n}`);

describe('robots.txt', () => {
  it('is fetched once, may have a BOM, and applies to links, seeds and redirects', async () => {
    const site = await serve({
      '/robots.txt': '\uFEFFUser-agent: spinneret\nDisallow: /no\n\nUser-agent: *\nDisallow: /',
      '/': links('/no/link', '/go', '/yes'),
      '/go': redirect('/no/hop'),
      '/yes': '',
    });
    const { spider } = createRecordingSpider();
    const stats = await spider
      .onResp((ctx) => ctx.followLinks())
      .seedTask(site.url)
      .seedTask(`${site.url}/no/seed`)
      .wait();
    expect(site.hits.map((hit) => hit.url).sort()).toEqual(['/', '/go', '/robots.txt', '/yes']);
    expect(stats.bySkipReason).toEqual({ robots: 3 });
  });

  it('defers the origin’s tasks while it is unreadable', async () => {
    const site = await serve({
      '/robots.txt': respondInSequence(status(503), (_hit, res) => void res.destroy(), ''),
      '/': '',
    });
    expect((await createRecordingSpider().spider.seedTask(site.url).wait()).pages).toBe(1);
    expect(site.hits.map((hit) => hit.url)).toEqual(['/robots.txt', '/robots.txt', '/robots.txt', '/']);
  });

  it('fails the origin’s tasks, and says why, if that lasts', async () => {
    const site = await serve(status(503));
    const { spider, errors } = createRecordingSpider();
    await expect(spider.seedFrom(urls(site, 20)).wait()).rejects.toThrow(/robots\.txt.*503/);
    expect(errors).toHaveLength(20);
    expect(site.paths()).toEqual([]);
    expect(site.hits.length).toBeLessThan(20);
  });

  it('goes through the proxy that onRequest chooses', async () => {
    const site = await serve(blank);
    const proxy = await serve(() => '');
    await createRecordingSpider()
      .spider.onRequest((ctx) => ctx.req.setProxy(proxy.url))
      .seedTask(site.url)
      .wait();
    expect(proxy.hits.map((hit) => hit.url)).toEqual([`${site.url}/robots.txt`, `${site.url}/`]);
    expect(site.hits).toEqual([]);
  });
});

describe('pacing', () => {
  it('lets no slow host starve another', async () => {
    const [slow, fast] = [await serve(blank), await serve(blank)];
    const { spider } = createRecordingSpider({ concurrency: 8 });
    spider.use(withDelayLimiter({ match: `127.0.0.1:${slow.port}`, delayMs: 60_000 }));
    spider.onResp(() => fast.paths().length === 100 && spider.stop());
    await spider.seedFrom([...urls(slow, 100), ...urls(fast, 100)]).wait();
    expect([slow.paths().length, fast.paths().length]).toEqual([1, 100]);
  });

  it('lets no slow path hold up the rest of its host', async () => {
    const site = await serve(blank);
    const { spider } = createRecordingSpider({ obeyRobots: false });
    spider.use(withDelayLimiter({ match: '*/search/**', delayMs: 60_000 }));
    spider.onResp(() => site.paths().length === 21 && spider.stop());
    expect((await spider.seedFrom([...urls(site, 20, 'search/'), ...urls(site, 20)]).wait()).pending).toBe(19);
  });

  it.each([
    ['always responds 429', {}],
    ['asks for a day', { 'retry-after': '86400' }],
  ])('gives up on a host that %s, without asking for every page', async (_name, headers) => {
    const site = await serve(status(429, headers));
    const { spider, errors } = createRecordingSpider({ obeyRobots: false, throttleBudgetMs: 100, hostConcurrency: 1 });
    await expect(spider.seedFrom(urls(site, 200)).wait()).rejects.toThrow('Every seed failed');
    expect(errors).toHaveLength(200);
    expect(site.hits.length).toBeLessThan(100);
  });
});

describe('runSpiders', () => {
  it.each([1, 3])('shares %i slots fairly', async (concurrency) => {
    const order = [];
    let [now, most] = [0, 0];
    const make = async (name) => {
      const site = await serve(blank);
      const handler = async () => {
        most = Math.max(most, ++now);
        order.push(name);
        await new Promise((resolve) => setTimeout(resolve, 20));
        now--;
      };
      return createRecordingSpider().spider.seedFrom(urls(site, 12), handler);
    };
    await runSpiders([await make('a'), await make('b')], { concurrency });
    expect(most).toBe(concurrency);
    expect(new Set(order.slice(0, 12)).size).toBe(2);
  });
});
