import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createWorkspace, parseJsonLines } from './command.js';
import { createRecordingSpider, links, range, serve } from './crawling.js';
import { crawlSite, listStoreOptions } from './frontier-crawls.js';
import {
  combineSites,
  createAppendingPager,
  createCalendar,
  createChain,
  createPathTrap,
  createSortableList,
  createTokenTrap,
  formatDay,
  LOOKALIKES,
} from './trap-sites.js';

const stores = await listStoreOptions('trap tests on Redis');
const MAX_REQUESTS = 3000;
const listRealTitles = (titles) => titles.filter((title) => title.startsWith('real'));

async function crawlSites(sites, options = {}) {
  const { url } = await serve(combineSites(sites));
  const result = await crawlSite(url, { maxRequests: MAX_REQUESTS, ...options });
  expect(result.stats).toMatchObject({ reason: 'finished', failed: 0 });
  return {
    ...result,
    url,
    expectedTitles: Object.values(sites)
      .flatMap(({ titles }) => titles)
      .sort(),
  };
}

const TRAPS = {
  'relative links on a route with any tail': (base) => createPathTrap(base),
  'a pager that appends its parameter': (base) => createAppendingPager(base, { pageCount: 20 }),
  'an unknown session parameter': (base) => createTokenTrap(base),
  'an ambiguous session parameter': (base) => createTokenTrap(base, { name: 'sid' }),
  'a calendar by path': (base) => createCalendar(base),
  'a calendar with a grid, in German': (base) => createCalendar(base, { style: 'query', hasGrid: true, locale: 'de' }),
  'a calendar by offset': (base) => createCalendar(base, { style: 'offset', hasGrid: true }),
};

describe('a trap', () => {
  it.each(Object.keys(TRAPS))('ends, with each real page once and one warning: %s', async (name) => {
    const { titles, expectedTitles, warnings, stats } = await crawlSites({ t: TRAPS[name]('/t') });
    expect(listRealTitles(titles)).toEqual(expectedTitles);
    expect(stats.bySkipReason.trap).toBeGreaterThan(0);
    expect(stats.ok).toBe(true);
    expect(stats.pages).toBeLessThan(200);
    expect(warnings).toEqual([expect.stringMatching(/crawler trap.*--allow-traps/)]);
  });

  it.each([1, 2, 6])('ends when %i relative links lead to pages that show their own path', async (sectionCount) => {
    const { titles, expectedTitles } = await crawlSites({ t: createPathTrap('/t', { sectionCount, showsPath: true }) });
    expect([...new Set(listRealTitles(titles))]).toEqual(expectedTitles);
  });

  it.each(['breadth', 'depth'])('ends when sort keys and filters combine without limit, in %s order', async (order) => {
    const { titles, expectedTitles, warnings } = await crawlSites({ t: createSortableList('/t') }, { order });
    expect([...new Set(listRealTitles(titles))]).toEqual(expectedTitles);
    expect(warnings).toEqual([expect.stringMatching(/combinations of sort orders/)]);
  });

  it('ends when a pager continues past its last result', async () => {
    const render = ({ searchParams }) => {
      const page = Number(searchParams.get('page'));
      return `<h1>Page ${page}</h1>${page < 5 ? `Rows a${page}, b${page}, c${page}` : ''}${links(`?page=${page + 1}`)}`;
    };
    expect((await crawlSites({ t: { entry: '/t/?page=1', titles: [], render } })).stats.pages).toBeLessThan(60);
  });

  it.each([
    ['serves its last page for every number', (page) => `Rows a${Math.min(page, 6)}${links(`?page=${page + 1}`)}`],
    [
      'appends its parameter for ever',
      (page, search) => (page < 6 ? links(`/t/item${page}x`) : '') + links(`${search}&page=${page + 1}`),
    ],
    ['has a random number in each link', () => links(`?page=1&r=${Math.random()}`, `?page=2&r=${Math.random()}`)],
  ])('ends when a pager %s', async (_name, renderPage) => {
    const render = ({ search, searchParams }) =>
      search ? renderPage(Number(searchParams.getAll('page').at(-1)), search) : 'item';
    expect((await crawlSites({ t: { entry: '/t/?page=1', titles: [], render } })).stats.pages).toBeLessThan(70);
  });

  it('ends when empty months show only their number', async () => {
    const render = ({ pathname }) => {
      const [year, month] = pathname.split('/').slice(2).map(Number);
      if (!year) return `<title>real ${pathname}</title>`;
      const getPath = (step) =>
        new Date(Date.UTC(year, month - 1 + step)).toISOString().replace(/(\d+)-(\d+).*/, '/t/$1/$2');
      return `<h1>Month ${month} of ${year}</h1>Room 5${year === 2024 ? links(`/t/fair-${month}`) : ''}${links(getPath(-1), getPath(1))}`;
    };
    const { titles, stats } = await crawlSites({ t: { entry: '/t/2024/03', titles: [], render } });
    expect(listRealTitles(titles)).toHaveLength(12);
    expect(stats.pages).toBeLessThan(160);
  });

  it('is crawled with the pattern that its warning names', async () => {
    const { url, warnings } = await crawlSites({ t: createCalendar('/t') });
    const [, pattern] = /to '(.+)'$/.exec(warnings[0]);
    const { stdout } = await createWorkspace().run('crawl', url, '--allow-traps', pattern, '--limit', '250');
    expect(parseJsonLines(stdout)).toHaveLength(250);
  });

  it('ends under rules', async () => {
    const site = createAppendingPager('/t');
    const { url } = await serve(combineSites({ t: site }));
    const { spider, items } = createRecordingSpider({ maxRequests: MAX_REQUESTS });
    await spider
      .rule({ name: 'page', url: '/t/*', fields: { title: 'h1' } })
      .seedTask(url + site.entry)
      .wait();
    expect(items.map(({ title }) => title)).toEqual(site.titles);
  });
});

describe('a real site is not cut', () => {
  it.each(Object.keys(LOOKALIKES))('%s', async (name) => {
    const { titles, expectedTitles, warnings } = await crawlSites({ r: LOOKALIKES[name]('/r', 320) });
    expect([listRealTitles(titles), warnings]).toEqual([expectedTitles, []]);
  });

  it('a grid of two parameters in which every combination has its own content', async () => {
    const render = ({ searchParams }) => {
      const [x, y] = ['x', 'y'].map((name) => Number(searchParams.get(name)));
      const neighbours = range(12).flatMap((index) => [`?x=${index}&y=${y}`, `?x=${x}&y=${index}`]);
      return `<title>real ${x * 12 + y + 500}</title>${links(...neighbours)}`;
    };
    expect(listRealTitles((await crawlSites({ r: { entry: '/r/?x=0&y=0', titles: [], render } })).titles)).toHaveLength(
      144,
    );
  });

  it('a gallery in which only the image changes', async () => {
    const getBody = (index) => `<p>No results hidden</p><img src="/${index}.png">`;
    const gallery = createChain(
      '/r',
      120,
      (index) => `/${index}`,
      getBody,
      () => 'real photo',
    );
    expect(listRealTitles((await crawlSites({ r: gallery })).titles)).toHaveLength(120);
  });

  it('an archive whose months are grids that link to every day', async () => {
    const getMonthPath = (index) => `/${2015 + Math.floor(index / 12)}/${(index % 12) + 1}/`;
    const getBody = (index) =>
      range(28, (day) => `<a href="/r${getMonthPath(index)}${day + 1}">${day + 1}</a>`).join('');
    const months = createChain('/r', 60, getMonthPath, getBody, () => 'month');
    const render = (url) =>
      url.pathname.endsWith('/') ? months.render(url) : `<title>real ${btoa(url.pathname)}</title>`;
    expect(listRealTitles((await crawlSites({ r: { ...months, render } })).titles)).toHaveLength(60 * 28);
  });

  it('seeds, however equal their pages', async () => {
    const site = await serve(() => `<p>No events</p>`);
    const seeds = [
      '/a/',
      '/a/index.html',
      '/a/?sid=1',
      '/a/?sid=2',
      ...range(60, (index) => `/${formatDay(index * 30)}`),
    ];
    const { spider } = createRecordingSpider({ obeyRobots: false });
    expect((await spider.seedFrom(seeds.map((path) => site.url + path)).wait()).pages).toBe(seeds.length);
  });
});

describe('equal bodies', () => {
  it.each([
    ['/docs/', '/docs/index.html', 'text', 1],
    ['/docs/Default.aspx', '/docs/', links('#top'), 1],
    ['/about', '/about/', links('/'), 1],
    ['/list', '/list?page=1', 'text', 1],
    ['/docs', '/docs/', links('intro'), 2],
    ['/v1/', '/v2/', 'text', 2],
    ['/docs/', '/docs/v2/', links('api/'), 2],
    ['/item?id=1', '/item?id=2', 'In stock', 2],
  ])('%s and %s with the body %s are %i page(s)', async (first, second, body, expectedCount) => {
    const site = await serve((hit) =>
      hit.url === '/' ? links(first, second) : [first, second].includes(hit.url) ? body : hit.url,
    );
    const { paths } = await crawlSite(site.url);
    expect(paths.filter((path) => path === first || path === second)).toHaveLength(expectedCount);
  });
});

describe.each(stores.slice(1))('on the $kind store', ({ createOptions }) => {
  it('the evidence survives a resume', async () => {
    const sites = { c: createCalendar('/c', { eventOffsets: [] }), p: createAppendingPager('/p', { pageCount: 9 }) };
    const index = { entry: '/d/', render: () => `<title>real index</title>${links('index.html')}` };
    const { url } = await serve(combineSites({ ...sites, d: index }));
    const options = createOptions();
    const titles = [];
    for (const maxRequests of [4, 30, 80, 200])
      titles.push(...(await crawlSite(url, { ...options, maxRequests })).titles);
    expect(listRealTitles(titles).sort()).toEqual([...sites.p.titles, 'real index']);
    expect(titles.length).toBeLessThan(160);
  });
});

describe.each(stores)('on the $kind store', ({ kind, createOptions }) => {
  it('a finite site with traps mixed in ends, with every real page once', { timeout: 120_000 }, async () => {
    const part = fc.oneof(
      fc.integer({ min: 1, max: 6 }).map((sectionCount) => (base) => createPathTrap(base, { sectionCount })),
      fc.integer({ min: 2, max: 20 }).map((pageCount) => (base) => createAppendingPager(base, { pageCount })),
      fc.constantFrom('v', 'sid', 'PHPSESSID', 'utm_id').map((name) => (base) => createTokenTrap(base, { name })),
      fc
        .record({
          style: fc.constantFrom('path', 'query', 'offset'),
          hasGrid: fc.boolean(),
          locale: fc.constantFrom('en', 'fr', 'ru', 'ja'),
          eventOffsets: fc.uniqueArray(fc.integer({ min: -45, max: 45 }), { maxLength: 4 }),
        })
        .map((options) => (base) => createCalendar(base, options)),
      fc.tuple(fc.constantFrom(...Object.values(LOOKALIKES)), fc.integer({ min: 1, max: 90 })).map(
        ([create, size]) =>
          (base) =>
            create(base, size),
      ),
    );
    const crawlOptions = fc.record({
      order: fc.constantFrom('breadth', 'depth'),
      style: fc.constantFrom('followLinks', 'addTask'),
    });
    const property = fc.asyncProperty(
      fc.array(part, { minLength: 2, maxLength: 4 }),
      crawlOptions,
      async (parts, options) => {
        const sites = Object.fromEntries(parts.map((create, index) => ['wxyz'[index], create(`/${'wxyz'[index]}`)]));
        const { titles, expectedTitles } = await crawlSites(sites, { ...createOptions(), ...options });
        expect(listRealTitles(titles)).toEqual(expectedTitles);
      },
    );
    await fc.assert(property, { seed: 12, numRuns: kind === 'memory' ? 20 : 3, endOnFailure: true });
  });
});
