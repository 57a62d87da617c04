import { withDelayLimiter } from '@spinneret/req';
import { describe, expect, it } from 'vitest';
import {
  createRecordingSpider,
  getPath,
  links,
  range,
  redirect,
  respondInSequence,
  serve,
  status,
} from './crawling.js';
import { startStores } from './store/stores.js';

const durable = (await startStores('tests of crawls on Redis')).filter(({ kind }) => kind !== 'memory');

describe.each(durable)('a crawl on $kind', ({ newAddress }) => {
  /** Makes the workers, or the successive runs, of one crawl. Their items gather in one list. */
  function crawlOf(setUp) {
    const { location: store, name } = newAddress();
    const items = [];
    const worker = (options = {}) => {
      const { spider } = createRecordingSpider({
        store,
        name,
        output: { write: (item) => items.push(item) },
        ...options,
      });
      setUp(spider);
      return spider;
    };
    return { items, worker };
  }

  it('refetches seeds, failures and revisits in a new pass, and emits only what is new', async () => {
    const pages = {
      '/': redirect('/home'),
      '/home': links('/old', '/flaky'),
      '/old': '',
      '/flaky': respondInSequence(status(404), ''),
      '/live': respondInSequence('1', '2'),
      '/new': '',
    };
    const site = await serve(pages);
    const { items, worker } = crawlOf((spider) =>
      spider.seedTask(site.url).onResp((ctx) => {
        const path = getPath(ctx.resp.url);
        ctx.followLinks();
        // Only the first pass comes by this page.
        if (path === '/old') ctx.addTask('/live', { revisit: true });
        ctx.addItem(path === '/live' ? `live ${ctx.resp.text()}` : path);
      }),
    );
    await worker().wait();
    expect(items.splice(0).sort()).toEqual(['/home', '/old', 'live 1']);
    site.hits.length = 0;
    pages['/home'] += links('/new');
    expect((await worker({ mode: 'incremental', revisitHubs: false }).wait()).total.failed).toBe(0);
    expect(site.paths().sort()).toEqual(['/', '/flaky', '/home', '/live', '/new']);
    expect(items.sort()).toEqual(['/flaky', '/new', 'live 2']);
  });

  it('gives each session’s cookies to every worker, and to the next run', async () => {
    const site = await serve(async ({ url }, res) => {
      if (url.startsWith('/in/')) res.setHeader('set-cookie', `who=${url.slice(4)}; Path=/`);
      await new Promise((resolve) => setTimeout(resolve, 20));
      return '';
    });
    const { worker } = crawlOf((spider) => {
      const fanOut = spider.route('in', (ctx) => range(10, (n) => ctx.addTask(`/as/${ctx.session}/${n}`)));
      for (const session of ['a', 'b']) spider.seedTask(`${site.url}/in/${session}`, { session, handler: fanOut });
    });
    const stats = await Promise.all([worker({ concurrency: 1 }).wait(), worker({ concurrency: 1 }).wait()]);
    expect(stats.map(({ pages }) => pages > 0)).toEqual([true, true]);
    await worker().seedTask(`${site.url}/as/b/later`, { session: 'b' }).wait();
    const visits = site.hits.filter(({ url }) => url.startsWith('/as/'));
    expect(visits).toHaveLength(21);
    for (const { url, headers } of visits) expect(headers.cookie).toBe(`who=${url[4]}`);
  });

  it('paces tasks that were queued before a limiter was added', async () => {
    const site = await serve(() => '');
    const { worker } = crawlOf((spider) => spider.seedFrom(range(4, (n) => `${site.url}/${n}`)));
    await worker().submit();
    const spider = worker({ obeyRobots: false, maxDurationMs: 1000 }).use(withDelayLimiter({ delayMs: 3_600_000 }));
    expect(await spider.wait()).toMatchObject({ reason: 'maxDurationMs', pages: 1, pending: 3 });
  });
});
