import { expect, test } from 'vitest';
import { assessHealth } from '../dist/model/health/health-policy.js';
import { ItemProfiler } from '../dist/model/health/item-profile.js';
import { createRecordingSpider, range, serve } from './crawling.js';

function summarisePass(item) {
  const profiler = new ItemProfiler();
  for (const id of range(20)) profiler.addItem({ id, ...item });
  return {
    profile: profiler.getProfile(),
    itemCount: 20,
    invalidItemCount: 0,
    pageCount: 20,
    failedCount: 0,
    isComplete: true,
  };
}

test.each([
  ['a nested field that is empty', { price: { amount: 1 } }, { price: { amount: null } }, ['price.amount']],
  ['a nested field of another type', { price: { amount: 1 } }, { price: { amount: '1' } }, ['price.amount']],
  ['a field in a list of records', { sizes: [{ sku: 1 }, { sku: 2 }] }, { sizes: [{ sku: null }] }, ['sizes.sku']],
  ['a list in which one record has the field', { sizes: [{ sku: 1 }] }, { sizes: [{ sku: null }, { sku: 2 }] }, []],
  ['an empty parent, without its fields', { price: { amount: 1 } }, { price: null }, ['price']],
  ['keys that are dates', { stock: { '2027-01-01': 1 } }, { stock: { '2027-01-02': 1 } }, []],
])('compares %s', (_name, before, now, expectedFields) => {
  const context = { baseline: summarisePass(before), selectors: new Map(), unmatchedHooks: [] };
  expect(assessHealth(summarisePass(now), context).problems.map(({ field }) => field)).toEqual(expectedFields);
});

test('expect.fillRate takes a dotted path', async () => {
  const site = await serve({ '/': '<b>3</b>' });
  const { spider } = createRecordingSpider({ expect: { fillRate: { 'price.amount': 0.9, 'price.currency': 0.9 } } });
  spider.rule({ name: 'product', url: '/', fields: { price: { fields: { amount: 'b', currency: '.currency' } } } });
  const { health } = await spider.seedTask(site.url).wait();
  expect(health.fields['price.amount']).toEqual({ fillRate: 1, type: 'string' });
  expect(health.problems).toMatchObject([
    { field: 'price.currency', message: expect.stringContaining('selector ".currency"') },
  ]);
});
