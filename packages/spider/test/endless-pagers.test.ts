import { describe, expect, it } from 'vitest';
import { createRecordingSpider, getPageHits, links, range, serve } from './crawling.js';
import { crawlSite, listStoreOptions } from './frontier-crawls.js';
import { combineSites, createCalendar, createHexId, createPathTrap } from './trap-sites.js';

const stores = await listStoreOptions('pager tests on Redis');
const listRealTitles = (titles) => titles.filter((title) => title.startsWith('real'));
const getPageNumber = (url) => Number(/\d+$/.exec(url)?.[0] ?? 0);

/** Serves a pager in which the pages `realPages` link to an entry, and whose last page is `lastPage`. */
function servePager({ realPages, lastPage = Infinity, renderEmpty = () => '<p>No results</p>' }) {
  return serve(({ url }, res) => {
    const page = getPageNumber(url);
    if (url.startsWith('/entry')) return `<title>real ${url}</title>`;
    if (page > lastPage) return void res.writeHead(404).end();
    const content = realPages.includes(page) ? links(`/entry/${page}.html`) : renderEmpty(page);
    return `<h1>Page ${page}</h1>${content}${page < lastPage ? links(`/list?page=${page + 1}`) : ''}`;
  });
}

const crawlPager = (site, options) => crawlSite(`${site.url}/list?page=1`, { maxRequests: 2500, ...options });

describe('a run of empty numbered pages', () => {
  it.each([49, 51, 52, 400])('of length %i is crawled through if the pager is finite', async (gapLength) => {
    const realPages = [1, 2, 3, 4 + gapLength, 5 + 2 * gapLength];
    const { titles, stats, warnings } = await crawlPager(await servePager({ realPages, lastPage: realPages.at(-1) }));
    expect([listRealTitles(titles).length, stats.ok, warnings]).toEqual([5, true, []]);
  });

  it('that a distant page shows to be endless is a trap with one warning', async () => {
    const { titles, stats, warnings } = await crawlPager(await servePager({ realPages: [1, 2, 3, 50] }));
    expect([listRealTitles(titles).length, stats.ok, stats.bySkipReason.trap, warnings.length]).toEqual([
      4,
      true,
      1,
      1,
    ]);
  });

  it.each([
    ['No more results', () => '<p>No more results</p>'],
    ['Page 9 of 3', (page) => `<p>Page <b>${page}</b> of 3</p>`],
  ])('is no failure if its pages say "%s"', async (_text, renderEmpty) => {
    const { stats } = await crawlPager(await servePager({ realPages: [1, 2, 3], renderEmpty }));
    expect(stats).toMatchObject({ ok: true, reason: 'finished', bySkipReason: { trap: 1 } });
  });
});

describe('text that changes on every request', () => {
  let requestCount = 0;
  const QUOTES = ['Less is more', 'All that glitters is not gold', 'Haste makes waste', 'Know thyself', 'Time flies'];
  const NOISE = {
    'a request id': () => `<p>Request ${createHexId(++requestCount)} served</p>`,
    'a counter': () => `<p>Visitor number ${70_000 + ++requestCount}</p>`,
    'a quote': () => `<q>${QUOTES[++requestCount % QUOTES.length]}</q>`,
  };

  async function crawlWithNoise(site, renderNoise) {
    const { url } = await serve(combineSites({ t: { ...site, render: (url) => site.render(url) + renderNoise() } }));
    return crawlSite(url, { maxRequests: 2500 });
  }

  it.each(Object.keys(NOISE))('does not hide an empty pager: %s', async (name) => {
    const renderEmpty = () => `<p>No results</p>${NOISE[name]()}`;
    const { titles, stats } = await crawlPager(await servePager({ realPages: [1, 2, 3, 40], renderEmpty }));
    expect([listRealTitles(titles).length, stats.reason]).toEqual([4, 'finished']);
    expect(stats.pages).toBeLessThan(250);
  });

  it.each([false, true])('does not hide an empty calendar (grid: %s)', async (hasGrid) => {
    const calendar = createCalendar('/t', { hasGrid });
    const { titles, stats } = await crawlWithNoise(calendar, NOISE['a request id']);
    expect(listRealTitles(titles)).toEqual(calendar.titles.sort());
    expect(stats).toMatchObject({ ok: true, reason: 'finished' });
  });

  it('does not hide a loop of relative links', async () => {
    const { stats } = await crawlWithNoise(createPathTrap('/t'), NOISE['a request id']);
    expect(stats).toMatchObject({ ok: true, reason: 'finished' });
  });

  it.each([
    ['alone', (page) => `<p>Reading ${createHexId(page)}</p>`, 302],
    ['beside noise', (page) => `<p>Reading ${createHexId(page)}, viewed ${9000 + ++requestCount} times</p>`, 302],
  ])('is not confused with a line of real text %s', async (_name, renderLine, expectedRequestCount) => {
    const renderEmpty = (page) => `<p>0 items in your cart</p>${renderLine(page)}`;
    const site = await servePager({ realPages: [], lastPage: 300, renderEmpty });
    expect((await crawlPager(site)).stats).toMatchObject({ ok: true, pages: 300 });
    expect(getPageHits(site)).toHaveLength(expectedRequestCount);
  });
});

it.each([
  [10, 4],
  [20, 9],
  [24, 7],
  [500, 5],
])('an endless pager of offsets in steps of %i, with a window of %i numbered links, ends', async (pageSize, reach) => {
  const site = await serve(({ url }) => {
    if (url.startsWith('/entry')) return `<title>real ${url}</title>`;
    const pageIndex = getPageNumber(url) / pageSize;
    const neighbours = range(2 * reach + 1, (index) => pageIndex - reach + index).filter((index) => index >= 0);
    const window = neighbours.map((index) => `<a href="/list?start=${index * pageSize}">${index + 1}</a>`);
    const content = pageIndex < 30 ? links(`/entry/${'x'.repeat(pageIndex)}`) : '<p>No results</p>';
    return `<p>Entries ${pageIndex * pageSize + 1} to ${(pageIndex + 1) * pageSize}</p>${content}${window.join(' ')}`;
  });
  const { titles, stats } = await crawlSite(`${site.url}/list?start=0`, { maxRequests: 2500 });
  expect([listRealTitles(titles).length, stats.reason, stats.ok]).toEqual([30, 'finished', true]);
});

describe('a JSON pager', () => {
  async function createApiSpider(createBody, createLink = (page) => `/api?page=${page}`, options = {}) {
    const pagesByLink = new Map([[createLink(1), 1]]);
    const site = await serve(({ url }, res) => {
      const page = pagesByLink.get(url);
      pagesByLink.set(createLink(page + 1), page + 1);
      const body = { page, next: createLink(page + 1), tookMs: page % 17, ...createBody(page) };
      res.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    });
    const { spider } = createRecordingSpider({ maxRequests: 1100, obeyRobots: false, ...options });
    spider.onResp((ctx) => ctx.addTask(ctx.resp.json().next));
    return spider.seedTask(site.url + createLink(1));
  }
  const crawlApi = async (createBody, createLink) => (await createApiSpider(createBody, createLink)).wait();

  it.each([
    ['numbers', undefined],
    ['cursors', (page) => `/api?cursor=${createHexId(page)}`],
  ])('that is empty for ever ends as a failure, with %s', async (_name, createLink) => {
    const stats = await crawlApi((page) => ({ results: page <= 3 ? [{ id: page }] : [] }), createLink);
    expect(stats).toMatchObject({ ok: false, reason: 'finished', pages: 1004, byErrorCode: { TRAP: 1 } });
  });

  it.each(stores.slice(1))('continues after such a failure with retryFailed: $kind', async ({ createOptions }) => {
    const createBody = (page) => ({ results: page === 1 || page === 1010 ? [{ id: page }] : [] });
    const spider = await createApiSpider(createBody, undefined, createOptions());
    expect((await spider.wait()).byErrorCode).toEqual({ TRAP: 1 });
    spider.configure({ retryFailed: true });
    const { total } = await spider.wait();
    expect([total.failed, total.pages > 1010]).toEqual([0, true]);
  });

  it('that repeats its last records ends sooner', async () => {
    const stats = await crawlApi((page) => ({ results: range(5, (index) => ({ id: Math.min(page, 3) * 5 + index })) }));
    expect(stats).toMatchObject({ ok: true, reason: 'finished', pages: 23 });
  });

  it.each([
    ['records that differ only in their page', (page) => ({ results: [{ page }] })],
    ['one record without a list', (page) => ({ id: page, tags: ['new'] })],
    ['a gap of 900 pages', (page) => ({ columns: ['id'], rows: page % 900 === 5 ? [[page]] : [] })],
  ])('is not cut if it has %s', async (_name, createBody) => {
    expect(await crawlApi(createBody)).toMatchObject({ ok: true, pages: 1100 });
  });
});
