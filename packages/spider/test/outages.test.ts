import { HttpResponse, ReqError, req } from '@spinneret/req';
import { describe, expect, it } from 'vitest';
import { createVirtualClock } from '../../../test/support/virtual-clock.js';
import { HostHealth } from '../dist/engine/downloader/host-health.js';
import { classifyStatus, getOutagePauseMs, isOutageSuspected } from '../dist/engine/downloader/outage-policy.js';
import { ProgressReport } from '../dist/plugins/progress/report.js';
import { WaitTracker } from '../dist/plugins/progress/waits.js';
import { createRecordingSpider, links, range, serve } from './crawling.js';
import { startStores } from './store/stores.js';

const stores = await startStores('tests of outages on Redis');
const createUrls = (count) => range(count, (index) => `http://a.test/${index}`);

/** A spider with default delays on a virtual clock. `respond` returns a response's fields, `'down'`, or nothing. */
function createSimulation(respond, options = {}) {
  const clock = createVirtualClock();
  const requests = [];
  const getElapsedMs = () => clock.now() - clock.start;
  async function transport(request) {
    const entry = { path: request.parsedUrl.pathname, method: request.method, time: getElapsedMs() };
    const answer = respond({ ...entry, index: requests.push(entry) });
    if (answer === 'down') throw new ReqError('NETWORK', 'connect ECONNREFUSED');
    return new HttpResponse({ request, status: 200, headers: { 'content-type': 'text/html' }, ...answer });
  }
  return {
    requests,
    getElapsedMs,
    ...createRecordingSpider({ clock, transport, retryDelayMs: undefined, ...options }),
  };
}

describe('the outage policy', () => {
  it('classifies statuses', () => {
    expect([200, 404, 429, 501].map(classifyStatus)).toEqual(range(4, () => undefined));
    expect([500, 502, 503, 522].map(classifyStatus)).toEqual(['serverError', ...range(3, () => 'unavailable')]);
  });

  it.each([
    [{ failureCount: 7 }, false, false, false],
    [{ failureCount: 8 }, false, false, true],
    [{ failureCount: 8 }, false, true, false],
    [{ failureCount: 4 }, true, true, true],
    [{ failureCount: 4, symptom: 'serverError' }, true, false, false],
    [{ failureCount: 9, hasControl: false, urlCount: 2 }, true, false, false],
    [{ failureCount: 3, hasControl: false, urlCount: 3 }, false, false, true],
  ])('given %o, last attempt %s and Retry-After %s, suspects: %s', (fields, isLast, hasRetryAfter, expected) => {
    const evidence = { symptom: 'unavailable', urlCount: 1, hasControl: true, ...fields };
    expect(isOutageSuspected(evidence, isLast, hasRetryAfter)).toBe(expected);
  });

  it.each([
    [true, 'unreachable', 0, 500],
    [true, 'unreachable', 8000, 2000],
    [true, 'unreachable', 200_000, 15_000],
    [true, 'unreachable', 299_000, 1000],
    [true, 'unreachable', 300_000, undefined],
    [false, 'unreachable', 12_000, undefined],
    [false, 'unavailable', 12_000, 3000],
    [false, 'unavailable', 30_000, undefined],
  ])('with control %s, %s for %i ms, pauses for %s', (hasControl, symptom, elapsedMs, expected) => {
    const limits = { baseDelayMs: 500, outageBudgetMs: 300_000 };
    expect(getOutagePauseMs({ hasControl, symptom }, elapsedMs, limits)).toBe(expected);
  });
});

const FAULTS = [['down'], [{ status: 503 }], [{ status: 500 }], [{ status: 503, headers: { 'retry-after': '1' } }]];

describe.each(FAULTS)('a host that answers %j', (fault) => {
  it.each([
    ['from the start', 1, {}],
    ['from the start, without robots.txt', 1, { obeyRobots: false }],
    ['in mid-crawl', 100, {}],
  ])('for 8 s %s loses none of 1,000 pages', async (_name, firstIndex, options) => {
    const { spider, requests, getElapsedMs } = createSimulation(
      ({ index, time }) => (index >= firstIndex && time < 8000 ? fault : undefined),
      options,
    );
    expect(await spider.seedFrom(createUrls(1000)).wait()).toMatchObject({ pages: 1000, failed: 0 });
    expect(requests.length).toBeLessThan(1200);
    expect(getElapsedMs()).toBeLessThan(12_000);
  });

  it.each([{}, { obeyRobots: false }])('from the start for ever fails within 40 s, with %j', async (options) => {
    const { spider, errors, getElapsedMs } = createSimulation(() => fault, options);
    await expect(spider.seedFrom(createUrls(200)).wait()).rejects.toThrow('Every seed failed');
    expect(errors).toHaveLength(200);
    expect(getElapsedMs()).toBeLessThan(fault === 'down' ? 17_000 : 40_000);
  });

  it('for ever in mid-crawl is given up after outageBudgetMs', async () => {
    const { spider, logs, requests, getElapsedMs } = createSimulation(({ index }) => (index > 51 ? fault : undefined), {
      outageBudgetMs: 60_000,
    });
    expect(await spider.seedFrom(createUrls(1000)).wait()).toMatchObject({ pages: 50, failed: 950 });
    expect(getElapsedMs()).toSatisfy((elapsedMs) => elapsedMs >= 60_000 && elapsedMs < 75_000);
    expect(requests.length).toBeLessThan(500);
    expect(logs.join('\n')).toMatch(
      /a\.test seems to be down[\s\S]*Giving up on a\.test: the host has been down for 1m/,
    );
  });

  it.each([
    ['scattered', (page) => page % 50 === 7],
    ['adjacent', (page) => page >= 100 && page < 130],
    ['the first', (page) => page < 10],
  ])('for %s pages only is not stalled', async (_name, isBroken) => {
    const { spider, requests, getElapsedMs } = createSimulation(({ path }) =>
      isBroken(Number(path.slice(1))) ? fault : undefined,
    );
    const failed = range(300).filter(isBroken).length;
    expect(await spider.seedFrom(createUrls(300)).wait()).toMatchObject({ pages: 300 - failed, failed });
    const pageRequests = requests.filter(({ path, method }) => method === 'GET' && !isBroken(Number(path.slice(1))));
    expect(pageRequests).toHaveLength(301 - failed);
    expect(pageRequests.at(-1).time).toBeLessThanOrEqual(fault.headers ? 15_000 : 1000);
    expect(getElapsedMs()).toBeLessThan(fault.headers ? 30_000 : 6000);
  });
});

it('waits for a host when one page of a pagination is all that is queued', async () => {
  const { spider } = createSimulation(({ path, time, index }) => {
    const page = Number(path.slice(1));
    return index > 4 && time < 60_000 ? 'down' : { body: page < 5 ? links(`/${page + 1}`) : '' };
  });
  spider.onResp((ctx) => ctx.followLinks()).seedTask('http://a.test/0');
  expect(await spider.wait()).toMatchObject({ pages: 6, failed: 0 });
});

it('fails a lone seed after its retries, and waits for nothing with retries: 0', async () => {
  const lone = createSimulation(() => 'down');
  await expect(lone.spider.seedTask('http://a.test/').wait()).rejects.toThrow('ECONNREFUSED');
  expect(lone.requests).toHaveLength(4);
  const { spider, getElapsedMs } = createSimulation(({ index }) => (index > 5 ? 'down' : undefined), { retries: 0 });
  expect(await spider.seedFrom(createUrls(50)).wait()).toMatchObject({ failed: 46 });
  expect(getElapsedMs()).toBe(0);
});

it.each(stores)('survives a restart of the server on the $kind store', async ({ newAddress }) => {
  const site = await serve(() => '');
  const { location: store, name } = newAddress();
  const { spider } = createRecordingSpider({ store, name, outageBudgetMs: 60_000 });
  let pageCount = 0;
  let pauseCount = 0;
  spider.onResp(() => ++pageCount === 20 && site.server.close().closeAllConnections());
  spider.on('hostPaused', () => ++pauseCount === 8 && site.server.listen(site.port, '127.0.0.1'));
  const stats = await spider.seedFrom(range(200, (index) => `${site.url}/${index}`)).wait();
  expect(stats).toMatchObject({ pages: 200, failed: 0 });
});

describe('a wait of over a minute', () => {
  it.each([
    ['/0', { status: 429, headers: { 'retry-after': '120' } }, 'before its next request (Retry-After)', '2m 0s'],
    ['/0', { status: 500, headers: { 'retry-after': '120' } }, 'before a retry (Retry-After)', '2m 0s'],
    ['/robots.txt', { body: 'User-agent: *\nCrawl-delay: 120' }, 'between requests (Crawl-delay)', '6m 0s'],
  ])('for %s with %j is logged, and counts in the time left', async (faultyPath, answer, description, timeLeft) => {
    const { spider, logs } = createSimulation(({ path, time }) => (path === faultyPath && !time ? answer : undefined));
    const waits = new WaitTracker();
    const stats = await spider
      .on('longWait', (wait) => waits.recordWait(wait, 0))
      .seedFrom(createUrls(3))
      .wait();
    expect(logs.filter((line) => line.startsWith('warn'))).toEqual([
      `warn a.test asks for a wait of 2m 0s ${description}`,
    ]);
    const report = new ProgressReport({ ...stats, pending: 3, durationMs: 0 }, {}, waits);
    expect(report.formatLine()).toContain(`at least ${timeLeft} left`);
  });
});

it('keeps the health of at most 10,000 hosts', () => {
  const health = new HostHealth({ clock: { now: () => 0 } });
  const hosts = range(10_001, (index) => `host${index}.test`);
  for (const host of hosts) {
    const request = req.get(`http://${host}/`);
    health.recordResponse(host, request, new HttpResponse({ request, status: 200 }));
  }
  expect(hosts.filter((host) => !health.wasHealthyWithin(host, 1))).toEqual(['host0.test']);
});
