import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { withDelayLimiter } from '@spinneret/req';
import { createSpider, withReport } from '@spinneret/spider';
import { expect, test } from 'vitest';
import { redactText } from '../dist/plugins/report/rows.js';
import { Timeline } from '../dist/plugins/report/timeline.js';
import { createWorkspace } from './command.js';
import { createTempDirectory, links, range, respondInSequence, serve, status } from './crawling.js';
import { createReportingSpider, parseReport } from './report-pages.js';

test('records totals, statuses, hosts, waits, fields, items, failures and skips', async () => {
  const site = await serve({
    '/robots.txt': 'User-agent: *\nDisallow: /private\nCrawl-delay: 0.01',
    '/': `<title>Home</title>${links('/a', '/a', '/missing', '/private')}`,
    '/a': respondInSequence(status(429, { 'retry-after': '1' }), 'untitled'),
  });
  const { spider, path, readReport } = createReportingSpider();
  spider.onResp((ctx) => {
    ctx.addItem({ title: ctx.resp.title() });
    ctx.followLinks();
  });
  await spider.seedTask(site.url).wait();
  const { data, failures } = readReport();
  expect(data).toMatchObject({
    state: 'finished',
    total: { pages: 2, items: 2, failed: 1, pending: 0 },
    byStatus: { 200: 2, 404: 1, 429: 1 },
    hosts: [
      {
        responseCount: 4,
        failedCount: 1,
        pauseCount: 1,
        pause: { reason: 'throttled' },
        pace: { source: 'crawlDelay', delayMs: 10 },
      },
    ],
    health: { fields: [{ name: 'title', fillRate: 0.5 }] },
    items: [[['title', 'Home']], [['title', '']]],
  });
  expect(data.timeline.at(-1)).toMatchObject({ pages: 2, failed: 1, pending: 0 });
  expect(data.skips).toContainEqual(['robots', `${site.url}/private`, `${site.url}/`]);
  expect(failures).toEqual([['HTTP 404', `${site.url}/missing`, `${site.url}/`, expect.stringContaining('404')]]);
  expect(statSync(path).mode & 0o777).toBe(0o600);
  expect(readdirSync(dirname(path))).toEqual(['report.html']);
});

test.each([
  ['limiter', 5],
  ['hostDelay', 20],
])('names the longest interval of a host: %s', async (source, hostDelayMs) => {
  const site = await serve({ '/': 'home' });
  const { spider, readReport } = createReportingSpider();
  spider.use(withDelayLimiter({ delayMs: 10 })).setHostDelay(new URL(site.url).host, hostDelayMs);
  await spider.seedTask(site.url).wait();
  expect(readReport().data.hosts).toMatchObject([{ pace: { source, delayMs: Math.max(10, hostDelayMs) } }]);
});

test('is written when an earlier onStart hook throws, and shows the error', async () => {
  const path = join(createTempDirectory(), 'report.html');
  const spider = createSpider({ log: 'silent' }).onStart(() => Promise.reject(new Error('No licence')));
  await expect(spider.use(withReport(path)).wait()).rejects.toThrow('No licence');
  expect(parseReport(readFileSync(path, 'utf8')).data).toMatchObject({ state: 'error', error: 'No licence' });
});

test('is written after stop(), and a resumed run lists the failures of both runs', async () => {
  const site = await serve({ '/': 'home' });
  const { spider, readReport } = createReportingSpider({ store: createTempDirectory(), concurrency: 1 });
  spider.seedFrom(['/', '/1', '/2', '/3'].map((path) => site.url + path));
  await spider.onError((ctx) => ctx.req.url.endsWith('/1') && spider.stop()).wait();
  expect(readReport().data).toMatchObject({ state: 'stopped', total: { failed: 1, pending: 2 } });
  await spider.wait();
  const { data, failures } = readReport();
  expect(data).toMatchObject({ state: 'finished', total: { pages: 1, failed: 3 }, hosts: [{ responseCount: 2 }] });
  expect(failures.map(([, url]) => url).sort()).toEqual(range(3, (index) => `${site.url}/${index + 1}`));
  expect(await spider.failures({ limit: 2 })).toHaveLength(2);
});

test('redacts secrets in URLs, messages and items', async () => {
  const site = await serve({ '/': links('/b?api_key=hunter2', 'ftp://user:hunter2@127.0.0.1/'), '/b': 'b' });
  const { spider, path, readReport } = createReportingSpider();
  spider.onResp((ctx) => {
    if (ctx.resp.text() === 'b') throw new Error('Rejected {"password":"hunter2"} at postgres://app:hunter2@db/x');
    ctx.addItem({ apiKey: 'hunter2', user: { token: 'hunter2', url: '/x?sig=hunter2' }, url: ctx.resp.url });
  });
  await spider
    .onHTML('a', (ctx, a) => ctx.addTask(a.attr('href')))
    .seedTask(`${site.url}/?token=hunter2`)
    .wait();
  expect(readFileSync(path, 'utf8')).not.toContain('hunter2');
  expect(readReport()).toMatchObject({
    failures: [{ 1: `${site.url}/b?api_key=***` }],
    data: { items: [{ length: 3 }] },
  });
});

test.each([
  ['Error: password=hunter2 was refused', 'Error: password=*** was refused'],
  ['Authorization: Bearer abc.def', 'Authorization: ***'],
  ['{"secret": "two words", "id": 1}', '{"secret": ***, "id": 1}'],
  ['(see https://a:b@h.test/?q=1&token=2 now)', '(see https://***@h.test/?q=1&token=*** now)'],
  ['status code: 500 at 12:30', 'status code: 500 at 12:30'],
  ['x'.repeat(1_000_000), `${'x'.repeat(500)}…`],
])('redactText handles case %#', (text, expected) => {
  expect(redactText(text)).toBe(expected);
});

test('a timeline stays bounded, and keeps its first and last totals', () => {
  const timeline = new Timeline();
  for (let pages = 0; pages <= 200_000; pages++) timeline.addPoint({ atMs: pages * 50, pages, failed: 0, pending: 1 });
  const points = timeline.getPoints(10_000_000);
  expect(points.length).toBeGreaterThan(100);
  expect(points.length).toBeLessThanOrEqual(400);
  expect([points[0].pages, points.at(-1).pages]).toEqual([0, 200_000]);
});

test('refuses a path that is not .html or not writable, before any request', async () => {
  expect(() => withReport('items.csv')).toThrow('a path that ends in .html');
  const site = await serve({ '/': 'home' });
  const { spider, path } = createReportingSpider();
  mkdirSync(path, { recursive: true });
  await expect(spider.seedTask(site.url).wait()).rejects.toThrow(`cannot be written to ${path}: it is a directory`);
  expect(site.hits).toEqual([]);
});

test('with --workers, one report covers every worker', async () => {
  // The first worker blocks on one page, so the last page is requested only when the second has joined.
  const { promise, resolve } = Promise.withResolvers();
  const site = await serve({
    '/': links('/held', ...range(20, (index) => `/missing/${index}`), '/last'),
    '/held': () => promise,
    '/last': () => resolve('held') ?? 'last',
  });
  const { run, read } = createWorkspace();
  const flags = ['--workers', '2', '--concurrency', '1', '--report', 'r.html', '--dashboard'];
  const { code, stderr } = await run('crawl', ...flags, site.url);
  expect(code, stderr).toBe(3);
  expect(stderr.match(/The (dashboard is at|report is in)/g)).toHaveLength(2);
  const { data, failures } = parseReport(read('r.html'));
  expect(data).toMatchObject({ workerCount: 2, total: { pages: 3, failed: 20 }, byStatus: { 200: 3, 404: 20 } });
  expect(data.hosts).toMatchObject([{ responseCount: 23, failedCount: 20 }]);
  expect(failures).toHaveLength(20);
});

test('a rules file takes report and dashboard', async () => {
  const site = await serve({ '/': '<h1>Home</h1>' });
  const crawl = {
    seeds: site.url,
    report: 'r.html',
    dashboard: true,
    rules: [{ name: 'page', url: '/', fields: { title: 'h1' } }],
  };
  const { dir, run } = createWorkspace({ 'rules.json': JSON.stringify(crawl) });
  const { code, stderr } = await run('run', 'rules.json');
  expect(code, stderr).toBe(0);
  expect(stderr).toMatch(/The dashboard is at http:\/\/127\.0\.0\.1:\d+\//);
  expect(existsSync(join(dir, 'r.html'))).toBe(true);
});
