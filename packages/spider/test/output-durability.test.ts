import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { openCrawl } from '@spinneret/spider';
import { describe, expect, onTestFinished, test } from 'vitest';
import { needs } from '../../../test/support/needs.js';
import { startRedis } from '../../../test/support/redis.js';
import { getOwnIdentity } from '../dist/platform/process-identity.js';
import { createWorkspace, serveTreeSite, waitUntil } from './command.js';
import { createRecordingSpider, createTempDirectory, links, range, serve, status } from './crawling.js';
import { readOutput } from './deliver.js';

const hasRedis = needs('redis-server', 'Redis output tests');
const PAGE_COUNT = 12;
const allTitles = range(PAGE_COUNT, (index) => `Page ${index}`).sort();
const findTitles = (path) => (readOutput(path).match(/Page \d+/g) ?? []).sort();

async function startTestRedis(settings = []) {
  const redis = await startRedis(settings);
  onTestFinished(() => redis.close());
  return redis;
}

function createTitleSpider(site, options) {
  const { spider } = createRecordingSpider({ name: 'titles', ...options });
  spider.onResp((ctx) => ctx.addItem({ title: ctx.resp.title(), [`depth${ctx.depth}`]: 1 }));
  return spider.onResp((ctx) => ctx.followLinks()).seedTask(site.seed);
}

describe.each(hasRedis ? ['disk', 'Redis'] : ['disk'])('on %s', (kind) => {
  const getStore = async (directory) => (kind === 'disk' ? join(directory, 'state') : (await startTestRedis()).url);

  test.each([{ append: true }, {}])('files with %j follow a renamed directory and host, and back', async (mode) => {
    const site = await serveTreeSite(PAGE_COUNT);
    const root = createTempDirectory();
    const store = await getStore(root);
    const names = ['items.jsonl', 'copy.jsonl', 'items.csv', 'items.json.gz'];
    onTestFinished(() => void Object.assign(getOwnIdentity(), { host: hostname() }));
    let directory;
    for (const [index, [name, host]] of ['a1', 'b1', 'b2', 'a1', 'c3'].entries()) {
      if (directory) fs.renameSync(directory, join(root, name));
      directory = join(root, name);
      getOwnIdentity().host = `host${host}`;
      const output = names.map((file) => ({ path: join(directory, file), ...mode }));
      await createTitleSpider(site, { store, output, maxRequests: index < 4 ? 2 * index + 2 : undefined }).wait();
    }
    for (const name of names) expect(findTitles(join(directory, name))).toEqual(allTitles);
  });

  test('a file that returns to the directory of a run without items is not doubled', async () => {
    const site = await serveTreeSite(PAGE_COUNT);
    const root = createTempDirectory();
    const store = await getStore(root);
    const createSpiderIn = (name) =>
      createTitleSpider(site, { store, output: { path: join(root, name, 'items.jsonl'), append: true } });
    const failing = createSpiderIn('a').onStart(() => Promise.reject(new Error('login failed')));
    await expect(failing.wait()).rejects.toThrow('login failed');
    for (const [from, to] of ['ab', 'ba']) {
      fs.renameSync(join(root, from), join(root, to));
      await createSpiderIn(to).wait();
    }
    expect(findTitles(join(root, 'a', 'items.jsonl'))).toEqual(allTitles);
  });

  test.each(['hubs', 'failures'])('the records of %s share their inherited meta', async (outcome) => {
    const paths = range(100, (index) => `/${index}`);
    const respondToLeaf =
      outcome === 'hubs' ? ({ url }) => (url.endsWith('/item') ? 'item' : links(`${url}/item`)) : status(400);
    const site = await serve((hit, res) => (hit.url === '/' ? links(...paths) : respondToLeaf(hit, res)));
    const root = createTempDirectory();
    const store = await getStore(root);
    const meta = { text: 'x'.repeat(100_000) };
    for (const _pass of range(2)) {
      const { spider } = createRecordingSpider({ name: 'meta', store, mode: 'incremental', maxDepth: 1 });
      const lengths = new Set();
      spider.onRequest((ctx) => void lengths.add(ctx.meta.text.length)).onResp((ctx) => ctx.followLinks());
      await spider.seedTask(site.url, { meta }).wait();
      expect([...lengths]).toEqual([100_000]);
      if (outcome === 'failures')
        expect((await spider.failures()).map((failure) => failure.meta.text.length)).toEqual(paths.map(() => 100_000));
    }
    if (kind === 'disk') expect(fs.statSync(join(store, 'meta.mdb')).size).toBeLessThan(5e6);
  });

  test('another file with other content gets every item', async () => {
    const site = await serveTreeSite(PAGE_COUNT);
    const root = createTempDirectory();
    const store = await getStore(root);
    await createTitleSpider(site, { store, output: join(root, 'first.jsonl') }).wait();
    fs.writeFileSync(join(root, 'second.jsonl'), '"old"\n'.repeat(200));
    await createTitleSpider(site, { store, output: { path: join(root, 'second.jsonl'), append: true } }).wait();
    expect(findTitles(join(root, 'second.jsonl'))).toEqual(allTitles);
  });

  test.each(['Page 7', '{"title":"Page 7"'])('garbled bytes in %s are a STORE error', async (text) => {
    const site = await serveTreeSite(PAGE_COUNT);
    const root = createTempDirectory();
    const redis = kind === 'Redis' && (await startTestRedis());
    const store = redis ? redis.url : join(root, 'state');
    await createTitleSpider(site, { store }).wait();
    const garble = (stored) => stored.replaceAll(text, `X${text.slice(1)}`);
    if (redis) {
      const items = redis.cli('lrange', 'spinneret:titles:items', '0', '-1').split('\n');
      const index = items.findIndex((item) => item.includes(text));
      redis.cli('lset', 'spinneret:titles:items', String(index), garble(items[index]));
    } else {
      const file = join(store, 'titles.mdb');
      fs.writeFileSync(file, garble(fs.readFileSync(file, 'latin1')), 'latin1');
    }
    const damage = { code: 'STORE', message: expect.stringMatching(/item \d+ does not match its checksum/) };
    await expect(createTitleSpider(site, { store, output: join(root, 'a.csv') }).wait()).rejects.toMatchObject(damage);
    await using crawl = await openCrawl({ store });
    await expect(crawl.export(join(root, 'b.jsonl'))).rejects.toMatchObject(damage);
  });

  test.each(['inherited', 'extended', 'revisited'])('100 KB of %s meta is stored once', async (use) => {
    const paths = range(300, (index) => `/${index}`);
    const site = await serve((hit) => (hit.url === '/' ? links(...paths) : 'leaf'));
    const root = createTempDirectory();
    const redis = kind === 'Redis' && (await startTestRedis());
    const store = redis ? redis.url : root;
    const text = 'é"'.repeat(35_000);
    const crawlUpTo = async (maxRequests) => {
      const { spider, items } = createRecordingSpider({ name: 'meta', store, maxRequests });
      spider.onResp((ctx) => {
        if (ctx.depth > 0) ctx.addItem([ctx.meta.text === text, ctx.meta.first, ctx.meta.path]);
        else if (use === 'extended') for (const path of paths) ctx.addTask(path, { meta: { ...ctx.meta, path } });
        else ctx.followLinks({ revisit: use === 'revisited' });
      });
      await spider.seedTask(site.url, { meta: { first: 1, text } }).wait();
      return items;
    };
    await crawlUpTo(1);
    const storeBytes = redis
      ? Number(/used_memory:(\d+)/.exec(redis.cli('info', 'memory'))[1])
      : fs.statSync(join(root, 'meta.mdb')).size;
    expect(storeBytes).toBeLessThan(4e6);
    const items = await crawlUpTo(4);
    expect(items.sort()).toEqual(range(3, (index) => [true, 1, use === 'extended' ? `/${index}` : null]));
  });
});

describe.runIf(hasRedis)('Redis', () => {
  const listOutputs = (directory) => ['items.jsonl', 'items.csv', 'items.xml'].map((name) => join(directory, name));

  test('restored from a snapshot that predates a finished run is resumed', async () => {
    const [site, redis] = [await serveTreeSite(PAGE_COUNT), await startTestRedis()];
    const options = { store: redis.url, output: listOutputs(createTempDirectory()) };
    await createTitleSpider(site, { ...options, maxRequests: 3 }).wait();
    redis.cli('save');
    await createTitleSpider(site, options).wait();
    await createTitleSpider(site, options).wait();
    await redis.kill().then(redis.start);
    await createTitleSpider(site, options).wait();
    for (const path of options.output) expect(findTitles(path)).toEqual(allTitles);
  });

  test.each([{}, { append: true }])('that loses the whole crawl under a worker is resumed, with %j', async (mode) => {
    const [site, redis] = [await serveTreeSite(PAGE_COUNT, 5), await startTestRedis()];
    const paths = listOutputs(createTempDirectory());
    const options = { store: redis.url, output: paths.map((path) => ({ path, ...mode })), leaseMs: 1000 };
    const interrupted = createTitleSpider(site, options).wait().catch(String);
    await waitUntil(() => expect(paths.map((path) => findTitles(path).length)).toEqual([5, 5, 5]));
    redis.cli('flushall');
    expect(await interrupted).toMatch(/has lost writes.*Run again/);
    site.release();
    await createTitleSpider(site, options).wait();
    for (const path of paths) expect(findTitles(path)).toEqual(allTitles);
  });

  test('works for a user without the dangerous commands', async () => {
    const [site, redis] = [await serveTreeSite(PAGE_COUNT), await startTestRedis()];
    redis.cli('acl', 'setuser', 'crawler', 'on', '>word', '~spinneret:*', '+@all', '-@dangerous');
    const store = redis.url.replace('//', '//crawler:word@');
    for (const mode of ['resume', 'fresh']) {
      expect(await createTitleSpider(site, { store, mode }).wait()).toMatchObject({ ok: true, items: PAGE_COUNT });
    }
    await using crawl = await openCrawl({ store });
    expect(await crawl.status()).toMatchObject({ state: 'finished' });
  });
});

describe('overwrite', () => {
  test.each([
    ['items.csv', []],
    ['items.json', ['--store', 'state', '--retry-failed']],
  ])('keeps %s while every seed fails', async (name, flags) => {
    let isDown = true;
    const site = await serve({ '/': (hit, res) => (isDown ? status(404)(hit, res) : '<title>Page 1</title>') });
    const { run, read } = createWorkspace({ [name]: 'yesterday' });
    expect(await run('crawl', site.url, '-O', name, ...flags)).toMatchObject({ code: 1 });
    expect(read(name)).toBe('yesterday');
    isDown = false;
    expect(await run('crawl', site.url, '-O', name, ...flags)).toMatchObject({ code: 0 });
    expect(read(name).match(/Page 1|yesterday/g)).toEqual(['Page 1']);
  });

  test('empties the file after a successful crawl without items, but not after a failed onStart', async () => {
    const site = await serve({ '/': 'home' });
    const path = join(createTempDirectory(), 'items.json');
    fs.writeFileSync(path, '["yesterday"]');
    const createSpider = () => createRecordingSpider({ output: { path, overwrite: true } }).spider.seedTask(site.url);
    const failing = createSpider().onStart(() => Promise.reject(new Error('login failed')));
    await expect(failing.wait()).rejects.toThrow('login failed');
    expect(readOutput(path)).toBe('["yesterday"]');
    await createSpider().wait();
    expect(readOutput(path)).toBe('[]\n');
  });
});

test('with the memory store, items reach the file without a checkpoint, so Ctrl-C keeps them', async () => {
  const site = await serveTreeSite(PAGE_COUNT, 8);
  const output = ['items.jsonl', 'items.json', 'items.csv.gz'].map((name) => join(createTempDirectory(), name));
  // No timer of a second or more ever fires, and so no checkpoint is taken.
  const script = `import { createSpider } from '@spinneret/spider';
    const setTimer = (callback, delayMs) => clearTimeout.bind(null, setTimeout(callback, delayMs < 500 ? delayMs : 1e6));
    const spider = createSpider({ output: ${JSON.stringify(output)}, clock: { now: Date.now, setTimer } });
    spider.onResp((ctx) => ctx.addItem({ title: ctx.resp.title() })).onResp((ctx) => ctx.followLinks());
    await spider.seedTask('${site.seed}').wait();`;
  const child = spawn(process.execPath, ['--input-type=module', '-e', script], { stdio: 'ignore' });
  onTestFinished(() => void child.kill('SIGKILL'));
  await waitUntil(() => expect(output.map((path) => findTitles(path).length)).toEqual([8, 8, 8]));
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
  expect(JSON.parse(readOutput(output[1]))).toHaveLength(8);
});
