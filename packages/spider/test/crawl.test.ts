import { createClient, HttpResponse, req, withCookies, withFilterLimiter, withRetry } from '@spinneret/req';
import { createSpider } from '@spinneret/spider';
import { describe, expect, it } from 'vitest';
import {
  createRecordingSpider,
  getPath,
  links,
  range,
  redirect,
  respondInSequence,
  serve,
  status,
} from './crawling.js';

const follow = (ctx, a) => ctx.addTask(a.attr('href'));

describe('a link crawl', () => {
  it('fetches each page once, and counts every link that it leaves', async () => {
    const site = await serve({
      '/': links('/a', 'b#top', '/a#again', 'mailto:a@b.c', 'http://[oops', '/'),
      '/a': `${links('/b', '/c?y=2&x=1')}<a>no href</a>`,
      '/b': links('/c?x=1&y=2', '/%61'),
      '/c': 'end',
    });
    const { spider, items } = createRecordingSpider({ concurrency: 1 });
    spider.onHTML('a', follow).onResp((ctx) => ctx.addItem(getPath(ctx.resp.url)));
    const stats = await spider.seedTask(site.url).wait();
    expect(site.paths()).toEqual(['/', '/a', '/b', '/c?y=2&x=1']);
    expect(items).toEqual(site.paths());
    expect(stats).toMatchObject({
      ok: true,
      reason: 'finished',
      pages: 4,
      items: 4,
      failed: 0,
      pending: 0,
      skipped: 8,
    });
    expect(stats.bySkipReason).toEqual({ duplicate: 5, invalid: 3 });
    expect(stats.byStatus).toEqual({ 200: 4 });
    expect(stats.byHost).toEqual({ [`127.0.0.1:${site.port}`]: 4 });
  });

  it('ends at once with no seeds', async () => {
    expect(await createSpider({ log: 'silent' }).wait()).toMatchObject({ ok: true, pages: 0, reason: 'finished' });
  });

  it('keeps followLinks to the seeds’ hosts, without nofollow and binaries', async () => {
    const other = await serve({ '/': 'other' });
    const site = await serve({
      '/': `${links('/a', '/big.ZIP', '/view?file=a.pdf', other.url, '/out')}<a rel="nofollow" href="/hidden">x</a>`,
      '/a': '',
      '/view': '',
      '/out': redirect(other.url),
    });
    const { spider } = createRecordingSpider();
    const stats = await spider
      .onResp((ctx) => ctx.followLinks())
      .seedTask(site.url)
      .wait();
    expect(site.paths().sort()).toEqual(['/', '/a', '/out', '/view?file=a.pdf']);
    expect(other.hits).toEqual([]);
    expect(stats.bySkipReason).toEqual({ binary: 1, nofollow: 1, scope: 2 });
  });

  it('lets followLinks choose by selector, allow and deny', async () => {
    const site = await serve(({ url }, res) =>
      url === '/p/moved'
        ? redirect('/p/secret')(url, res)
        : `<main>${links('/p/1', '/p/secret', '/p/moved', '/q')}</main>${links('/p/outside')}`,
    );
    const { spider } = createRecordingSpider({ obeyRobots: false });
    spider.onResp((ctx) => ctx.followLinks({ selector: 'main', allow: '*/p/**', deny: /secret/ }));
    await spider.seedTask(site.url).wait();
    expect(site.paths().sort()).toEqual(['/', '/p/1', '/p/moved']);
  });

  it('never asks a host that a filter leaves out, by link or by redirect', async () => {
    const b = await serve({ '/': 'b' });
    const a = await serve({ '/': links(b.url, '/go'), '/go': redirect(b.url) });
    const { spider, skips } = createRecordingSpider();
    spider.use(withFilterLimiter({ allow: [`127.0.0.1:${a.port}`] }));
    await spider.onHTML('a', follow).seedTask(a.url).wait();
    expect(b.hits).toEqual([]);
    expect(skips).toEqual([
      ['scope', `${b.url}/`],
      ['scope', `${a.url}/go`],
    ]);
  });

  it.each([
    ['followLinks', (spider) => spider.onResp((ctx) => ctx.followLinks())],
    ['a filter', (spider) => spider.use(withFilterLimiter({ allow: 'shop.test' })).onHTML('a', follow)],
  ])('crawls a seed that moves from apex to www, under %s', async (_name, setUp) => {
    const site = await serve(({ url, headers }, res) =>
      headers.host.startsWith('www.') ? links('/next') : redirect(`http://www.${headers.host}${url}`)(url, res),
    );
    const lookup = (_host, _options, callback) => callback(null, [{ address: '127.0.0.1', family: 4 }]);
    const { spider } = createRecordingSpider({ lookup, obeyRobots: false });
    const stats = await setUp(spider).seedTask(`http://shop.test:${site.port}/`).wait();
    expect(stats.pages).toBe(2);
  });
});

describe('dedupe', () => {
  it('tells methods, bodies and sessions apart', async () => {
    const site = await serve({ '/': '' });
    const { spider } = createRecordingSpider({ concurrency: 1 });
    spider.seedTask(site.url).seedTask(site.url, { session: 'other' });
    for (const page of [1, 2, 1]) spider.seedTask(req.post(site.url).setFormBody({ page }));
    for (const _ of [1, 2]) spider.seedTask(req.post(site.url).setMultipartBody({ page: '1' }));
    await spider.wait();
    expect(site.hits.slice(1).map((hit) => hit.method)).toEqual(['GET', 'GET', 'POST', 'POST', 'POST']);
  });

  it('dedupe: false always fetches, and a string replaces the key', async () => {
    const site = await serve(() => '');
    const { spider } = createRecordingSpider({ obeyRobots: false });
    for (const _ of [1, 2]) spider.seedTask(`${site.url}/twice`, { dedupe: false });
    for (const id of [1, 2]) spider.seedTask(`${site.url}/once?id=${id}`, { dedupe: 'one' });
    await spider.wait();
    expect(site.paths().sort()).toEqual(['/once?id=1', '/twice', '/twice']);
  });

  it('handles a page once however many redirects lead to it, even across a retry', async () => {
    const site = await serve({ '/a': redirect('/end'), '/b': redirect('/end'), '/c': redirect('/end'), '/end': '' });
    const { spider, items, skips } = createRecordingSpider({ concurrency: 1 });
    spider.onResp((ctx) => (ctx.attempt === 1 && ctx.meta.first ? ctx.retry('again') : ctx.addItem('hook')));
    spider.seedTask(`${site.url}/a`, { meta: { first: true } }).seedTask(`${site.url}/b`);
    await spider.seedTask(`${site.url}/c`, (ctx) => ctx.addItem('own')).wait();
    expect(items.sort()).toEqual(['hook', 'hook', 'own']);
    expect(skips).toEqual([['duplicate', `${site.url}/b`]]);
  });

  it('prefers the handler within a page, and runs one that another page adds later', async () => {
    const site = await serve({ '/': links('/x', '/y', '/z'), '/x': '', '/y': '', '/z': '' });
    const { spider, items, logs } = createRecordingSpider({ concurrency: 1 });
    const late = (ctx) => ctx.addItem('late');
    const first = (ctx) => {
      ctx.addItem('first');
      for (const path of ['/y', '/z']) ctx.addTask(path, late);
    };
    await spider
      .onHTML('a', follow)
      .seedTask(site.url, (ctx) => ctx.addTask('/x', first))
      .wait();
    expect(items).toEqual(['first', 'late', 'late']);
    expect(logs.filter((line) => line.startsWith('warn'))).toEqual([]);
  });

  it('shows onSkip the page that a duplicate was on', async () => {
    const site = await serve({ '/': links('/a'), '/a': links('/') });
    const { spider } = createRecordingSpider();
    const referrers = [];
    spider.onSkip((task) => referrers.push([task.request.url, task.referrer]));
    await spider.onHTML('a', follow).seedTask(site.url).wait();
    expect(referrers).toEqual([[`${site.url}/`, `${site.url}/a`]]);
  });
});

describe('order and limits', () => {
  const tree = ({ url }) => links(`${url}a`, `${url}b`);
  const crawlTree = async (options) => {
    const site = await serve(tree);
    const { spider, items } = createRecordingSpider({ obeyRobots: false, ...options });
    spider.onHTML('a', follow).onResp((ctx) => [1, 2].map((n) => ctx.addItem({ n })));
    return { site, items, stats: await spider.seedTask(site.url).wait() };
  };

  it.each([
    ['breadth', ['/', '/a', '/b', '/aa', '/ab', '/ba', '/bb']],
    ['depth', ['/', '/a', '/aa', '/ab', '/b', '/ba', '/bb']],
  ])('goes %s first, to maxDepth', async (order, paths) => {
    const { site, stats } = await crawlTree({ order, maxDepth: 2, concurrency: 1 });
    expect(site.paths()).toEqual(paths);
    expect(stats.bySkipReason).toEqual({ depth: 8 });
  });

  it.each([
    ['slow', () => new Promise((resolve) => setTimeout(resolve, 200, links('/p')))],
    ['retried', respondInSequence(status(500), status(500), links('/p'))],
  ])('reaches every page within maxDepth when the short path to it is %s', async (_name, short) => {
    const site = await serve({
      '/': links('/short', '/long'),
      '/short': short,
      '/long': links('/longer'),
      '/longer': links('/p'),
      '/p': links('/leaf'),
      '/leaf': links('/beyond'),
    });
    const { spider, items } = createRecordingSpider({ maxDepth: 3, retryDelayMs: 40 });
    spider.onHTML('a', follow).onResp((ctx) => ctx.addItem(`${getPath(ctx.resp.url)} ${ctx.depth}`));
    await spider.seedTask(site.url).wait();
    expect(items.sort()).toEqual(['/ 0', '/leaf 3', '/long 1', '/longer 2', '/p 2', '/short 1']);
  });

  it('puts priority first', async () => {
    const site = await serve(() => '');
    const { spider } = createRecordingSpider({ concurrency: 1 });
    for (const priority of [0, -1, 5, 2]) spider.seedTask(`${site.url}/${priority}`, { priority });
    await spider.wait();
    expect(site.paths()).toEqual(['/5', '/2', '/0', '/-1']);
  });

  it('stops at exactly maxRequests', async () => {
    const { site, stats } = await crawlTree({ maxRequests: 25 });
    expect(site.paths()).toHaveLength(25);
    expect(stats).toMatchObject({ reason: 'maxRequests', pages: 25, pending: 26, ok: true });
  });

  it('does not spend maxRequests on retries, hops or pages that robots.txt bars', async () => {
    const site = await serve({
      '/robots.txt': 'User-agent: *\nDisallow: /no',
      '/flaky': respondInSequence(status(500), status(500), ''),
      '/moved': redirect('/end'),
      '/end': '',
    });
    const { spider } = createRecordingSpider({ maxRequests: 2 });
    for (const path of ['/no', '/flaky', '/moved', '/more']) spider.seedTask(site.url + path);
    expect(await spider.wait()).toMatchObject({ pages: 2, retried: 2, pending: 1 });
  });

  it('gives the outputs exactly maxItems', async () => {
    const { items, stats } = await crawlTree({ maxItems: 15 });
    expect(items).toHaveLength(15);
    expect(stats).toMatchObject({ reason: 'maxItems', items: 15 });
  });

  it('ends at maxDurationMs, and keeps what was in flight', async () => {
    const site = await serve({ '/': () => undefined });
    const { spider } = createRecordingSpider({ maxDurationMs: 300 });
    expect(await spider.seedTask(site.url).wait()).toMatchObject({ reason: 'maxDurationMs', failed: 0, pending: 1 });
  });

  it('keeps to concurrency and hostConcurrency', async () => {
    const peak = async (options) => {
      let [now, most] = [0, 0];
      const site = await serve(async () => {
        most = Math.max(most, ++now);
        await new Promise((resolve) => setTimeout(resolve, 50));
        now--;
        return '';
      });
      await createRecordingSpider({ obeyRobots: false, ...options })
        .spider.seedFrom(range(20, (n) => `${site.url}/${n}`))
        .wait();
      return most;
    };
    expect([await peak({}), await peak({ concurrency: 3 }), await peak({ hostConcurrency: 2 })]).toEqual([8, 3, 2]);
  });
});

describe('requests', () => {
  it('keeps cookies by session, which children inherit', async () => {
    const site = await serve(({ url }, res) => {
      if (url.startsWith('/in')) res.setHeader('set-cookie', `who=${url.slice(4)}; Path=/`);
      return '';
    });
    const { spider } = createRecordingSpider({ obeyRobots: false });
    spider.cookies('b').set('extra=1', site.url);
    for (const session of ['a', 'b'])
      spider.seedTask(`${site.url}/in/${session}`, { session, handler: (ctx) => ctx.addTask('/me') });
    await spider.wait();
    const sent = site.hits.filter((hit) => hit.url === '/me').map((hit) => hit.headers.cookie);
    expect(sent.sort()).toEqual(['extra=1; who=b', 'who=a']);
    expect(spider.cookies().list()).toEqual([]);
  });

  it('sends its headers only to seeded origins, and a Referer as a browser would', async () => {
    const b = await serve({ '/': '' });
    const a = await serve({ '/start': links('/next', b.url), '/next': '' });
    const { spider } = createRecordingSpider({
      headers: { 'x-api-key': 'secret', 'accept-language': 'de' },
      userAgent: 'Bot/1',
    });
    await spider.onHTML('a', follow).seedTask(`${a.url}/start?q=1`).wait();
    expect(a.hits.at(-1).headers).toMatchObject({ 'x-api-key': 'secret', referer: `${a.url}/start?q=1` });
    expect(b.hits.at(-1).headers).toMatchObject({
      'accept-language': 'de',
      'user-agent': 'Bot/1',
      referer: `${a.url}/`,
    });
    expect(b.hits.map((hit) => hit.headers['x-api-key'])).toEqual([undefined, undefined]);
  });

  it('follows no link or redirect to a private address that was not seeded, unless allowed', async () => {
    const inner = await serve({ '/': '' }, '127.0.0.2');
    const named = `http://inner.test:${inner.port}/`;
    const site = await serve({ '/': links(inner.url, named, '/go'), '/go': redirect(inner.url) });
    const lookup = (_host, _options, callback) => callback(null, [{ address: '127.0.0.2', family: 4 }]);
    const crawl = (options) =>
      createRecordingSpider({ lookup, ...options })
        .spider.onHTML('a', follow)
        .seedTask(site.url)
        .wait();
    expect((await crawl({})).bySkipReason).toEqual({ rejected: 3 });
    expect((await crawl({ obeyRobots: false })).bySkipReason).toEqual({ rejected: 3 });
    expect(inner.hits).toEqual([]);
    expect((await crawl({ allowPrivateNetwork: true })).pages).toBe(3);
  });

  it('builds on a client, and on baseUrl and requestEncoding', async () => {
    const site = await serve(() => '');
    const client = createClient({ baseUrl: `${site.url}/v1/` }).use(
      (next) => (request) => next(request.setHeader('x-mine', '1')),
    );
    const { spider } = createRecordingSpider({ client, requestEncoding: 'gbk' });
    await spider
      .seedTask('a')
      .seedTask(client.get('b'))
      .seedTask(req.get(`${site.url}/c`).addParam('q', '中'))
      .wait();
    expect(site.paths().sort()).toEqual(['/c?q=%D6%D0', '/v1/a', '/v1/b']);
    expect(site.hits.every((hit) => hit.headers['x-mine'] === '1')).toBe(true);
  });

  it.each([
    [() => createSpider().seedTask('example.org'), /"example.org" is not a URL/],
    [() => createSpider().seedTask(undefined), /is not a URL/],
    [() => createSpider().seedTask(createClient({ timeoutMs: 1 }).get('http://a.test/')), /another client/],
    [() => createSpider().use(withCookies()), /spider\.cookies/],
    [() => createSpider().use(withRetry(), withRetry()), /one retry loop/],
    [() => createSpider({ concurrency: 0 }), /"concurrency" must be an integer, at least 1; got 0/],
    [() => createSpider({ maxdepth: 1 }), /unknown option "maxdepth"/],
    [() => createSpider({ log: 'verbose' }), /"log" must be/],
    [() => createSpider().seedTask('http://a.test/', { callback: 1 }), /Task options: unknown option "callback"/],
    [() => createSpider().seedTask('http://a.test/', { meta: { at: new Date() } }), /"at" is a Date/],
    [() => createSpider({ store: 'state' }).seedTask('http://a.test/', () => {}), /spider\.route/],
    [() => createSpider().onHTML('a[', () => {}), /a\[/],
  ])('refuses a mistake with a message: %#', (mistake, message) => {
    expect(mistake).toThrow(message);
  });
});

it('keeps the order, handlers and referrers of a queue that is long enough to be packed', async () => {
  const transport = async (request) => new HttpResponse({ request, status: 200 });
  const spider = createSpider({ transport, log: 'silent', obeyRobots: false, concurrency: 1 });
  const visits = [];
  const odd = (ctx) => visits.push(`odd ${ctx.req.url} ${ctx.referrer} ${ctx.meta.n}`);
  const even = (ctx) => visits.push(`even ${ctx.req.url} ${ctx.referrer} ${ctx.meta.n}`);
  const count = 22_000;
  spider.seedTask('http://a.test/', (ctx) => {
    for (const n of [...range(count), 5, count - 1]) ctx.addTask(`/${n}`, n % 2 ? { handler: odd, meta: { n } } : even);
  });
  expect(await spider.wait()).toMatchObject({ pages: count + 1, bySkipReason: { duplicate: 2 } });
  const expected = (n) => `${n % 2 ? 'odd' : 'even'} http://a.test/${n} http://a.test/ ${n % 2 ? n : undefined}`;
  expect(visits).toEqual(range(count, expected));
});
