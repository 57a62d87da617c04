import { withCache } from '@spinneret/req';
import { describe, expect, it } from 'vitest';
import { classifyHub } from '../dist/model/revisit-policy.js';
import { createWorkspace, parseJsonLines } from './command.js';
import { createRecordingSpider, createTempDirectory, getPath, links, serve, status } from './crawling.js';
import { startStores } from './store/stores.js';

const durableStores = (await startStores('tests of incremental passes on Redis')).filter(
  ({ kind }) => kind !== 'memory',
);

it.each([
  ['a page that found a new one', '/a', ['/b'], 1, 1, 'list'],
  ['a page of rows', '/a?page=9', [], 0, 2, 'list'],
  ['a section whose stories were found elsewhere', '/news', ['/', '/news/1'], 0, 1, 'list'],
  ['the same with an index file', '/news/index.php', ['/news/1.php'], 0, 1, 'list'],
  ['a page with links and no item', '/tag/a', ['/story/1'], 0, 0, 'itemless'],
  ['a story with navigation', '/news/1', ['/', '/news', '/news/1', '/news/12'], 0, 1, undefined],
  ['a page that links to itself', '/a/index.html', ['/a/index.html', '/a/'], 0, 1, undefined],
  ['an empty page', '/a', [], 0, 0, undefined],
])('classifyHub: %s', (_name, url, linkUrls, newTaskCount, itemCount, expected) => {
  expect(classifyHub({ url, links: linkUrls, newTaskCount, itemCount })).toBe(expected);
});

describe.each(durableStores)('incremental passes on $kind', ({ newAddress }) => {
  /** Returns a function that runs one pass over `site`, and resolves with its items, requests and stats. */
  function createCrawl(site, setUp, options = {}) {
    const { location: store, name } = newAddress();
    let mode = 'resume';
    return async () => {
      const { spider, items } = createRecordingSpider({ store, name, mode, ...options });
      mode = 'incremental';
      site.hits.length = 0;
      setUp(spider.seedTask(site.url));
      const stats = await spider.wait();
      return { stats, items: items.sort(), paths: site.paths().sort() };
    };
  }

  const collectRows = (spider) =>
    spider.onHTML('li', (ctx, row) => ctx.addItem(row.text())).onResp((ctx) => ctx.followLinks({ revisit: true }));
  const collectPaths = (spider) =>
    spider.onResp((ctx) => {
      ctx.addItem(getPath(ctx.resp.url));
      ctx.followLinks();
    });

  it.each([
    [{}, [['10'], ['12'], ['10'], [], ['12'], [], ['10']]],
    [{ itemKey: () => 'sku' }, [['10'], [], [], [], [], [], []]],
  ])('with %o, emit a value that returns: %j', async (options, expected) => {
    const pages = {};
    const runPass = createCrawl(await serve(pages), collectRows, options);
    const emitted = [];
    for (const price of [10, 12, 10, 10, 12, 12, 10]) {
      pages['/'] = `<li>${price}`;
      emitted.push((await runPass()).items);
    }
    expect(emitted).toEqual(expected);
  });

  it('do not repeat a row that moves between pages, or whose page failed once', async () => {
    const pages = {};
    const runPass = createCrawl(await serve(pages), collectRows);
    const emitted = [];
    for (const [first, second] of [
      ['<li>a<li>b', '<li>c'],
      ['<li>n<li>a', '<li>b<li>c'],
      ['<li>n<li>a', status(403)],
      ['<li>a', '<li>n<li>b<li>c'],
      ['<li>a<li>b', '<li>n<li>c'],
    ]) {
      Object.assign(pages, { '/': links('/2') + first, '/2': second });
      emitted.push((await runPass()).items);
    }
    expect(emitted).toEqual([['a', 'b', 'c'], ['n'], [], [], []]);
  });

  it('find a story on a hub below the seed, without fetching old stories', async () => {
    const story = links('/', '/world');
    const pages = {
      '/': links('/world'),
      '/world': links('/europe'),
      '/europe': links('/s1'),
      '/s1': story,
      '/s2': story,
    };
    const runPass = createCrawl(await serve(pages), collectPaths);
    await runPass();
    pages['/europe'] = links('/s2', '/s1');
    expect(await runPass()).toMatchObject({ items: ['/s2'], paths: ['/', '/europe', '/s2', '/world'] });
    expect(await runPass()).toMatchObject({ items: [], paths: ['/', '/europe', '/world'] });
  });

  it.each([404, 410])('retire a revisited page that answers %i, and a link that stays broken', async (code) => {
    const pages = { '/': links('/hub', '/broken'), '/hub': links('/story'), '/story': '' };
    const runPass = createCrawl(await serve(pages), collectPaths);
    expect((await runPass()).stats.failed).toBe(1);
    pages['/hub'] = status(code);
    expect((await runPass()).stats).toMatchObject({ ok: true, bySkipReason: { gone: 2 }, total: { failed: 0 } });
    expect(await runPass()).toMatchObject({ stats: { ok: true }, paths: ['/'] });
  });

  it.each(['http', 'replay'])('revalidate a page that is fresh in a cache of mode %s', async (mode) => {
    let version = 1;
    const site = await serve(({ headers }, res) => {
      res.setHeader('last-modified', 'Mon, 01 Jan 2001 00:00:00 GMT').setHeader('etag', `"${version}"`);
      return headers['if-none-match'] === `"${version}"` ? void res.writeHead(304).end() : `<li>${version}`;
    });
    const dir = createTempDirectory();
    const runPass = createCrawl(site, (spider) => collectRows(spider.use(withCache({ dir, mode }))), {
      obeyRobots: false,
    });
    await runPass();
    expect((await runPass()).items).toEqual([]);
    expect(site.hits.map(({ headers }) => headers['if-none-match'])).toEqual(['"1"']);
    version = 2;
    expect((await runPass()).items).toEqual(['2']);
  });
});

it('the command finds a new story below the seed, with a rules file', async () => {
  const pages = { '/': links('/news'), '/news': links('/story/1'), '/story/1': '<h1>One', '/story/2': '<h1>Two' };
  const site = await serve(pages);
  const rules = [
    { name: 'section', url: '/news' },
    { name: 'story', url: '/story/*', fields: { title: 'h1' } },
  ];
  const { run, read } = createWorkspace({ 'news.json': JSON.stringify({ seeds: site.url, rules }) });
  const runPass = () => run('run', 'news.json', '--store', 'state', '--mode', 'incremental', '-o', 'news.jsonl');
  expect(await runPass()).toMatchObject({ code: 0 });
  pages['/news'] += links('/story/2');
  expect(await runPass()).toMatchObject({ code: 0 });
  expect(parseJsonLines(read('news.jsonl')).map(({ title }) => title)).toEqual(['One', 'Two']);
});
