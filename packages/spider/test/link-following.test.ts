import { req } from '@spinneret/req';
import { describe, expect, it } from 'vitest';
import { createWorkspace, parseUrls } from './command.js';
import { createRecordingSpider, getPath, links, redirect, serve } from './crawling.js';
import { crawlSite, listStoreOptions } from './frontier-crawls.js';
import { open } from './store/stores.js';

const stores = await listStoreOptions('link-following tests on Redis');

describe('nofollow', () => {
  const serveSite = () =>
    serve({
      '/': `<meta name=robots content=nofollow>${links('/a')}<a rel=nofollow href=/b>b</a>`,
      '/a': 'a',
      '/b': 'b',
    });

  it.each([
    [{}, [], ['/', '/a']],
    [{ obeyMetaRobots: true }, ['--obey-meta-robots'], ['/']],
    [{ obeyNofollow: false }, ['--ignore-nofollow'], ['/', '/a', '/b']],
  ])('with %o, in hooks, rules and the command', async (options, flags, expected) => {
    const { url } = await serveSite();
    expect((await crawlSite(url, options)).paths).toEqual(expected);
    const { spider, items } = createRecordingSpider(options);
    await spider
      .rule({ name: 'page', url: '*', fields: { path: (ctx) => getPath(ctx.resp.url) } })
      .seedTask(url)
      .wait();
    expect(items.map(({ path }) => path).sort()).toEqual(expected);
    expect(parseUrls((await createWorkspace().run('crawl', url, ...flags)).stdout).map(getPath)).toEqual(expected);
  });

  it('says why a crawl ended with most of its seed’s links skipped', async () => {
    const { url } = await serveSite();
    expect((await crawlSite(url, { obeyMetaRobots: true })).warnings).toEqual([
      expect.stringMatching(/ended after 1 page, and skipped 2 of the seeds' 2 links: 2 are marked nofollow/),
    ]);
    expect((await crawlSite(url)).warnings).toEqual([]);
    expect((await crawlSite(url, { maxDepth: 0, obeyNofollow: false })).warnings).toEqual([]);
  });
});

it('crawls the site that a seed redirects to, but not a hop or the destination of another link', async () => {
  const other = await serve({ '/': 'other' });
  const destination = await serve({ '/': links('/a', other.url, '/out'), '/a': 'a', '/out': redirect(other.url) });
  const hop = await serve({ '/': redirect(destination.url) });
  const seed = await serve({ '/': redirect(hop.url) });
  expect((await crawlSite(seed.url)).paths).toEqual(['/', '/a']);
  expect(other.paths()).toEqual([]);
});

it('judges a link with an ambiguous extension by its response', async () => {
  const script = (_hit, res) => void res.writeHead(200, { 'content-type': 'text/javascript' }).end('let a');
  const site = await serve({
    '/': links('/wiki/Node.js', '/app.js', '/a.zip'),
    '/wiki/Node.js': 'Node',
    '/app.js': script,
  });
  const { paths, stats } = await crawlSite(site.url);
  expect([paths, stats.bySkipReason]).toEqual([['/', '/wiki/Node.js'], { binary: 2 }]);
});

it.each([
  ['followLinks', { headers: { cookie: 'id=1' } }, { logout: 1 }],
  ['addTask', { headers: { authorization: 'Bearer 1' } }, { logout: 1 }],
  ['followLinks', { headers: { cookie: 'id=1' }, followLogout: true }, {}],
  ['followLinks', {}, {}],
])('a logout link by %s with %o', async (style, options, expected) => {
  const site = await serve({ '/': links('/logout/', '/a'), '/a': 'a', '/logout/': 'out' });
  expect((await crawlSite(site.url, { style, ...options })).stats.bySkipReason).toEqual(expected);
});

it.each([
  [['/a', '/b'], /an array/],
  [Promise.resolve('/a'), /a promise/],
  [{ url: '/a' }, /an object\. Pass its url/],
  ['selection', /a selection/],
])('refuses the target %o', async (target, expected) => {
  const site = await serve({ '/': links('/a') });
  const { spider, errors } = createRecordingSpider();
  spider.onHTML('a', (ctx, anchor) => ctx.addTask(target === 'selection' ? anchor : target));
  await spider
    .seedTask(site.url)
    .wait()
    .catch(() => {});
  expect(errors[0][1].message).toMatch(/The target of addTask/);
  expect(errors[0][1].message).toMatch(expected);
  if (target !== 'selection') expect(() => spider.seedTask(target)).toThrow(expected);
});

describe.each(stores)('on the $kind store', ({ kind, createOptions }) => {
  it('runs a handler that is added after its URL was queued, and the shared hooks once', async () => {
    let requestCount = 0;
    const failSecondRequest = (_hit, res) => (++requestCount === 2 ? void res.writeHead(500).end() : 'item');
    const site = await serve({
      '/': links('/item', '/list'),
      '/list': links('/item', '/list2'),
      '/list2': links('/item'),
      '/item': failSecondRequest,
    });
    const { spider, items } = createRecordingSpider({ ...createOptions(), concurrency: 1 });
    const handler = spider.route('item', (ctx) => ctx.addItem(`handler ${getPath(ctx.resp.url)}`));
    spider.onResp((ctx) => {
      ctx.addItem(`shared ${getPath(ctx.resp.url)}`);
      if (ctx.resp.url.includes('list')) ctx.addTask('/item', handler);
      ctx.followLinks();
    });
    const stats = await spider.seedTask(site.url).wait();
    expect(items.filter((item) => item.endsWith('/item'))).toEqual(['shared /item', 'handler /item']);
    expect(stats.pages).toBe(4);
  });

  it('sends a seed’s credentials to its origin only, and puts them in no URL, also after a resume', async () => {
    const other = await serve({ '/': 'other' });
    const expected = `Basic ${btoa('reader:p@ss word')}`;
    const site = await serve((hit, res) => {
      if (hit.headers.authorization !== expected) return void res.writeHead(401).end();
      if (hit.url === '/out') return redirect(other.url)(hit, res);
      return `${hit.url}${links('/a', `${site.url}/b`, '/out')}`;
    });
    const seed = site.url.replace('//', '//reader:p%40ss%20word@');
    const options = { ...createOptions(), style: 'addTask' };
    const runs = [await crawlSite(seed, { ...options, maxRequests: kind === 'memory' ? undefined : 1 })];
    if (kind !== 'memory') runs.push(await crawlSite(undefined, options));
    const urls = runs.flatMap(({ items }) => items.map(({ url }) => url));
    expect(urls.sort()).toEqual([`${site.url}/`, `${site.url}/a`, `${site.url}/b`, `${other.url}/`].sort());
    expect(JSON.stringify(runs)).not.toMatch(/reader|p%40ss/);
    expect([...site.hits, ...other.hits].filter((hit) => hit.headers.authorization)).toEqual(site.hits);
  });

  it('leaves session and tracking parameters out of the key, but not out of the request', async () => {
    let sessionId = 0;
    const site = await serve((hit) => {
      const hrefs = [`/a;jsessionid=${++sessionId}`, `/b?PHPSESSID=${sessionId}&utm_source=x`, `/c?ref=${sessionId}`];
      return `${hit.url}${links(...hrefs)}`;
    });
    const { paths } = await crawlSite(site.url, { ...createOptions(), ignoreParams: 'ref', obeyRobots: false });
    expect(paths).toEqual(['/', '/a;jsessionid=1', '/b?PHPSESSID=1&utm_source=x', '/c?ref=1']);
  });
});

it.each(stores.slice(1))('recognises the keys that 0.1.0 stored, on the $kind store', async ({ createOptions }) => {
  const site = await serve((hit) => `${hit.url}${links('/a?utm_source=x', '/b', '/c')}`);
  const seed = site.url.replace('//', '//user:secret@');
  const options = createOptions();
  const store = await open({ location: options.store, name: options.name });
  await store.applyChanges({ seenKeys: [`${seed}/a?utm_source=x`, `${seed}/b`] });
  expect((await crawlSite(seed, options)).paths).toEqual(['/', '/c']);
});

it('reads a rule’s page once if a plain link reaches it before the pager does', async () => {
  const site = await serve(({ url }, res) => {
    const page = Number(url.split('=')[1]);
    return page <= 4 ? `<h1>${page}</h1>${links('?page=4')}` : void res.writeHead(404).end();
  });
  const { spider, items } = createRecordingSpider({ concurrency: 1 });
  spider.rule({ name: 'list', url: '/list', each: 'h1', fields: { page: '.' }, next: { param: 'page' } });
  await spider.seedTask(`${site.url}/list?page=1`).wait();
  expect(items.map(({ page }) => page).sort()).toEqual(['1', '2', '3', '4']);
});

it('keeps the credentials of two users of one origin apart', async () => {
  const site = await serve((hit) => `<title>${atob(hit.headers.authorization.slice(6))}</title>${links('/a')}`);
  const { spider, items } = createRecordingSpider({ obeyRobots: false });
  spider.onResp((ctx) => ctx.addItem(ctx.resp.title() + getPath(ctx.resp.url))).onResp((ctx) => ctx.followLinks());
  await spider
    .seedTask(site.url.replace('//', '//a:1@'))
    .seedTask(req.get(site.url.replace('//', '//b:2@')))
    .wait();
  expect(items.sort()).toEqual(['a:1/', 'a:1/a', 'b:2/', 'b:2/a']);
});
