import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openCrawl } from '@spinneret/spider';
import { describe, expect, onTestFinished, test } from 'vitest';
import { getOwnIdentity } from '../../packages/spider/dist/platform/process-identity.js';
import { openStore } from '../../packages/spider/dist/store/open.js';
import { needs } from '../support/needs.js';
import { startRedis } from '../support/redis.js';
import { createTempDirectory } from '../support/serve.js';
import { fixtureSpider } from './fixture-crawl.mjs';
import { createKilledSpider, PRODUCT_IDS } from './killed-crawl.mjs';

const copyFixture = (name, path) => cpSync(join(import.meta.dirname, 'fixtures', name), path, { recursive: true });

/** Each returns the location of a copy of a fixture, and a function that reads the stored bytes. */
const STORES = {
  async disk(suffix) {
    const store = createTempDirectory();
    copyFixture(`disk-1${suffix}`, store);
    return {
      store,
      readContent: () => ['fixture.mdb', 'spinneret.json'].map((file) => readFileSync(join(store, file), 'base64')),
    };
  },
  async redis(suffix) {
    const redis = await startRedis(['--enable-debug-command', 'yes'], (directory) =>
      copyFixture(`redis-1${suffix}`, directory),
    );
    onTestFinished(redis.close);
    return { store: redis.url, readContent: () => redis.cli('debug', 'digest') };
  },
};

/** A checkpoint is stored under its file's path and, on Redis, its host name. Both differ from the recording's. */
async function moveCheckpoint(location, path) {
  const store = await openStore({ location, name: 'fixture', mustExist: true });
  const [{ name, value }] = await store.readRecords('outputs', 0, 1);
  const newName = `${name.startsWith(' ') ? '' : getOwnIdentity().host} ${path}`;
  await store.applyChanges({ records: [{ namespace: 'outputs', name: newName, value }] });
  await store.close();
}

describe.each(needs('redis-server', 'Redis fixture tests') ? ['disk', 'redis'] : ['disk'])('%s format 1', (kind) => {
  test('a stopped crawl finishes with its cookies, meta and failures', async () => {
    const items = [];
    const spider = fixtureSpider((await STORES[kind]('')).store, (item, id) =>
      items.push([id.split('-').at(-1), item]),
    );
    await spider.wait();
    expect(items).toEqual(['3', '4', '5'].map((page) => [page, { title: `${page} sid=kept`, tag: 'seeded' }]));
    expect(await spider.failures()).toMatchObject([{ url: 'http://fixture.test/1' }]);
  });

  test.each(['killed', 'inspected'])('a crawl that was %s finishes with every item once', async (state) => {
    const { store } = await STORES[kind](`-${state}`);
    const output = join(createTempDirectory(), 'items.csv');
    copyFixture('killed-items.csv', output);
    await moveCheckpoint(store, output);
    const stats = await createKilledSpider(store, output).configure({ maxDurationMs: 10_000 }).wait();
    expect(stats).toMatchObject({ reason: 'finished', total: { pages: 9, items: 8, failed: 0 } });
    const rows = PRODUCT_IDS.map(
      (id) => `Product ${id},http://fixture.test/product/${id},${id * 10},${id <= 2 ? 2 : 1}`,
    );
    const [header, ...lines] = readFileSync(output, 'utf8').trimEnd().split('\n');
    expect([header, ...lines.sort()]).toEqual(['\uFEFFname,link,price,attempt', ...rows]);
  });

  test('inspection reads it without migrating it', async () => {
    const { store, readContent } = await STORES[kind]('-killed');
    const before = readContent();
    const crawl = await openCrawl({ store });
    expect(await crawl.status()).toEqual({
      state: 'stopped',
      pages: 3,
      items: 2,
      failed: 0,
      skipped: 0,
      pending: 6,
      workers: [],
    });
    expect(await Array.fromAsync(crawl.items())).toHaveLength(2);
    await crawl.close();
    expect(readContent()).toEqual(before);
  });

  test('it is not migrated while a format 1 worker is running', async () => {
    const { store, readContent } = await STORES[kind]('-killed');
    const { startTime: stamp, ...identity } = getOwnIdentity();
    const value = JSON.stringify({ id: 'old:', process: { ...identity, stamp }, silentAt: 0 });
    const opened = await openStore({ location: store, name: 'fixture', mustExist: true });
    await opened.applyChanges({ records: [{ namespace: 'workers', name: 'old:', value }] });
    await opened.close();
    const before = readContent();
    await expect(createKilledSpider(store).wait()).rejects.toThrow('while a worker of Spinneret 0.1 is using it');
    expect(readContent()).toEqual(before);
  });

  test('two workers may open it at once', async () => {
    const { store } = await STORES[kind]('-killed');
    const results = await Promise.all([1, 2].map(() => createKilledSpider(store).wait()));
    expect(results.map(({ total }) => total.items)).toEqual([8, 8]);
  });
});
