import { openCrawl } from '@spinneret/spider';
import { describe, expect, it } from 'vitest';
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

describe('events', () => {
  it('report responses, commits, skips and failures', async () => {
    const site = await serve({ '/': links('/', '/flaky', '/gone'), '/flaky': respondInSequence(status(500), '') });
    const { spider } = createRecordingSpider({ concurrency: 1 });
    const events = [];
    spider.on('responseReceived', ({ resp }) => events.push(`${resp.status} ${getPath(resp.url)}`));
    spider.on('taskCommitted', ({ url, result }) => events.push(`${result} ${getPath(url)}`));
    spider.on('taskSkipped', ({ task, reason }) => events.push(`${reason} ${getPath(task.url)}`));
    spider.on('taskFailed', ({ url, reason }) => events.push(`${reason} ${getPath(url)}`));
    await spider
      .onResp((ctx) => ctx.followLinks())
      .seedTask(site.url)
      .wait();
    const getEvents = (path) =>
      events.filter((event) => event.endsWith(` ${path}`)).map((event) => event.slice(0, -path.length - 1));
    expect(getEvents('/')).toEqual(['200', 'duplicate', 'completed']);
    expect(getEvents('/flaky')).toEqual(['500', 'retry', '200', 'completed']);
    expect(getEvents('/gone')).toEqual(['404', 'HTTP status 404', 'failed']);
  });

  it('log the error of a listener, without affecting the crawl', async () => {
    const site = await serve({ '/': '' });
    const { spider, logs } = createRecordingSpider();
    spider.on('responseReceived', () => JSON.parse('{')).on('taskCommitted', () => Promise.reject(new Error('late')));
    expect(await spider.seedTask(site.url).wait()).toMatchObject({ ok: true, pages: 1 });
    expect(logs.filter((line) => line.includes('listener failed'))).toHaveLength(2);
  });
});

describe('a batch sink', () => {
  /** Stores its position with its rows, as a database would, and fails once after `rowLimit` rows. */
  function createTable(rowLimit = Infinity) {
    const rows = [];
    let limit = rowLimit;
    async function writeBatch(items) {
      rows.push(...items.map((json) => JSON.parse(json)));
      if (rows.length < limit) return;
      limit = Infinity;
      throw new Error('connection lost');
    }
    return { rows, key: 'table', open: async () => rows.length, writeBatch };
  }

  it('resumes at its own position, and so gets each item once', async () => {
    const site = await serve(() => '');
    const [store, output] = [createTempDirectory(), createTable(3)];
    const crawl = () =>
      createRecordingSpider({ store, output, concurrency: 1 })
        .spider.onResp((ctx) => ctx.addItem(Number(getPath(ctx.resp.url).slice(1))))
        .seedFrom(range(20, (index) => `${site.url}/${index}`))
        .wait();
    await expect(crawl()).rejects.toMatchObject({ code: 'OUTPUT', message: 'Cannot write to table: connection lost' });
    await crawl();
    expect(output.rows.toSorted((a, b) => a - b)).toEqual(range(20));

    await using stored = await openCrawl({ store });
    const exported = output.rows.splice(5);
    await stored.export(output);
    expect(output.rows.slice(5)).toEqual(exported);
  });

  it('gets the checkpoint that flush returned in the next run', async () => {
    const site = await serve(() => '');
    const checkpoints = [];
    const output = {
      key: 'parts',
      open: async ({ checkpoint }) => (checkpoints.push(checkpoint) && checkpoint?.position) || 0,
      writeBatch: async () => {},
      flush: async () => ({ position: 1, state: { part: 7 } }),
    };
    const { spider } = createRecordingSpider({ store: createTempDirectory(), output });
    await spider
      .onResp((ctx) => ctx.addItem({}))
      .seedTask(site.url)
      .wait();
    await spider.wait();
    expect(checkpoints).toEqual([undefined, { position: 1, state: { part: 7 } }]);
  });

  it('is refused if open returns no position', async () => {
    const output = { key: 'table', open: async () => {}, writeBatch: async () => {} };
    await expect(createRecordingSpider({ output }).spider.wait()).rejects.toThrow(
      'open() must return the number of items',
    );
  });
});

it("passes only errors to a user's catch", async () => {
  const site = await serve({ '/robots.txt': 'User-agent: *\nDisallow: /private', '/': redirect('/private') });
  const { spider, skips } = createRecordingSpider();
  const caught = [];
  spider.onStart((ctx) => ctx.fetch(site.url, { obeyRobots: true }).catch((error) => caught.push(error)));
  await spider.seedTask(site.url).wait();
  expect(caught).toEqual([expect.objectContaining({ name: 'ReqError', code: 'REJECTED' })]);
  expect(skips).toEqual([['robots', `${site.url}/`]]);
});

it('waits in ctx.robots() while robots.txt is being retried', async () => {
  const other = await serve({ '/robots.txt': respondInSequence(status(503), 'Sitemap: /map.xml') });
  const site = await serve({ '/': '' });
  const { spider, items } = createRecordingSpider();
  await spider.seedTask(site.url, async (ctx) => ctx.addItem((await ctx.robots(other.url)).sitemaps)).wait();
  expect([items, site.paths()]).toEqual([[['/map.xml']], ['/']]);
});
