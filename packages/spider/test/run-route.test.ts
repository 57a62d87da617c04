import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createClient, encodeText, req, withDelayLimiter, withFilterLimiter, withRetry } from '@spinneret/req';
import { createSpider, runRoute } from '@spinneret/spider';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { createTempDirectory, serve } from '../../../test/support/serve.js';

// Nothing listens here, and no test sends to it.
const url = 'http://127.0.0.1:9/list';
const createLinks = (...hrefs) => hrefs.map((href) => `<a href="${href}">link</a>`).join('');

test('it gives the items and tasks of the shared hooks and the handler', async () => {
  const spider = createSpider().onHTML('h1', (ctx, h1) => ctx.addItem({ title: h1.text() }));
  const detail = spider.route('detail', () => {});
  spider.route('list', function* (ctx) {
    yield { shelf: ctx.meta.shelf };
    for (const link of ctx.resp.links()) yield ctx.task(link, { handler: detail, meta: { from: 'list' } });
    yield req.post('/search').setFormBody({ q: 1 });
  });
  const body = `<meta charset=gbk><h1>蜘蛛</h1>${createLinks('/b', '/a')}`;
  const { items, tasks } = await runRoute(spider, { url, body, handler: 'list', meta: { shelf: 'new' } });
  expect(items).toEqual([{ title: '蜘蛛' }, { shelf: 'new' }]);
  expect(tasks).toMatchObject([
    { url: 'http://127.0.0.1:9/b', handlers: ['detail'], meta: { shelf: 'new', from: 'list' }, depth: 1 },
    { url: 'http://127.0.0.1:9/a' },
    { request: { method: 'POST', body: 'q=1' } },
  ]);
});

test('it leaves the network, the store, the outputs and the spider alone', async () => {
  const site = await serve(() => '<title>live</title>');
  const directory = createTempDirectory();
  const onLifecycle = vi.fn();
  const client = createClient({ throwHttpErrors: true }).use(withRetry());
  const spider = createSpider({
    client,
    store: join(directory, 'store'),
    output: join(directory, 'a.jsonl'),
    log: 'silent',
  })
    .use(withDelayLimiter({ delayMs: 600_000 }))
    .onStart(onLifecycle)
    .onFinish(onLifecycle)
    .onResp(async (ctx) => {
      ctx.addItem({ stock: (await ctx.fetch(client.get('/stock'))).json() });
      ctx.addTask('/sitemap.xml', { auxiliary: true });
    })
    .seedTask(`${site.url}/seed`);
  const page = { url: site.url, body: '', responses: { [`${site.url}/stock`]: { body: [1] } } };
  const results = await Promise.all([runRoute(spider, page), runRoute(spider, page)]);
  expect(results).toMatchObject(Array(2).fill({ items: [{ stock: [1] }], tasks: [{ auxiliary: true }] }));
  await expect(runRoute(spider, { url: site.url, body: '' })).rejects.toThrow(/\/stock: the test has no response/);
  expect([site.hits, readdirSync(directory), onLifecycle.mock.calls, spider.stats.pages]).toEqual([[], [], [], 0]);
});

test('items pass itemSchema and onItem, and tasks pass onTask, the scope, dedupe and maxDepth', async () => {
  const spider = createSpider({ maxDepth: 2, itemSchema: z.object({ n: z.coerce.number() }) })
    .use(withFilterLimiter({ deny: '*/private/**' }))
    .onTask((_ctx, task) => (task.url.endsWith('/dropped') ? null : task))
    .onItem((_ctx, { n }) => (n > 1 ? { n: n * 10 } : null))
    .onResp((ctx) => {
      for (const n of ['1', '2', 'x']) ctx.addItem({ n });
      ctx.followLinks();
    });
  const body = createLinks('/a', '/a?', '/private/b', '/dropped', 'http://127.0.0.2:9/', '/list');
  const { items, tasks } = await runRoute(spider, { url, body, depth: 1 });
  expect([items, tasks.map((task) => task.url)]).toEqual([[{ n: 20 }], ['http://127.0.0.1:9/a']]);
  expect((await runRoute(spider, { url, body, depth: 2 })).tasks).toEqual([]);
  await expect(runRoute(spider, { url: 'http://127.0.0.1:9/private/c', body })).rejects.toThrow(/reason "scope"/);
});

test("a rule's row reaches the next rule through a task", async () => {
  const spider = createSpider().rules([
    { name: 'list', url: '/list', each: 'li', fields: { name: 'a', link: 'a@href' } },
    { name: 'detail', from: 'list.link', fields: { price: '.price' } },
  ]);
  const [task] = (await runRoute(spider, { url, body: `<li>${createLinks('/1')}` })).tasks;
  const page = { url: task.url, handler: task.handlers, meta: task.meta, body: '<p class=price>3</p>' };
  expect((await runRoute(spider, page)).items).toEqual([{ name: 'link', link: task.url, price: '3' }]);
  const tooDeep = await runRoute(spider.configure({ maxDepth: 0 }), { url, body: `<li>${createLinks('/1')}` });
  expect(tooDeep).toEqual({ items: [{ name: 'link', link: task.url, price: null }], tasks: [] });
});

test.each([
  [{ body: { a: 'json' } }, 'json'],
  [{ body: '{"a":"json"}' }, 'json'],
  [{ body: '<rss><a>xml</a></rss>' }, 'xml'],
  [{ body: encodeText('<a>蜘蛛</a>', 'gbk'), headers: { 'content-type': 'text/html; charset=gbk' } }, '蜘蛛'],
  [{ body: '<a>error page</a>', status: 503 }, 'error page'],
])('body %# is read as %j', async (page, expected) => {
  const spider = createSpider()
    .onJSON('$.a', (ctx, value) => ctx.addItem(value))
    .onXML('//a', (ctx, element) => ctx.addItem(element.text()));
  expect((await runRoute(spider, { url, ...page })).items).toEqual([expected]);
});

test.each(['onRequest', 'onResp', 'onItem', 'onTask'])('it rejects with what %s throws', async (hook) => {
  const error = new RangeError('hook');
  const spider = createSpider().onError((ctx) => ctx.retry());
  spider.onResp((ctx) => [ctx.addItem({}), ctx.addTask('/a')])[hook](() => Promise.reject(error));
  await expect(runRoute(spider, { url, body: '' })).rejects.toBe(error);
});

test.each([
  [{ url, body: '', handler: (ctx) => ctx.retry('not ready') }, /not ready/],
  [{ url, body: '', handler: 'none' }, /No route is named "none"/],
  [{ url: '/relative', body: '' }, /not a URL/],
  [{ url, html: '' }, /unknown option "html"/],
  [{ url }, /"body" must be/],
])('page %# is rejected with its cause', async (page, message) => {
  await expect(runRoute(createSpider(), page)).rejects.toThrow(message);
});
