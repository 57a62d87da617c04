import { createSpider, withWebhook } from '@spinneret/spider';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { assessHealth } from '../dist/model/health/health-policy.js';
import { ItemProfiler } from '../dist/model/health/item-profile.js';
import { createWorkspace } from './command.js';
import { createRecordingSpider, createTempDirectory, links, range, serve, status } from './crawling.js';

function summarisePass(items) {
  const profiler = new ItemProfiler();
  for (const item of items) profiler.addItem(item);
  const counts = { itemCount: items.length, invalidItemCount: 0, pageCount: 100, failedCount: 0 };
  return { ...counts, profile: profiler.getProfile(), isComplete: true, isOutputEmpty: false };
}
const createItems = (count, filledCount = count, value = 1) =>
  range(count, (id) => ({ id, price: id < filledCount ? value : null }));

test.each([
  ['nothing changed', createItems(100), createItems(100), {}, []],
  ['a collapse', createItems(100, 98), createItems(100, 3), {}, ['FILL_RATE_DROP']],
  ['a collapse on a small site', createItems(2), createItems(2, 0), {}, ['FILL_RATE_DROP']],
  [
    'empty strings and lists',
    createItems(20),
    [...createItems(10, 10, ''), ...createItems(10, 10, [])],
    {},
    ['FILL_RATE_DROP'],
  ],
  ['a key that is gone', createItems(20), range(20, (id) => ({ id })), {}, ['FILL_RATE_DROP']],
  ['a sale that ends for most', createItems(100, 30), createItems(100, 8), {}, []],
  ['a rare field that is absent', createItems(100, 2), createItems(100, 0), {}, []],
  ['one new item without a usual field', createItems(100, 92), createItems(1, 0), { isComplete: false }, []],
  ['another type', createItems(100), createItems(100, 100, '1 €'), {}, ['TYPE_CHANGE']],
  ['integers that become fractions', createItems(100), createItems(100, 100, 1.5), {}, []],
  ['half the items', createItems(100), createItems(50), {}, ['ITEM_COUNT_DROP']],
  ['more than half', createItems(100), createItems(51), {}, []],
  ['few items under a limit', createItems(100), createItems(5), { isComplete: false }, []],
  ['a tenth invalid', [], createItems(90), { invalidItemCount: 10 }, []],
  ['over a tenth invalid', [], createItems(89), { invalidItemCount: 11 }, ['INVALID_ITEMS']],
])('%s', (_name, before, now, overrides, codes) => {
  const context = { baseline: summarisePass(before), selectors: new Map(), unmatchedHooks: [] };
  expect(assessHealth({ ...summarisePass(now), ...overrides }, context).problems.map(({ code }) => code)).toEqual(
    codes,
  );
});

const serveProducts = () =>
  serve({ '/': links('/1', '/2', '/3'), '/1': '<h1>A</h1><b>1</b>', '/2': '<h1>B</h1>', '/3': status(403) });

function addHooks(spider) {
  spider.onResp((ctx) => ctx.followLinks());
  return spider.onHTML('h1', (ctx, h1) =>
    ctx.addItem({ name: h1.text(), price: ctx.resp.html()('b').text(), size: null }),
  );
}

test('each unmet expectation is a problem, and what never matched is a warning', async () => {
  const site = await serveProducts();
  const { spider, logs } = createRecordingSpider({
    expect: { minItems: 3, fillRate: { price: 0.95 }, maxFailureRate: 0.01 },
  });
  const { health, ok } = await addHooks(spider)
    .onHTML('.absent', () => {})
    .seedTask(site.url)
    .wait();
  expect([ok, ...health.problems]).toEqual([
    false,
    { code: 'MIN_ITEMS', message: '2 items; expected at least 3' },
    { code: 'FAILURE_RATE', message: '1 of 4 pages failed; expected at most 1%' },
    {
      code: 'FILL_RATE',
      field: 'price',
      message: `price: filled in 50% of items; expected at least 95% (e.g. ${site.url}/2)`,
    },
  ]);
  expect(health.warnings.map(({ field, message }) => field ?? message)).toEqual([
    'size',
    'onHTML .absent never matched',
  ]);
  expect(health.fields.price).toEqual({ fillRate: 0.5, type: 'string' });
  expect(logs).toContain('error 2 items; expected at least 3');
});

test('a resumed crawl is assessed as a whole', async () => {
  const [site, store] = [await serveProducts(), createTempDirectory()];
  const run = (options) =>
    addHooks(createRecordingSpider({ store, concurrency: 1, ...options }).spider)
      .seedTask(site.url)
      .wait();
  await run({ maxRequests: 2 });
  const { health } = await run({ expect: { minItems: 2 } });
  expect([health.problems, health.fields.price.fillRate]).toEqual([[], 0.5]);
});

test('items that fail the schema are a problem, and so are none, if there is an output', async () => {
  const site = await serve({ '/': 'home' });
  const { spider } = createRecordingSpider({ expect: {}, itemSchema: z.object({ price: z.number() }) });
  const { health } = await spider
    .onResp((ctx) => ctx.addItem({ price: '1' }))
    .seedTask(site.url)
    .wait();
  expect(health.problems.map(({ code }) => code)).toEqual(['NO_ITEMS', 'INVALID_ITEMS']);
  expect((await createSpider({ log: 'silent' }).seedTask(site.url).wait()).ok).toBe(true);
  expect(() => createSpider({ expect: { fillRate: { price: 95 } } })).toThrow(
    'expect.fillRate: "price" must be a rate from 0 to 1; got 95',
  );
});

test('a problem gives exit code 4, and is posted to the webhook as text', async () => {
  const site = await serve({ '/': '<h1>A</h1>', '/hook': 'ok' });
  const crawl = (...flags) =>
    createWorkspace().run(
      'crawl',
      site.url,
      '--field',
      'name=h1',
      '--webhook',
      `${site.url}/hook`,
      '--webhook-when',
      'problem',
      ...flags,
    );
  expect((await crawl('--min-items', '1')).code).toBe(0);
  const { code, stderr } = await crawl('--fill-rate', '<!channel>=50%');
  expect([code, stderr]).toEqual([4, expect.stringContaining('`expect.fillRate` names it, but the items have name')]);
  const posts = site.hits.filter(({ method }) => method === 'POST').map(({ body }) => JSON.parse(body));
  expect(posts).toMatchObject([
    { text: expect.stringContaining('Problem: &lt;!channel&gt;: `expect'), stats: { ok: false } },
  ]);
});

test('a webhook that is refused is logged without its path', async () => {
  const site = await serve({ '/': 'home' });
  const { spider, logs } = createRecordingSpider();
  await spider
    .use(withWebhook({ url: `${site.url}/services/T0/B0/abc` }))
    .seedTask(site.url)
    .wait();
  expect(logs.at(-1)).toBe(`error The webhook at ${site.url} was not delivered: HTTP status 404`);
});
