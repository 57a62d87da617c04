import { req, withCache, withRetry } from '@spinneret/req';
import { describe, expect, it } from 'vitest';
import { createRecordingSpider, getPath, links, range, respondInSequence, serve, status } from './crawling.js';

async function deadUrl() {
  const { server, url } = await serve({});
  await new Promise((resolve) => server.close(resolve));
  return url;
}

describe('a bad page', () => {
  it('fails without affecting other pages, and is reported with its cause', async () => {
    const dead = await deadUrl();
    const site = await serve({
      '/': links(`${dead}/gone`, '/500', '/hang', 'http://[oops', '/throw', '/404', '/fine'),
      '/500': status(500),
      '/hang': (_hit, res) => void res.writeHead(200).write('half'),
      '/throw': links('/child'),
      '/child': '',
      '/fine': '',
    });
    const { spider, errors, items, logs } = createRecordingSpider({ timeoutMs: 1000, retries: 1 });
    spider.onHTML('a', (ctx, a) => ctx.addTask(a.attr('href')));
    spider.onResp((ctx) => {
      ctx.addItem(getPath(ctx.resp.url));
      if (ctx.resp.url.endsWith('/throw')) throw new TypeError('boom');
    });
    const stats = await spider.seedTask(site.url).wait();
    expect(items.sort()).toEqual(['/', '/child', '/fine']);
    expect(Object.fromEntries(errors.map(([path, error]) => [path, error.message]))).toEqual({
      '/gone': expect.stringMatching(/robots\.txt.*ECONNREFUSED/),
      '/500': expect.stringContaining('500'),
      '/404': expect.stringContaining('404'),
      '/hang': expect.stringContaining('1000 ms'),
      '/throw': 'boom',
    });
    expect(stats).toMatchObject({ ok: false, pages: 3, failed: 5, retried: 2, skipped: 1, reason: 'finished' });
    expect(stats.byErrorCode).toEqual({ NETWORK: 1, HTTP_STATUS: 2, TIMEOUT: 1, HANDLER: 1 });
    expect(logs).toContain(`error GET ${site.url}/throw: boom (linked from ${site.url}/)`);
    expect(await spider.failures()).toContainEqual(
      expect.objectContaining({ url: `${site.url}/500`, status: 500, attempts: 2, referrer: `${site.url}/`, depth: 1 }),
    );
  });

  it('makes wait() reject only if every seed failed', async () => {
    const site = await serve({ '/fine': '' });
    const finishes = [];
    const lone = createRecordingSpider().spider.onFinish((stats) => finishes.push(stats.reason));
    await expect(lone.seedTask(`${site.url}/a?token=secret`).wait()).rejects.toThrow(/Every seed failed.*404/);
    expect(JSON.stringify(await lone.failures())).not.toContain('secret');
    expect(finishes).toEqual(['error']);
    expect(
      (await createRecordingSpider().spider.seedTask(`${site.url}/a`).seedTask(`${site.url}/fine`).wait()).failed,
    ).toBe(1);
  });

  it('fails when its hook hangs, and what the hook adds later is refused', async () => {
    const site = await serve({ '/': '', '/fine': '' });
    const { spider, errors } = createRecordingSpider({ handlerTimeoutMs: 50 });
    let hung;
    spider.seedTask(site.url, (ctx) => {
      hung = ctx;
      return new Promise(() => {});
    });
    await spider.seedTask(`${site.url}/fine`).wait();
    expect(errors[0][1].code).toBe('HANDLER_TIMEOUT');
    expect(() => hung.addItem({})).toThrow(/after its page was committed/);
  });

  it('survives hooks that throw while it is failing', async () => {
    const site = await serve({ '/': links('/500', '/bad', '/fine'), '/500': status(500), '/fine': '' });
    const { spider, logs } = createRecordingSpider({ retries: 1 });
    const boom = () => Promise.reject(new Error('boom'));
    spider
      .onRetry(boom)
      .onError(boom)
      .onSkip(boom)
      .onResp((ctx) => ctx.followLinks());
    spider.onTask((_ctx, task) => (task.url.endsWith('/bad') ? boom() : undefined));
    expect(await spider.seedTask(site.url).seedTask(site.url).wait()).toMatchObject({ pages: 1, failed: 2 });
    for (const hook of ['onRetry', 'onError', 'onSkip']) expect(logs.join()).toContain(`${hook} failed`);
  });
});

describe('retries', () => {
  it('repeat a POST, and run onRequest and onRetry each time', async () => {
    const site = await serve({ '/': respondInSequence(status(502), (_hit, res) => void res.destroy(), '') });
    const { spider } = createRecordingSpider();
    const calls = [];
    spider.onRequest((ctx) => calls.push(ctx.attempt)).onRetry((_ctx, error) => calls.push(error.code));
    expect(await spider.seedTask(req.post(site.url).setBody('x')).wait()).toMatchObject({ pages: 1, retried: 2 });
    expect(calls).toEqual([1, 'HTTP_STATUS', 2, 'NETWORK', 3]);
    expect(site.hits.slice(1).map((hit) => String(hit.body))).toEqual(['x', 'x', 'x']);
  });

  it.each([
    ['by default', (spider, url) => spider.seedTask(url), 4],
    ['by the task', (spider, url) => spider.seedTask(url, { retries: 1 }), 2],
    ['by withRetry, in one loop', (spider, url) => spider.use(withRetry({ retries: 2 })).seedTask(url), 3],
    ['by onRetry', (spider, url) => spider.onRetry(() => false).seedTask(url), 1],
    ['when onError always asks for more', (spider, url) => spider.onError((ctx) => ctx.retry()).seedTask(url), 7],
  ])('are bounded %s', async (_name, setUp, fetches) => {
    const site = await serve({ '/': status(500) });
    await expect(setUp(createRecordingSpider().spider, site.url).wait()).rejects.toThrow('500');
    expect(site.paths()).toHaveLength(fetches);
  });

  it('by ctx.retry discard the attempt and pass the cache', async () => {
    const site = await serve({ '/': respondInSequence('captcha', 'real') });
    const { spider, items } = createRecordingSpider();
    spider.use(withCache({ mode: 'replay' }));
    spider.onResp((ctx) => {
      ctx.addItem({ text: ctx.resp.text(), ...ctx.meta });
      if (ctx.resp.text() !== 'captcha') return;
      ctx.meta.stale = true;
      ctx.addTask('/never');
      ctx.retry('captcha', { delayMs: 1 });
    });
    await spider.seedTask(site.url).wait();
    expect(items).toEqual([{ text: 'real' }]);
    expect(site.paths()).toEqual(['/', '/']);
  });

  it('leave onError to add items, and acceptStatus to take a status', async () => {
    const site = await serve({ '/moved': status(301, { location: '/x' }) });
    const { spider, items } = createRecordingSpider();
    spider
      .onResp((ctx) => ctx.addItem(`page ${ctx.resp.status}`))
      .onError((ctx) => ctx.addItem(`error ${ctx.resp.status}`));
    spider.seedTask(`${site.url}/a`).seedTask(`${site.url}/b`, { acceptStatus: [404] });
    await spider.seedTask(req.get(`${site.url}/moved`).disableRedirect()).wait();
    expect(items.sort()).toEqual(['error 404', 'page 301', 'page 404']);
  });
});

it('stops the crawl when a sink fails', async () => {
  const site = await serve(({ url }) => links(`${url}a`, `${url}b`));
  const { spider } = createRecordingSpider({ output: { write: () => Promise.reject(new Error('database is down')) } });
  spider.onResp((ctx) => {
    ctx.followLinks();
    ctx.addItem({});
  });
  await expect(spider.seedTask(site.url).wait()).rejects.toThrow('database is down');
});

it('finishes once, with every page, despite a slow sink, a 503 and a handler that throws after adding links', async () => {
  const pages = Object.fromEntries(range(30, (n) => [`/${n}`, links(`/${(n + 1) % 30}`)]));
  const site = await serve({ ...pages, '/7': respondInSequence(status(503), pages['/7']) });
  const { spider } = createRecordingSpider({
    output: { write: () => new Promise((resolve) => setTimeout(resolve, 3)) },
  });
  let finishes = 0;
  spider
    .onFinish(() => finishes++)
    .onResp(async (ctx) => {
      void ctx.addTask(ctx.resp.links()[0]);
      ctx.addItem({});
      if (ctx.resp.url.endsWith('/12')) throw new Error('boom');
    });
  spider.seedTask(`${site.url}/0`);
  const [first, second] = await Promise.all([spider.wait(), spider.wait()]);
  expect(first).toBe(second);
  expect({ finishes, ...first }).toMatchObject({ finishes: 1, pages: 29, failed: 1, items: 29 });
});
