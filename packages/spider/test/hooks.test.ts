import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { req } from '@spinneret/req';
import { createSpider } from '@spinneret/spider';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import {
  createRecordingSpider,
  createTempDirectory,
  getPath,
  links,
  range,
  redirect,
  respondInSequence,
  serve,
  status,
} from './crawling.js';

const typed = (type, body) => (_hit, res) => void res.writeHead(200, { 'content-type': type }).end(body);
const tick = () => new Promise((resolve) => setTimeout(resolve, 2));

describe('hooks', () => {
  it('run in order, each awaited', async () => {
    const site = await serve({ '/': '<p>1</p><p>2</p>' });
    const { spider } = createRecordingSpider();
    const calls = [];
    const note = (name) => () => tick().then(() => void calls.push(name));
    spider.onFinish(note('finish')).onItem(note('item')).onHTML('p', note('p')).onResp(note('resp'));
    spider.onRequest(note('request')).onTask(note('task')).onStart(note('start'));
    await spider.seedTask(site.url, note('own'), (ctx) => ctx.addItem({})).wait();
    expect(calls).toEqual(['start', 'task', 'request', 'p', 'p', 'resp', 'own', 'item', 'finish']);
  });

  it('see only their own kind of document', async () => {
    const site = await serve({
      '/html': '<b>html</b>',
      '/xml': typed('application/xml', '<feed xmlns="urn:x"><b>xml</b></feed>'),
      '/json': typed('text/html', '{"b":["<b>json</b>"]}'),
    });
    const { spider, items } = createRecordingSpider();
    spider.onHTML('b', (ctx, b) => ctx.addItem(`css ${b.text()}`));
    spider.onXML('//b', (ctx, b) => ctx.addItem(`xpath ${b.text()}`));
    spider.onJSON('$.b[*]', (ctx, value) => ctx.addItem(value));
    await spider.seedFrom(['html', 'xml', 'json'].map((path) => `${site.url}/${path}`)).wait();
    expect(items.sort()).toEqual(['<b>json</b>', 'css html', 'xpath html', 'xpath xml']);
  });

  it('can change or drop a task, and change or abort a request', async () => {
    const site = await serve(({ url }) => (url === '/' ? links('/drop', '/edit', '/abort') : ''));
    const { spider, skips } = createRecordingSpider({ obeyRobots: false });
    spider.onResp((ctx) => ctx.followLinks());
    spider.onTask((ctx, task) => {
      if (task.url.endsWith('/edit')) task.request.addParam('from', getPath(ctx.resp.url));
      return task.url.endsWith('/drop') ? null : undefined;
    });
    spider.onRequest((ctx) => (ctx.req.url.endsWith('/abort') ? ctx.abort() : ctx.req.setHeader('x-depth', ctx.depth)));
    await spider.seedTask(site.url).wait();
    expect(site.hits.map((hit) => [hit.url, hit.headers['x-depth']])).toEqual([
      ['/', '0'],
      ['/edit?from=%2F', '1'],
    ]);
    expect(skips.map(([reason]) => reason)).toEqual(['dropped', 'aborted']);
  });

  it('stop at abort, and what was added still counts', async () => {
    const site = await serve({ '/': '<p>1</p><p>2</p>', '/next': '' });
    const { spider, items } = createRecordingSpider();
    spider.onItem((_ctx, item) => ({ ...item, piped: true }));
    spider.onHTML('p', ({ addItem, addTask, abort }, p) => {
      addItem({ text: p.text() });
      addTask('/next');
      abort();
    });
    expect((await spider.seedTask(site.url, (ctx) => ctx.addItem({ late: true })).wait()).pages).toBe(2);
    expect(items).toEqual([{ text: '1', piped: true }]);
  });

  it('log in from onStart, with a form and its token', async () => {
    const site = await serve({
      '/login': ({ method, body }, res) =>
        method === 'GET'
          ? '<form method=post><input type=hidden name=csrf value=t0k><input name=user></form>'
          : redirect('/', { 'set-cookie': `sid=${body}` })(method, res),
      '/': '',
      '/private': ({ headers }) => headers.cookie,
    });
    const { spider, items } = createRecordingSpider({ concurrency: 1 });
    spider.onStart(async (ctx) => {
      const page = await ctx.fetch(`${site.url}/login`);
      await ctx.fetch(page.form('form', { fields: { user: 'me' } }));
      ctx.addTask(`${site.url}/private`);
    });
    await spider.onResp((ctx) => ctx.addItem(ctx.resp.text())).wait();
    expect(items).toEqual(['sid=csrf=t0k&user=me']);
  });

  it('fetch nothing if onStart throws', async () => {
    const site = await serve({});
    const { spider } = createRecordingSpider();
    await expect(
      spider
        .onStart(() => Promise.reject(new Error('no login')))
        .seedTask(site.url)
        .wait(),
    ).rejects.toThrow('no login');
    expect(site.hits).toEqual([]);
  });

  it('retry a sub-request only if it is idempotent or they are told to', async () => {
    const flaky = () => respondInSequence(status(500), '');
    const site = await serve({ '/': '', '/get': flaky(), '/post': flaky(), '/told': flaky() });
    const { spider, items } = createRecordingSpider();
    spider.seedTask(site.url, async (ctx) => {
      const calls = [ctx.fetch('/get'), ctx.fetch(req.post('/post')), ctx.fetch(req.post('/told'), { retries: 1 })];
      ctx.addItem((await Promise.all(calls)).map((response) => response.status));
    });
    await spider.wait();
    expect(items).toEqual([[200, 500, 200]]);
  });
});

describe('meta and items', () => {
  it('gives each child a copy of meta as it was at addTask', async () => {
    const site = await serve(() => '');
    const { spider, items } = createRecordingSpider({ concurrency: 1 });
    const child = (ctx) => {
      ctx.meta.list.push('mine');
      ctx.addItem(ctx.meta);
    };
    const parent = (ctx) => {
      for (const n of [1, 2]) {
        ctx.meta.list.push(n);
        ctx.addTask(`/${n}`, { handler: child, meta: { n } });
      }
    };
    await spider.seedTask(site.url, { handler: parent, meta: { list: [] } }).wait();
    expect(items).toEqual([
      { list: [1, 'mine'], n: 1 },
      { list: [1, 2, 'mine'], n: 2 },
    ]);
  });

  it('checks, pipes and drops items one by one', async () => {
    const site = await serve({ '/': '' });
    const { spider, items, logs } = createRecordingSpider({ itemSchema: z.object({ n: z.coerce.number() }) });
    const kept = [];
    spider.onItem((_ctx, item) => (item.n === 2 ? null : kept.push(item))).onItem((_ctx, { n }) => ({ n: n * 10 }));
    spider.onResp((ctx) => {
      spider.count('mine', 2);
      for (const n of ['1', 'x', 2, 3]) ctx.addItem({ n });
    });
    const stats = await spider.seedTask(site.url).wait();
    expect(items).toEqual([{ n: 10 }, { n: 30 }]);
    expect(stats).toMatchObject({ items: 2, droppedItems: 2, failed: 0 });
    expect(stats.counters).toEqual({ mine: 2, 'items.invalid': 1, 'items.dropped': 1 });
    expect(logs.join()).toMatch(/Dropped an item.*n: /);
  });

  it('keeps an item as it was at addItem, with nothing silently emptied', async () => {
    const site = await serve({ '/': '' });
    const { spider, items } = createRecordingSpider();
    spider.seedTask(site.url, (ctx) => {
      const row = { n: 1, tags: new Set(['a']), by: new Map([['k', 2n]]) };
      ctx.addItem(row);
      row.n = 2;
    });
    await spider.wait();
    expect(items).toEqual([{ n: 1, tags: ['a'], by: { k: '2' } }]);
  });
});

describe('routes', () => {
  it('take generators, sync and async, by function or by name', async () => {
    const site = await serve({ '/': links('/1', '/2'), '/1': 'one', '/2': 'two' });
    const { spider, items } = createRecordingSpider();
    spider.route('detail', async function* (ctx) {
      await tick();
      yield { ...ctx.meta, text: ctx.resp.text() };
    });
    const list = spider.route('list', function* (ctx) {
      for (const url of ctx.resp.xpath('//a/@href')) yield ctx.task(url, { handler: 'detail', meta: { url } });
      yield { request: 'an item that only looks like a task' };
    });
    await spider.seedTask(site.url, list).wait();
    expect(items).toHaveLength(3);
    expect(items).toContainEqual({ url: '/2', text: 'two' });
  });

  it('say which names exist', async () => {
    const site = await serve({ '/': '' });
    const { spider } = createRecordingSpider();
    spider.seedTask(
      site.url,
      spider.route('list', (ctx) => ctx.addTask('/1', 'detial')),
    );
    await expect(spider.wait()).rejects.toThrow('No route is named "detial" (known: list)');
  });
});

describe('run control', () => {
  const endless = async (options = {}) => {
    const site = await serve(({ url }) => links(`/${Number(url.slice(1)) + 1}`));
    const { spider, items } = createRecordingSpider({ obeyRobots: false, ...options });
    spider.onResp((ctx) => {
      ctx.followLinks();
      ctx.addItem(ctx.depth);
    });
    return { site, items, spider: spider.seedTask(`${site.url}/0`) };
  };

  it('pauses, resumes, stops, and resumes at the next wait()', async () => {
    const { site, spider, items } = await endless({ maxDepth: 9 });
    let whilePaused;
    spider.onResp((ctx) => {
      if (ctx.depth === 5) spider.stop();
      if (ctx.depth !== 2) return;
      spider.pause();
      setTimeout(() => {
        whilePaused = site.hits.length;
        spider.resume();
      }, 100);
    });
    expect(await spider.wait()).toMatchObject({ reason: 'stopped', pages: 6, pending: 1 });
    expect(whilePaused).toBe(3);
    expect(await spider.wait()).toMatchObject({ reason: 'finished', pages: 4, total: { pages: 10 } });
    expect(items).toEqual(range(10));
  });

  it('runs through items(), and stops when the loop is left', async () => {
    const { spider } = await endless();
    const read = [];
    for await (const item of spider.items()) if (read.push(item) === 5) break;
    expect(read).toEqual(range(5));
    expect(spider.stats.reason).toBe('stopped');
  });

  it('reads every item through items(), beside another output', async () => {
    const { spider, items } = await endless({ maxDepth: 30 });
    const read = [];
    for await (const item of spider.items()) read.push(item);
    expect(read).toEqual(range(31));
    expect(items).toEqual(read);
  });

  it('holds the crawl back for a reader of items() that is behind', async () => {
    const { spider, site } = await endless();
    spider.onResp((ctx) => range(199, ctx.addItem));
    const reader = spider.items({ withIds: true });
    expect((await reader.next()).value).toEqual({ id: expect.stringMatching(/-1$/), item: 0 });
    await new Promise((resolve) => setTimeout(resolve, 300));
    expect(site.hits.length).toBeLessThan(8);
    await reader.return();
  });

  it('pulls seeds lazily, and closes their source', async () => {
    const site = await serve(() => '');
    let [pulled, closed] = [0, false];
    function* seeds() {
      try {
        for (;;) yield { target: `${site.url}/${pulled++}`, meta: { pulled } };
      } finally {
        closed = true;
      }
    }
    const stats = await createRecordingSpider({ maxRequests: 5 }).spider.seedFrom(seeds()).wait();
    await tick();
    expect(stats).toMatchObject({ pages: 5, reason: 'maxRequests' });
    expect(pulled).toBeLessThan(10_100);
    expect(closed).toBe(true);
  });

  it('stays alive for a slow source of seeds, and for seeds given while it runs', async () => {
    const site = await serve(() => '');
    const { spider } = createRecordingSpider();
    async function* seeds() {
      yield `${site.url}/first`;
      await new Promise((resolve) => setTimeout(resolve, 100));
      yield `${site.url}/late`;
    }
    await spider
      .onResp(() => spider.seedTask(`${site.url}/extra`))
      .seedFrom(seeds())
      .wait();
    expect(site.paths().sort()).toEqual(['/extra', '/first', '/late']);
  });
});

it('logs to a file by level, with control characters escaped', async () => {
  const site = await serve({ '/': '\u001b[31mred\nforged' });
  const file = join(createTempDirectory(), 'logs', 'crawl.log');
  const spider = createSpider({ log: { file, level: 'warn' } });
  await spider.seedTask(site.url, (ctx) => ctx.log.warn(ctx.resp.text())).wait();
  expect(readFileSync(file, 'utf8')).toMatch(/^\S+ warn {2}\\x1b\[31mred\\x0aforged\n$/);
});
