import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { req, withDelayLimiter, withParallelismLimiter, withRetry } from '@spinneret/req';
import { openCrawl } from '@spinneret/spider';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { readPageNumbers, serveNumberedSite, startWorker } from '../../../test/durable/crawls.js';
import { needs } from '../../../test/support/needs.js';
import { startRedis } from '../../../test/support/redis.js';
import { createWorkspace, waitUntil } from './command.js';
import { createRecordingSpider, createTempDirectory, links, range, serve, status } from './crawling.js';
import { startStores } from './store/stores.js';

const stores = await startStores('Redis configuration tests');
const createUrls = (site, count, prefix = '') => range(count, (index) => `${site.url}/${prefix}${index}`);
/** Under this limiter a host gets one request, so a run ends at `maxDurationMs` with one page. */
const withHourlyLimit = (match) => withDelayLimiter({ delayMs: 3_600_000, match });

describe.each(stores)('runs on the $kind store', ({ newAddress }) => {
  async function createStoppedSpider(...middlewares) {
    const { location: store, name } = newAddress();
    const site = await serve(() => '');
    const { spider } = createRecordingSpider({
      store,
      name,
      obeyRobots: false,
      maxRequests: middlewares.length > 0 ? 1 : 2,
    });
    await spider
      .use(...middlewares)
      .seedFrom(createUrls(site, 8))
      .wait();
    return { spider, site, store, name };
  }

  it('use a raised maxRequests', async () => {
    const { spider } = await createStoppedSpider();
    const stats = await spider.configure({ maxRequests: 5, maxDurationMs: 5000 }).wait();
    expect(stats).toMatchObject({ reason: 'maxRequests', pages: 3 });
  });

  it('use a limiter that was added after the previous run', async () => {
    const { spider } = await createStoppedSpider();
    const stats = await spider.configure({ maxRequests: 8, maxDurationMs: 1000 }).use(withHourlyLimit()).wait();
    expect(stats).toMatchObject({ reason: 'maxDurationMs', pages: 1 });
  });
});

describe.each(stores.filter(({ kind }) => kind !== 'memory'))('a crawl on the $kind store', ({ newAddress }) => {
  it('resumes after kill -9 and status, under a parallelism limiter', async () => {
    const { location: store, name } = newAddress();
    const options = { store, name, output: join(createTempDirectory(), 'pages.jsonl'), leaseMs: 200, maxParallel: 2 };
    let isHolding = true;
    const site = await serveNumberedSite(8, (page) => isHolding && page > 0 && new Promise(() => {}));
    const worker = startWorker(site, options);
    await waitUntil(() => expect(site.paths()).toHaveLength(3));
    worker.child.kill('SIGKILL');
    await worker.ended;
    await sleep(options.leaseMs);
    expect((await createWorkspace().run('status', store, ...(name ? ['--name', name] : []))).code).toBe(0);
    isHolding = false;
    await startWorker(site, { ...options, maxDurationMs: 5000 }).ended;
    expect(readPageNumbers(options.output)).toEqual(range(8));
  });

  it('is not delayed by a limiter that was removed after the previous run', async () => {
    const { location: store, name } = newAddress();
    const site = await serve(() => '');
    const options = { store, name, obeyRobots: false, maxDurationMs: 5000 };
    await createRecordingSpider({ ...options, maxRequests: 1 })
      .spider.use(withHourlyLimit())
      .seedFrom(createUrls(site, 4))
      .wait();
    const next = createRecordingSpider(options).spider.use(withParallelismLimiter({ max: 1 }));
    expect(await next.wait()).toMatchObject({ reason: 'finished', pages: 3 });
  });
});

describe('inspecting a crawl with expired leases', () => {
  async function killCrawl(store) {
    const site = await serveNumberedSite(8, (page) => page > 0 && new Promise(() => {}));
    const worker = startWorker(site, { store, name: 'news', leaseMs: 200 });
    await waitUntil(() => expect(site.paths()).toHaveLength(8));
    worker.child.kill('SIGKILL');
    await worker.ended;
    await sleep(200);
  }

  async function inspectCrawl(store) {
    const crawl = await openCrawl({ store });
    expect(await crawl.status()).toMatchObject({ state: 'stopped', pending: 7 });
    expect([await Array.fromAsync(crawl.items()), await Array.fromAsync(crawl.failures())]).toEqual([
      [{ page: '0' }],
      [],
    ]);
    await crawl.close();
  }

  it('does not write to a disk store', async () => {
    const store = createTempDirectory();
    await killCrawl(store);
    const before = readFileSync(join(store, 'news.mdb'));
    await inspectCrawl(store);
    expect(readFileSync(join(store, 'news.mdb')).equals(before)).toBe(true);
  });

  it.runIf(needs('redis-server', 'Redis inspection test'))('does not write to Redis', async () => {
    const redis = await startRedis();
    onTestFinished(redis.close);
    await killCrawl(redis.url);
    redis.cli('save');
    await inspectCrawl(redis.url);
    expect(redis.cli('info', 'persistence')).toContain('rdb_changes_since_last_save:0');
  });
});

it('applies --delay to a script that calls runSpiders', async () => {
  const site = await serve(() => '');
  const script = `
    import { createSpider, runSpiders } from '@spinneret/spider';
    const create = (name) => createSpider({ name }).seedFrom([1, 2, 3].map((page) => '${site.url}/' + name + page));
    await runSpiders([create('a'), create('b')]);`;
  await createWorkspace({ 'two.js': script }).run(
    'run',
    'two.js',
    '--delay',
    '1h',
    '--max-duration',
    '1s',
    '--ignore-robots',
  );
  expect(site.paths()).toHaveLength(1);
});

it('applies a path limiter to the URL that onRequest sets', async () => {
  const site = await serve(() => '');
  const { spider } = createRecordingSpider({ obeyRobots: false, maxDurationMs: 1000 });
  spider.use(withHourlyLimit('*/search/**'));
  spider.onRequest((ctx) => ctx.req.setUrl(ctx.req.url.replace('/page', '/search/')));
  await spider.seedFrom(createUrls(site, 4, 'page')).wait();
  expect(site.paths()).toHaveLength(1);
});

it('honours methods, onRetry and maxDelayMs of withRetry', async () => {
  const site = await serve(status(500, { 'retry-after': '300' }));
  const onRetry = vi.fn();
  const { spider } = createRecordingSpider({ obeyRobots: false, maxDurationMs: 5000 });
  spider.use(withRetry({ methods: ['GET'], onRetry, maxDelayMs: 7 }));
  await expect(
    spider
      .seedTask(req.post(`${site.url}/post`))
      .seedTask(`${site.url}/get`)
      .wait(),
  ).rejects.toThrow('500');
  expect(site.paths().sort()).toEqual(['/get', '/get', '/get', '/get', '/post']);
  const retries = onRetry.mock.calls.map(([{ attempt, delayMs, response }]) => [attempt, delayMs, response.status]);
  expect(retries).toEqual([1, 2, 3].map((attempt) => [attempt, 7, 500]));
});

describe('a hook that never resolves', () => {
  const hang = () => new Promise(() => {});

  it('in onSkip times out, and every skip is still reported', async () => {
    const site = await serve({ '/': links('/a', ...range(50, (index) => `/${index}.zip`)), '/a': links('/') });
    const { spider, skips, logs } = createRecordingSpider({ handlerTimeoutMs: 200 });
    spider.onSkip(hang).onResp((ctx) => ctx.followLinks());
    expect(await spider.seedTask(site.url).wait()).toMatchObject({ reason: 'finished', pages: 2 });
    expect(skips).toHaveLength(51);
    expect(logs.join()).toMatch(/onSkip failed.*handlerTimeoutMs/);
  }, 5000);

  it('in onSkip does not delay other pages', async () => {
    const site = await serve({ '/': links('/a', '/b.zip'), '/a': links('/b'), '/b': '' });
    const { promise, resolve } = Promise.withResolvers();
    const { spider } = createRecordingSpider();
    spider.onSkip(() => promise).onResp((ctx) => (ctx.depth === 2 ? resolve() : ctx.followLinks()));
    expect(await spider.seedTask(site.url).wait()).toMatchObject({ pages: 3 });
  }, 5000);

  it('in onTask, for a seed, ends the run with HANDLER_TIMEOUT', async () => {
    const { spider } = createRecordingSpider({ handlerTimeoutMs: 50 });
    await expect(spider.onTask(hang).seedTask('http://127.0.0.1:1/').wait()).rejects.toMatchObject({
      code: 'HANDLER_TIMEOUT',
    });
  }, 5000);
});
