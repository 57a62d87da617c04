import { randomUUID } from 'node:crypto';
import { afterAll, onTestFinished } from 'vitest';
import { needs } from '../../../../test/support/needs.js';
import { startRedis } from '../../../../test/support/redis.js';
import { createTempDirectory } from '../../../../test/support/serve.js';
import { systemClock } from '../../dist/platform/clock.js';
import { openStore } from '../../dist/store/open.js';

export const CONFIG = { order: 'breadth', hostConcurrency: 100, rules: {}, leaseMs: 1000 };

/** A task for `applyChanges`, in the queue of its name's first letter and keyed by its name. */
export function task(url, { priority = 0, depth = 0, details = undefined, ...rest } = {}) {
  return { task: { id: 0, priority, depth, url, referrer: undefined, details }, queue: url[0], key: url, ...rest };
}

/** Opens a store that is closed after the current test. */
export async function open(address, config = {}, now = undefined) {
  const store = await openStore(address, now && { ...systemClock, now });
  onTestFinished(() => store.close());
  await store.configure({ ...CONFIG, ...config });
  return store;
}

/** Each kind of store, with a function that gives the address of a new crawl in it. */
export async function startStores(tests) {
  const kinds = [
    { kind: 'memory', newAddress: () => ({}) },
    { kind: 'disk', newAddress: () => ({ location: createTempDirectory() }) },
  ];
  if (!needs('redis-server', tests)) return kinds;
  const redis = await startRedis();
  afterAll(() => redis.close());
  return [...kinds, { kind: 'Redis', newAddress: () => ({ location: redis.url, name: randomUUID() }) }];
}
