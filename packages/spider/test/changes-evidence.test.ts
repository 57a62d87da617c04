import { summarise } from '@spinneret/spider';
import { expect, test } from 'vitest';
import { createRecordingSpider, createTempDirectory, links, range, redirect, serve, status } from './crawling.js';

const LOGIN_PAGE = '<h1>Sign in</h1><form><input type=password name=pw></form>';
const PRODUCT_FIELDS = { name: 'h1', price: '.price' };
const DETAIL_RULES = [
  { name: 'index', url: '/' },
  { name: 'list', url: '/list/*', each: 'li', fields: { url: 'a@href' } },
  { name: 'product', from: 'list.url', fields: PRODUCT_FIELDS },
];
const ROW_RULES = DETAIL_RULES.slice(0, 2);
const REMOVALS = range(3, (index) => `removed /p/${9 + index}`).sort();

/** Serves four lists of three products, and runs the first pass. */
async function startMonitor(rules = DETAIL_RULES, options = {}) {
  const pages = { '/': links(...range(4, (index) => `/list/${index}`)), '/login': LOGIN_PAGE };
  for (const index of range(4))
    pages[`/list/${index}`] = range(3, (offset) => `<li>${links(`/p/${index * 3 + offset}`)}`).join('');
  for (const id of range(12)) pages[`/p/${id}`] = `<h1>Product ${id}</h1><p class=price>${id}</p><p class=unit>kg</p>`;
  const [site, store] = [await serve(pages), createTempDirectory()];
  async function runPass(overrides = {}) {
    const { spider, items, logs } = createRecordingSpider({
      store,
      mode: 'changes',
      itemKey: 'url',
      ...options,
      ...overrides,
    });
    const stats = await spider.rules(rules).seedTask(site.url).wait();
    const { problems, warnings } = stats.health;
    const changes = items.map(({ change, key }) => `${change} ${key.replace(site.url, '')}`).sort();
    return { stats, logs, problems, changes, ok: stats.ok, codes: [...problems, ...warnings].map(({ code }) => code) };
  }
  return { pages, site, runPass, firstPass: await runPass() };
}

test.each([
  ['a list redirects to a login page', '/list/3', redirect('/login'), DETAIL_RULES],
  ['a list shows a login form', '/list/3', LOGIN_PAGE, DETAIL_RULES],
  ['a list is down for maintenance', '/list/3', '<h1>Down for maintenance</h1>', DETAIL_RULES],
  [
    "a list has a notice in the site's template",
    '/list/3',
    `${links('/')}<h1>Shop</h1><p>Please try again later`,
    DETAIL_RULES,
  ],
  ['a list of rows is down for maintenance', '/list/3', '<h1>Down for maintenance</h1>', ROW_RULES],
  ['a product is down for maintenance', '/p/7', '<h1>Down for maintenance</h1>', DETAIL_RULES],
  ['a product redirects to a login page', '/p/7', redirect('/login'), DETAIL_RULES],
])('a pass is unhealthy if %s', async (_name, path, response, rules) => {
  const { pages, site, runPass } = await startMonitor(rules);
  const original = pages[path];
  pages[path] = response;
  for (const _pass of range(3)) {
    const result = await runPass();
    expect(result).toMatchObject({ ok: false, changes: [], codes: ['PAGE_UNAVAILABLE'] });
    expect(result.problems[0].message).toContain(site.url + path);
  }
  pages[path] = original;
  expect(await runPass()).toMatchObject({ ok: true, changes: [], codes: [] });
});

test.each([
  ['says that it has no products', '<h1>Yarn</h1><p>No products found'],
  ['has moved permanently', status(301, { location: '/list/0' })],
])('the items of a list that %s are removed at once', async (_name, response) => {
  const { pages, runPass } = await startMonitor();
  pages['/list/3'] = response;
  const result = await runPass();
  expect(result).toMatchObject({ ok: true, changes: REMOVALS, codes: [] });
  expect(summarise(result.stats)).toContain('3 changes (3 removed), 9 unchanged');
});

test.each([
  ['is empty', '<h1>Yarn</h1>', DETAIL_RULES],
  ['has links but no rows', links('/'), ROW_RULES],
  ['redirects temporarily to another list', redirect('/list/0'), DETAIL_RULES],
  ['redirects out of the scope', redirect('http://127.0.0.2:9/'), DETAIL_RULES],
])('the items of a list that %s are kept until the third pass', async (_name, response, rules) => {
  const { pages, runPass } = await startMonitor(rules);
  pages['/list/3'] = response;
  for (const _pass of range(2)) expect(await runPass()).toMatchObject({ ok: true, changes: [], codes: ['EMPTY_PAGE'] });
  expect(await runPass()).toMatchObject({ ok: true, changes: REMOVALS, codes: [] });
  expect(await runPass()).toMatchObject({ changes: [], codes: [] });
});

test.each(['<h1>Yarn</h1>', LOGIN_PAGE])('acceptChanges removes the items behind %j', async (response) => {
  const { pages, runPass } = await startMonitor();
  pages['/list/3'] = response;
  expect(await runPass({ acceptChanges: true })).toMatchObject({ ok: true, changes: REMOVALS });
  expect(await runPass()).toMatchObject({ ok: true, changes: [], codes: [] });
});

test('a login dialog on a list, and an item with the title of a notice, are healthy', async () => {
  const { pages, runPass } = await startMonitor();
  pages['/p/0'] = '<h1>Something went wrong</h1><p class=price>1';
  await runPass({ acceptChanges: true });
  pages['/p/0'] = '<h1>Something went wrong</h1><p class=price>2';
  pages['/list/3'] = `<div class=modal>${LOGIN_PAGE}</div><li>${links('/p/9')}<li>${links('/p/10')}`;
  expect(await runPass()).toMatchObject({ ok: true, changes: ['changed /p/0', 'removed /p/11'], codes: [] });
});

test('a store of another mode is refused with a remedy', async () => {
  const [site, store] = [await serve({ '/': '' }), createTempDirectory()];
  const run = (mode) => createRecordingSpider({ store, mode }).spider.seedTask(site.url).wait();
  await run(undefined);
  await expect(run('changes')).rejects.toThrow(/^The store's existing crawl was stored in another mode.*--store/);
});

test('a key that is not unique is a problem, and minItems counts distinct keys', async () => {
  const rules = DETAIL_RULES.with(2, { ...DETAIL_RULES[2], fields: { ...PRODUCT_FIELDS, unit: '.unit' } });
  const { firstPass, runPass } = await startMonitor(rules, { itemKey: 'unit', expect: { minItems: 10 } });
  expect(firstPass.changes).toEqual([]);
  expect(firstPass.problems.map(({ message }) => message)).toEqual([
    '`itemKey` "unit" is not unique: 11 of 12 items have the key of a different item (e.g. "kg")',
    '1 item; expected at least 10',
  ]);
  await runPass({ expect: {}, acceptChanges: true });
  expect(await runPass({ expect: {} })).toMatchObject({ ok: true, codes: ['DUPLICATE_KEYS'] });
});

test('one product in every category is no key conflict', async () => {
  const site = await serve(({ url }) => `<h1>${url}</h1>`);
  const { spider } = createRecordingSpider({ store: createTempDirectory(), mode: 'changes', itemKey: 'sku' });
  spider.onResp((ctx) => {
    for (const sku of range(5)) ctx.addItem({ sku, name: `Product ${sku}`, category: ctx.req.url });
  });
  const stats = await spider.seedFrom(range(6, (index) => `${site.url}/${index}`)).wait();
  expect(stats).toMatchObject({ ok: true, changes: { added: 5 } });
});

test.each([
  [{ itemKey: 'URL' }, 'URL: it is the `itemKey`, but the items have url, name, price'],
  [{ expect: { fillRate: { prize: 0.95 } } }, 'prize: `expect.fillRate` names it, but the items have url, name, price'],
])('%j lists the fields, and does not suggest acceptChanges', async (options, message) => {
  const { firstPass } = await startMonitor(DETAIL_RULES, options);
  expect(firstPass.problems).toMatchObject([{ message }]);
  expect(firstPass.logs.join()).not.toContain('accept');
});
