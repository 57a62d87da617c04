import { expect, it } from 'vitest';
import {
  createRecordingSpider,
  createTempDirectory,
  getPageHits,
  range,
  respondInSequence,
  serve,
  status,
} from './crawling.js';

it.each([1, 8])('lets onRequest fetch from its own host, with hostConcurrency %i', async (hostConcurrency) => {
  const site = await serve(() => '');
  const { spider } = createRecordingSpider({ hostConcurrency });
  spider.onRequest((ctx) => ctx.fetch('/token')).seedFrom(range(20, (index) => `${site.url}/${index}`));
  expect(await spider.wait()).toMatchObject({ ok: true, pages: 20 });
  expect(getPageHits(site)).toHaveLength(40);
});

it('lets every onRequest wait for one login of several steps', async () => {
  const site = await serve(() => '');
  const { spider } = createRecordingSpider({ hostConcurrency: 1 });
  let login: Promise<unknown> | undefined;
  spider.onRequest((ctx) => {
    login ??= ctx.fetch('/form').then(() => ctx.fetch('/login'));
    return login;
  });
  expect(await spider.seedFrom(range(5, (index) => `${site.url}/${index}`)).wait()).toMatchObject({ pages: 5 });
});

it('lets onError fetch from the host of a page that failed before its request', async () => {
  const site = await serve(() => 'fine');
  const { spider, items } = createRecordingSpider({ hostConcurrency: 1 });
  spider.onRequest(() => Promise.reject(new Error('no')));
  spider.onError(async (ctx) => ctx.addItem((await ctx.fetch('/status')).text()));
  await expect(spider.seedTask(site.url).wait()).rejects.toThrow('Every seed failed');
  expect(items).toEqual(['fine']);
});

it('keeps an item whose onItem returns the response to saving it', async () => {
  const site = await serve(() => '');
  const { spider, items } = createRecordingSpider();
  spider.onResp((ctx) => ctx.addItem({ a: 1 })).onItem((ctx) => ctx.fetch('/save'));
  await spider.seedTask(site.url).wait();
  expect(items).toEqual([{ a: 1 }]);
});

it('crawls the seeds that the reader of items() gives', async () => {
  const site = await serve(() => '');
  const { spider } = createRecordingSpider();
  spider.onResp((ctx) => ctx.addItem({})).seedTask(site.url);
  let read = 0;
  for await (const _ of spider.items()) if (++read < 4) spider.seedTask(`${site.url}/${read}`);
  expect(spider.stats).toMatchObject({ pages: 4, reason: 'finished' });
});

it('delivers an item that onTask adds for a seed, or says why it cannot', async () => {
  const site = await serve(() => '');
  const run = ({ spider }) =>
    spider
      .onTask((ctx, task) => ctx.addItem(task.depth))
      .seedTask(site.url)
      .wait();
  const inMemory = createRecordingSpider();
  await run(inMemory);
  expect(inMemory.items).toEqual([0]);
  await expect(run(createRecordingSpider({ store: await createTempDirectory() }))).rejects.toThrow('task.isSeed');
});

it('refuses a task that onStart adds after it has returned', async () => {
  const site = await serve(() => '');
  const { spider, errors } = createRecordingSpider();
  spider.onStart((start) => spider.onResp(() => start.addTask(`${site.url}/late`)));
  await expect(spider.seedTask(site.url).wait()).rejects.toThrow();
  expect(errors[0][1].message).toContain('await that work');
});

it('resumes with a long list of seeds after stop()', async () => {
  const site = await serve(() => '');
  const { spider } = createRecordingSpider({ obeyRobots: false });
  const seen = new Set();
  spider.onRequest((ctx) => {
    if (seen.add(ctx.req.url).size === 1) spider.stop();
    ctx.abort();
  });
  spider.seedFrom(range(11_000, (index) => `${site.url}/${index}`));
  await spider.wait();
  expect(seen.size).toBeLessThan(11_000);
  await spider.wait();
  expect(seen.size).toBe(11_000);
});

it('says so when a run follows one that closed a generator of seeds', async () => {
  const site = await serve(() => '');
  const { spider, logs } = createRecordingSpider();
  function* seeds() {
    yield site.url;
    spider.stop();
    yield `${site.url}/read`;
    yield `${site.url}/unread`;
  }
  await spider.seedFrom(seeds()).wait();
  await spider.wait();
  expect(logs.filter((line) => line.includes('give the rest to seedFrom'))).toHaveLength(1);
});

it("sends the spider's headers with a login to an origin in a list of seeds", async () => {
  const site = await serve(() => '');
  const { spider } = createRecordingSpider({ headers: { 'x-api-key': 'key' } });
  await spider
    .onStart((ctx) => ctx.fetch(`${site.url}/login`))
    .seedFrom([site.url])
    .wait();
  expect(getPageHits(site).map(({ headers }) => headers['x-api-key'])).toEqual(['key', 'key']);
});

it('does not double the wait that a 429 names', async () => {
  // Doubled twenty times, even 5 ms would pass the budget.
  const site = await serve({ '/': respondInSequence(...range(20, () => status(429, { 'retry-after': '0' })), '') });
  const { spider } = createRecordingSpider({ throttleBudgetMs: 10_000 });
  expect(await spider.seedTask(site.url).wait()).toMatchObject({ ok: true, pages: 1, retried: 20 });
});

it("sends a form's do() in its page's session, and without the spider's headers to another origin", async () => {
  const other = await serve(() => '');
  const site = await serve(() => `<form action="/own"></form><form id="out" action="${other.url}"></form>`);
  const { spider } = createRecordingSpider({ headers: { authorization: 'secret' } });
  spider.cookies().set('who=default', site.url);
  spider.cookies('ada').set('who=ada', site.url);
  spider.onResp(({ resp }) => Promise.all([resp.form().do(), resp.form('#out').do()]));
  await spider.seedTask(site.url, { session: 'ada' }).wait();
  expect(getPageHits(site)[1].headers).toMatchObject({ cookie: 'who=ada', authorization: 'secret' });
  expect(other.hits.map(({ headers }) => headers.authorization)).toEqual([undefined]);
});

it("does not pass a page's Referer on to a task that is made from its request", async () => {
  const other = await serve(() => '');
  const site = await serve(() => '');
  const { spider } = createRecordingSpider();
  const second = (ctx) => ctx.addTask(ctx.req.clone().setUrl(other.url));
  await spider.seedTask(`${site.url}/?token=secret`, (ctx) => ctx.addTask('/next', second)).wait();
  expect(getPageHits(other).map(({ headers }) => headers.referer)).toEqual([`${site.url}/`]);
});
