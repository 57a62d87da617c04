import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createSpider } from '@spinneret/spider';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { startStores } from '../../packages/spider/test/store/stores.js';
import { startRelay } from '../support/redis.js';
import { createTempDirectory } from '../support/serve.js';
import { numbers, readPageNumbers, serveNumberedSite, startWorker } from './crawls.js';

const until = (condition) => vi.waitUntil(condition, { timeout: 20_000, interval: 5 });
const durable = (await startStores('Redis worker tests')).slice(1);

describe.each(durable)('workers on the $kind store', { timeout: 60_000 }, ({ kind, newAddress }) => {
  function newCrawl(options = {}) {
    const { location, name } = newAddress();
    return { store: location, name, output: join(createTempDirectory(), 'items.jsonl'), ...options };
  }

  test('write every item once in all formats, however often they are killed', async () => {
    const output = ['json', 'jsonl', 'csv', 'xml'].map((format) => join(createTempDirectory(), `items.${format}`));
    const crawl = newCrawl({ output, concurrency: 8 });
    const killAt = [1, 60, 170, 333, 480];
    let worker;
    const site = await serveNumberedSite(
      500,
      () => killAt.includes(site.paths().length) && worker.child.kill('SIGKILL'),
    );
    const endings = [];
    while (typeof endings.at(-1) !== 'number') {
      worker = startWorker(site, crawl);
      endings.push(await worker.ended);
    }
    expect(endings).toEqual([...killAt.map(() => 'SIGKILL'), 0]);
    for (const path of output) expect(readPageNumbers(path)).toEqual(numbers(500));
    expect(JSON.parse(readFileSync(output[0], 'utf8'))).toHaveLength(500);
    expect(site.paths().length).toBeLessThanOrEqual(500 + killAt.length * 8);
  });

  test('take over the pages of one that is killed', async () => {
    const crawl = newCrawl({ concurrency: 3, leaseMs: 1000 });
    const site = await serveNumberedSite(8, (page) => page > 0 && site.paths().length <= 4 && new Promise(() => {}));
    const first = startWorker(site, crawl);
    await until(() => site.paths().length === 4);
    const second = startWorker(site, crawl);
    await until(() => site.paths().length === 8);
    first.child.kill('SIGKILL');
    expect(await second.ended).toBe(0);
    expect(readPageNumbers(crawl.output)).toEqual(numbers(8));
    expect(site.paths()).toHaveLength(11);
  });

  test('renew 1 s leases through 3 s responses', async () => {
    const crawl = newCrawl({ leaseMs: 1000 });
    const site = await serveNumberedSite(4, (page) => page > 0 && sleep(3000));
    expect(await Promise.all(numbers(2).map(() => startWorker(site, crawl).ended))).toEqual([0, 0]);
    expect(site.paths()).toHaveLength(4);
    expect(readPageNumbers(crawl.output)).toEqual(numbers(4));
  });

  // A worker frozen inside a disk transaction would hold the lock, so that case is left to the soak.
  if (kind === 'Redis')
    test('refuse the commit of an owner that was frozen past its lease', async () => {
      const crawl = newCrawl({ leaseMs: 1000 });
      const site = await serveNumberedSite(3, () => site.paths().length === 1 && frozen.child.kill('SIGSTOP'));
      const frozen = startWorker(site, crawl);
      await until(() => site.paths().length === 1);
      const other = startWorker(site, crawl);
      await until(() => site.paths().length === 4);
      frozen.child.kill('SIGCONT');
      expect([await frozen.ended, await other.ended]).toEqual([0, 0]);
      expect(readPageNumbers(crawl.output)).toEqual(numbers(3));
    });

  if (kind === 'Redis')
    test('wait out 5 s without Redis', async () => {
      const crawl = newCrawl();
      const relay = await startRelay(Number(new URL(crawl.store).port));
      onTestFinished(relay.close);
      const site = await serveNumberedSite(200, () => {
        if (site.paths().length !== 50) return;
        relay.cut();
        setTimeout(relay.mend, 5000);
      });
      expect(await startWorker(site, { ...crawl, store: relay.url }).ended).toBe(0);
      expect(readPageNumbers(crawl.output)).toEqual(numbers(200));
      expect(site.paths()).toHaveLength(200);
    });

  test.each([
    ['maxRequests', { maxRequests: 25 }, 25],
    ['delay', { delayMs: 3_600_000, maxDurationMs: 1500 }, 1],
  ])('share one %s among three', async (_name, options, requestCount) => {
    const crawl = newCrawl(options);
    const site = await serveNumberedSite(100);
    expect(await Promise.all(numbers(3).map(() => startWorker(site, crawl).ended))).toEqual([0, 0, 0]);
    expect(site.paths()).toHaveLength(requestCount);
  });

  test('fail a page that keeps killing them, and no other', async () => {
    const crawl = newCrawl({ poison: '3' });
    const site = await serveNumberedSite(8);
    let ending = 'SIGKILL';
    for (let runs = 0; ending === 'SIGKILL' && runs < 10; runs++) ending = await startWorker(site, crawl).ended;
    expect(ending).toBe(0);
    expect(readPageNumbers(crawl.output)).toEqual([0, 1, 2, 4, 5, 6, 7]);
  });

  test('do not treat a page as a poison task when external kills hit its hooks', async () => {
    const crawl = newCrawl({ hookMs: 600 });
    let worker;
    const site = await serveNumberedSite(1, () => {
      const { child } = worker;
      if (site.paths().length <= 6) setTimeout(() => child.kill('SIGKILL'), 200);
    });
    do worker = startWorker(site, crawl);
    while ((await worker.ended) === 'SIGKILL');
    expect(readPageNumbers(crawl.output)).toEqual([0]);
  });

  if (kind === 'disk')
    test('do not treat a page as a poison task when kills hit its fetch', async () => {
      const crawl = newCrawl();
      let worker;
      const site = await serveNumberedSite(
        1,
        () => site.paths().length <= 6 && worker.child.kill('SIGKILL') && worker.ended,
      );
      do worker = startWorker(site, crawl);
      while ((await worker.ended) === 'SIGKILL');
      expect(readPageNumbers(crawl.output)).toEqual([0]);
    });

  function spiderOn(site, options) {
    const spider = createSpider({ log: 'silent', retries: 0, ...options });
    spider.onResp((ctx) => {
      ctx.addItem({ page: ctx.resp.title() });
      ctx.followLinks();
    });
    if (site) spider.seedTask(`${site.url}/0`);
    return spider;
  }

  test('resume with their cookies, retry failures, pass again and start from scratch', async () => {
    const crawl = newCrawl();
    let broken = true;
    const site = await serveNumberedSite(3, (page, res) => {
      if (page === 0) res.setHeader('set-cookie', 'sid=1');
      if (page === 2 && broken) res.statusCode = 500;
    });
    const run = async (options) => {
      site.hits.length = 0;
      await spiderOn(site, { ...crawl, ...options }).wait();
      return [site.paths().sort().join(), readPageNumbers(crawl.output).join()];
    };
    expect(await run({})).toEqual(['/0,/1,/2', '0,1']);
    broken = false;
    expect(await run({})).toEqual(['', '0,1']);
    expect(await run({ retryFailed: true })).toEqual(['/2', '0,1,2']);
    expect(site.hits.at(-1).headers.cookie).toBe('sid=1');
    expect(await run({ mode: 'incremental' })).toEqual(['/0', '0,1,2']);
    expect(await run({ mode: 'fresh', output: { path: crawl.output, overwrite: true } })).toEqual([
      '/0,/1,/2',
      '0,1,2',
    ]);
  });

  test('wait for seeds that another spider submits', async () => {
    const crawl = newCrawl();
    const site = await serveNumberedSite(3);
    const waiting = spiderOn(undefined, { ...crawl, waitForSeeds: true, maxItems: 3 });
    const started = new Promise((resolve) => waiting.onStart(() => resolve(undefined)));
    const finished = waiting.wait();
    await started;
    await spiderOn(site, { store: crawl.store, name: crawl.name }).submit();
    await finished;
    expect(readPageNumbers(crawl.output)).toEqual(numbers(3));
  });

  test('refuse a handler that has no name', async () => {
    const site = await serveNumberedSite(1);
    const spider = spiderOn(undefined, newCrawl());
    const crawling = async () => {
      spider.seedTask(site.url, () => {});
      await spider.wait();
    };
    await expect(crawling()).rejects.toThrow(/route/);
  });
});
