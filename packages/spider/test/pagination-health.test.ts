import { describe, expect, test } from 'vitest';
import { createWorkspace } from './command.js';
import { createRecordingSpider, range, serve } from './crawling.js';
import { startStores } from './store/stores.js';

const stores = (await startStores('Redis tests of pagination')).filter(({ kind }) => kind !== 'memory');

/** Lists of `state.pageCount` pages of two rows, which repeat their last page. `/short` has one page. */
async function serveLists(pageCount = 3) {
  const state = { pageCount };
  const site = await serve(({ url }, res) => {
    const { pathname, searchParams } = new URL(url, 'http://localhost');
    const lastPage = pathname === '/short' ? 1 : state.pageCount;
    const page = Math.min(lastPage, Number(searchParams.get('page') ?? searchParams.get('cursor')?.slice(1) ?? 1));
    const ids = range(2, (index) => `${pathname}-${page}-${index}`);
    const hasMore = page < lastPage;
    const rows = ids.map((id) => ({ id }));
    const bodies = {
      '/cursor': { rows, meta: hasMore ? { next_cursor: `c${page + 1}` } : {} },
      '/total': { rows, total: lastPage * 2, time: performance.now() },
      '/strict': { rows, has_more: hasMore },
    };
    if (pathname === '/strict' && [...searchParams.keys()].some((key) => key !== 'page'))
      return void res.writeHead(400).end();
    if (bodies[pathname])
      return void res.setHeader('content-type', 'application/json').end(JSON.stringify(bodies[pathname]));
    const pager = pathname === '/linked' && hasMore ? `<a class=next rel=next href="?page=${page + 1}">Next</a>` : '';
    return ids.map((id) => `<p>${id}</p>`).join('') + pager;
  });
  return { ...site, state };
}

function createRule(path, next) {
  const isJson = ['/cursor', '/total', '/strict'].includes(path);
  const selectors = isJson ? { each: '$.rows' } : { each: 'p', fields: { id: '.', source: ':url' } };
  return { name: 'list', url: '*', followLinks: false, next, ...selectors };
}

async function crawlLists(site, paths, next, options = {}) {
  const { spider, items } = createRecordingSpider(options);
  spider.rule(createRule(paths[0], next));
  for (const path of paths) spider.seedTask(site.url + path);
  return { ...(await spider.wait()), itemCount: items.length };
}

test.each([
  [
    '/cursor',
    { param: 'cursor', value: '$.meta.next_curser' },
    /next.value "\$.meta.next_curser" found no .* \$.meta.next_cursor/,
  ],
  ['/cursor', { param: 'curser', value: '$.meta.next_cursor' }, /next.param "curser" gave the first page again/],
  ['/cursor', 'auto', /next "auto" found no next page/],
  ['/total', { param: 'pgae' }, /next.param "pgae" gave the first page again, but .* \$.total/],
  ['/strict', { param: 'pgae' }, /next.param "pgae" gave no second page, but .* \$.has_more/],
  ['/linked', { param: 'pgae' }, /gave the first page again, but .* links to .*page=2/],
  ['/linked', 'a.nxt', /next "a.nxt" found no next page, but .* links to .*page=2/],
  ['/plain', { param: 'pgae' }, /gave the first page again, and .* does not mention it/],
])('%s with next %j is a problem, and repeats no row', async (path, next, message) => {
  const { ok, health, itemCount } = await crawlLists(await serveLists(), [path], next);
  expect(health.problems).toEqual([{ code: 'PAGINATION', message: expect.stringMatching(message) }]);
  expect([ok, itemCount]).toEqual([false, 2]);
});

test.each([
  [3, ['/cursor'], { param: 'cursor', value: '$.meta.next_cursor' }, 6],
  [3, ['/total'], { param: 'page' }, 6],
  [3, ['/linked'], 'a.next', 6],
  [3, ['/linked'], { param: 'page', max: 1 }, 2],
  [3, ['/short', '/plain'], { param: 'page' }, 8],
  [1, ['/total'], { param: 'page' }, 2],
  [1, ['/strict'], { param: 'cursor', value: '$.next' }, 2],
  [1, ['/plain?page=1'], { param: 'page' }, 2],
  [1, ['/linked'], 'auto', 2],
])('%i pages of %j with next %j are healthy', async (pageCount, paths, next, expectedCount) => {
  const { health, itemCount } = await crawlLists(await serveLists(pageCount), paths, next);
  expect({ ...health, itemCount }).toMatchObject({ problems: [], warnings: [], itemCount: expectedCount });
});

test('a selector that finds nothing on a page without a pager is a warning', async () => {
  const { ok, health } = await crawlLists(await serveLists(1), ['/linked'], 'a.next');
  expect([ok, health.warnings]).toEqual([
    true,
    [{ code: 'NEVER_MATCHED', message: expect.stringContaining('a.next') }],
  ]);
});

test('an each that gives no rows on any page is a warning', async () => {
  const { spider } = createRecordingSpider();
  spider.rules(['p', '.tile'].map((each) => ({ name: each, url: '*', each, fields: { id: '.' } })));
  const { health } = await spider.seedTask(`${(await serveLists()).url}/plain`).wait();
  expect(health.warnings).toEqual([{ code: 'NEVER_MATCHED', message: 'Rule ".tile": each ".tile" gave no rows' }]);
});

describe.each(stores)('on $kind', ({ newAddress }) => {
  test('the problem outlives the run that found it', async () => {
    const [site, { location: store, name }] = [await serveLists(), newAddress()];
    await crawlLists(site, ['/linked'], 'a.nxt', { store, name });
    const { pages, health } = await crawlLists(site, ['/linked'], 'a.nxt', { store, name });
    expect([pages, health.problems]).toMatchObject([0, [{ code: 'PAGINATION' }]]);
  });

  test('a corrected rule publishes, also once its list has only one page', async () => {
    const [site, { location: store, name }] = [await serveLists(2), newAddress()];
    const runPass = (param) => crawlLists(site, ['/plain'], { param }, { store, name, mode: 'changes', itemKey: 'id' });
    expect(await runPass('pgae')).toMatchObject({ ok: false, itemCount: 0 });
    expect(await runPass('page')).toMatchObject({ ok: true, itemCount: 4 });
    site.state.pageCount = 1;
    expect(await runPass('page')).toMatchObject({ ok: true, changes: { removed: 2 } });
  });
});

test('the command names the problem and exits with code 4', async () => {
  const { url } = await serveLists();
  const rules = { seeds: `${url}/total`, rules: [createRule('/total', { param: 'pgae' })] };
  const { code, stderr } = await createWorkspace({ 'rules.json': JSON.stringify(rules) }).run('run', 'rules.json');
  expect([code, stderr]).toEqual([4, expect.stringContaining('Rule "list": next.param "pgae"')]);
});
