import { HttpResponse, withDelayLimiter, withParallelismLimiter, withRateLimiter } from '@spinneret/req';
import { runSpiders, withAutoThrottle } from '@spinneret/spider';
import { describe, expect, it } from 'vitest';
import { createVirtualClock } from '../../../test/support/virtual-clock.js';
import { createRecordingSpider, range } from './crawling.js';

const createUrls = (host, count, prefix = '') => range(count, (index) => `http://${host}/${prefix}${index}`);

/** An in-process network on a virtual clock. `responses` gives each URL's responses in order; the default is a 200. */
function createNetwork(responses = {}) {
  const clock = createVirtualClock();
  const requests = [];
  async function transport(request) {
    const { host, pathname } = request.parsedUrl;
    if (pathname !== '/robots.txt') requests.push({ host, pathname, time: clock.now() - clock.start });
    request.call.onSent?.();
    return new HttpResponse({ request, status: 200, ...responses[host + pathname]?.shift() });
  }
  const getTimes = (host) => requests.filter((request) => !host || request.host === host).map(({ time }) => time);
  return { clock, requests, getTimes, options: { clock, transport } };
}

it('applies Crawl-delay from the first page on, and runs onRequest once for each page', async () => {
  const { options, getTimes } = createNetwork({ 'a.test/robots.txt': [{ body: 'User-agent: *\nCrawl-delay: 10' }] });
  let hookCount = 0;
  await createRecordingSpider(options)
    .spider.onRequest(() => hookCount++)
    .seedFrom(createUrls('a.test', 5))
    .wait();
  expect([getTimes(), hookCount]).toEqual([[0, 10_000, 20_000, 30_000, 40_000], 5]);
});

it('paces hops, retries and sub-requests, even at concurrency 1', async () => {
  const redirect = { status: 302, headers: { location: '/a' } };
  const { options, requests, getTimes } = createNetwork({
    'a.test/': [redirect, redirect],
    'a.test/a': [{ status: 500 }],
  });
  const { spider } = createRecordingSpider({ ...options, concurrency: 1, hostConcurrency: 1 });
  spider.use(withDelayLimiter({ delayMs: 1000 }), withParallelismLimiter({ max: 1 }));
  await spider.seedTask('http://a.test/', (ctx) => Promise.all([ctx.fetch('/side'), ctx.fetch('/side')])).wait();
  expect(requests.map(({ pathname }) => pathname)).toEqual(['/', '/a', '/', '/a', '/side', '/side']);
  expect(getTimes()).toEqual([0, 1000, 2000, 3000, 4000, 5000]);
});

it.each([
  [false, [0, 40, 80, 120, 160, 200]],
  [true, [0, 0, 0, 40, 40, 40]],
])('applies a rate limit with eachHost: %s', async (eachHost, expected) => {
  const { options, getTimes } = createNetwork();
  const { spider } = createRecordingSpider({ ...options, obeyRobots: false });
  spider.use(withRateLimiter({ perSecond: 25, eachHost }));
  await spider.seedFrom(['a.test', 'b.test', 'c.test'].flatMap((host) => createUrls(host, 2))).wait();
  expect(getTimes()).toEqual(expected);
});

it.each([
  ['seconds', '120'],
  ['a date', new Date(1_800_000_120_000).toUTCString()],
])('pauses only the host that responds 429 with Retry-After in %s', async (_name, retryAfter) => {
  const { options, getTimes } = createNetwork({
    'a.test/0': [{ status: 429, headers: { 'retry-after': retryAfter } }],
  });
  const { spider } = createRecordingSpider({ ...options, obeyRobots: false, hostConcurrency: 1, retries: 0 });
  const pauses = [];
  spider.on('hostPaused', (event) => pauses.push(event));
  await spider.seedFrom([...createUrls('a.test', 3), ...createUrls('b.test', 3)]).wait();
  expect([getTimes('a.test'), getTimes('b.test')]).toEqual([
    [0, 120_000, 120_000, 120_000],
    [0, 0, 0],
  ]);
  expect(pauses).toEqual([{ host: 'a.test', pauseMs: 120_000, reason: 'throttled' }]);
});

it('applies the minDelayMs of withAutoThrottle', async () => {
  const { options, getTimes } = createNetwork();
  const { spider } = createRecordingSpider({ ...options, concurrency: 1 });
  await spider
    .use(withAutoThrottle({ minDelayMs: 5000 }))
    .seedFrom(createUrls('a.test', 4))
    .wait();
  expect(
    getTimes()
      .map((time, index, times) => time - (times[index - 1] ?? -5000))
      .filter((gap) => gap < 5000),
  ).toEqual([]);
  expect(getTimes()).toHaveLength(4);
});

it('ends at maxDurationMs', async () => {
  const { options, getTimes } = createNetwork();
  const { spider } = createRecordingSpider({ ...options, maxDurationMs: 25_000 });
  const stats = await spider
    .use(withDelayLimiter({ delayMs: 10_000 }))
    .seedFrom(createUrls('a.test', 9))
    .wait();
  expect([getTimes(), stats.reason, stats.pending]).toEqual([[0, 10_000, 20_000], 'maxDurationMs', 6]);
});

describe('runSpiders', () => {
  it("applies one spider's limiter to all of them", async () => {
    const { options, getTimes } = createNetwork();
    const spiders = ['a', 'b'].map((name) =>
      createRecordingSpider({ ...options, name, obeyRobots: false }).spider.seedFrom(createUrls('a.test', 3, name)),
    );
    spiders[0].use(withDelayLimiter({ delayMs: 1000 }));
    expect((await runSpiders(spiders)).map((stats) => stats.pages)).toEqual([3, 3]);
    expect(getTimes()).toEqual([0, 1000, 2000, 3000, 4000, 5000]);
  });
});
