import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CONFIG, open, startStores, task } from './stores.js';

const urls = (leases) => leases.map((lease) => lease.task.url);
const rule = (settings) => ({ intervalMs: 0, jitterMs: 0, ...settings });

describe.each(await startStores('Redis store tests'))('the $kind store', ({ kind, newAddress }) => {
  async function begin(config = {}, address = newAddress()) {
    const clock = { now: 1_800_000_000_000 };
    const store = await open(address, config, () => clock.now);
    let turn = 0;
    const batch = (limit = 100, isBusy = false) => store.leaseTasks({ prefix: `w.${turn++}.`, limit, isBusy });
    const lease = async (limit = 100, isBusy = false) => (await batch(limit, isBusy)).leases;
    const add = async (...tasks) => (await store.applyChanges({ tasks })).tasks;
    const finish = (leases) => store.commitTasks(leases.map(({ token }) => ({ token })));
    return { store, clock, batch, lease, add, finish };
  }

  test('admits a key once, and tells when a handler was shadowed', async () => {
    const { add } = await begin();
    expect(await add(task('a1'), task('a1'), task('a2', { hasHandler: true }))).toEqual([
      'added',
      'duplicate',
      'added',
    ]);
    expect(await add(task('a1', { hasHandler: true }), task('a2', { hasHandler: true }))).toEqual([
      'shadowed',
      'duplicate',
    ]);
    expect(await add(task('a1', { key: undefined }), task('a1', { key: undefined }))).toEqual(['added', 'added']);
  });

  test('admits a key once for each handler id', async () => {
    const { store, add } = await begin();
    const createTasks = (handlerIds, revisit) =>
      handlerIds.map((handlerId) => task('a1', { hasHandler: true, handlerId, revisit }));
    const maxId = 2 ** 20 - 1;
    expect(await add(...createTasks([maxId, 1, 2]))).toEqual(['added', 'shadowed', 'shadowed']);
    expect(await add(...createTasks([maxId, 1, 2, undefined], true))).toEqual(Array(4).fill('duplicate'));
    await store.startPass();
    expect(await add(...createTasks([maxId, 1]))).toEqual(['duplicate', 'duplicate']);
    expect(await add(...createTasks([maxId, 1, 1], true))).toEqual(['added', 'shadowed', 'duplicate']);
  });

  test('gives a task back as it was added', async () => {
    const { add, lease } = await begin();
    const details = { meta: { big: 2 ** 53 - 1, third: 1 / 3, none: null, list: [], text: '蜘\n\0\ud800\\ud800' } };
    const added = task('a1', { priority: -1.5, depth: 3, details });
    await add({ ...added, task: { ...added.task, referrer: 'r' } });
    const stored = { id: 1, priority: -1.5, depth: 3, url: 'a1', referrer: 'r', details };
    expect(await lease()).toEqual([
      { token: 'w.0.0', task: stored, queue: 'a', hostIntervalMs: 0, lostLeaseCount: 0, isIsolated: false },
    ]);
  });

  test('takes keys, hosts and record names of any length and content', async () => {
    const { store, add, lease } = await begin();
    const long = 'x'.repeat(5000);
    const names = [`${long}1`, `${long}2`, '蜘'.repeat(400), 'a\0b', 'a\0c', 'a\ud800', '__proto__'];
    const tasks = () => names.map((key, index) => task(`a${index}`, { key, queue: long + index }));
    expect(await add(...tasks())).toEqual(names.map(() => 'added'));
    expect(await add(...tasks())).toEqual(names.map(() => 'duplicate'));
    expect((await lease()).map(({ queue }) => queue)).toEqual(tasks().map(({ queue }) => queue));
    await store.applyChanges({ records: names.map((name, index) => ({ namespace: 's', name, value: `${index}` })) });
    const records = await Promise.all(names.map((name) => store.readRecord('s', name)));
    expect(records.map(({ value }) => value)).toEqual(names.map((_, index) => `${index}`));
  });

  test.each(['breadth', 'depth'])('orders a queue by priority, then %s first, then by arrival', async (order) => {
    const { add, lease, finish } = await begin({ order, hostConcurrency: 1000 });
    const priority = fc.oneof(
      fc.integer({ min: -2, max: 2 }),
      fc.integer({ min: -(2 ** 45), max: 2 ** 45 }),
      fc.integer({ min: -1000, max: 1000 }).map((number) => number / 7),
    );
    const ranks = await fc.sample(fc.record({ priority, depth: fc.nat(3) }), { seed: 5, numRuns: 400 });
    const tasks = ranks.map((rank, index) => task(`a${index}`, rank));
    await add(...tasks.slice(0, 200));
    const [, first] = await Promise.all([add(...tasks.slice(200)), lease(150)]);
    const leases = [...first, ...(await lease(1000))];
    const direction = order === 'depth' ? -1 : 1;
    tasks.sort(({ task: a }, { task: b }) => b.priority - a.priority || (a.depth - b.depth) * direction);
    expect(urls(leases)).toEqual(urls(tasks));
    await finish(leases);
    await add(task('a-last'));
    expect(urls(await lease())).toEqual(['a-last']);
  });

  test('serves hosts round-robin, each within its concurrency', async () => {
    const { store, add, lease } = await begin({ hostConcurrency: 2 });
    await add(...['a1', 'a2', 'a3', 'b1', 'b2', 'b3', 'c1'].map((url) => task(url)));
    const leases = await lease();
    expect(urls(leases)).toEqual(['a1', 'b1', 'c1', 'a2', 'b2']);
    await store.releasePermits([{ token: leases[1].token }, { token: leases[1].token }]);
    expect(urls(await lease())).toEqual(['b3']);
  });

  test('counts each seeding worker once, until it ends or its lease expires', async () => {
    const { store, clock } = await begin();
    const countSeeding = async () => (await store.readTotals()).seedingWorkers;
    for (const token of ['v.', 'v.', 'w.', 'x.']) await store.setSeeding(token, true);
    expect(await countSeeding()).toBe(3);
    for (const token of ['v.', 'v.']) await store.setSeeding(token, false);
    expect(await countSeeding()).toBe(2);
    clock.now += 1000;
    await store.renewLeases(['w.']);
    expect(await countSeeding()).toBe(1);
  });

  test('releases a permit of a limiter that the current configuration lacks', async () => {
    const rules = { h1: rule({ max: 1 }) };
    const { store, add, lease } = await begin({ rules });
    await add(task('a1', { queue: 'a h1' }), task('a2', { queue: 'a h1' }));
    const [{ token }] = await lease();
    await store.configure({ ...CONFIG, rules: {} });
    await store.releasePermits([{ token }]);
    await store.configure({ ...CONFIG, rules });
    expect(urls(await lease())).toEqual(['a2']);
  });

  test('paces a rule for each host or for all together, holding back no other queue', async () => {
    const rules = { h1: rule({ intervalMs: 100 }), s2: rule({ intervalMs: 300 }) };
    const { clock, add, batch } = await begin({ rules });
    const paced = (ruleId, ...names) => names.map((url) => task(url, { queue: `${url[0]} ${ruleId}` }));
    await add(...paced('h1', 'a1', 'a2', 'b1'), ...paced('s2', 'c1', 'd1'), task('e1'), task('e2'));
    const after = async (ms) => {
      clock.now += ms;
      const { leases, waitMs } = await batch();
      return [urls(leases).sort().join(), waitMs];
    };
    expect(await after(0)).toEqual(['a1,b1,c1,e1,e2', 100]);
    expect(await after(99)).toEqual(['', 1]);
    expect(await after(1)).toEqual(['a2', 200]);
    expect(await after(200)).toEqual(['d1', undefined]);
  });

  test('adds up to the jitter to an interval', async () => {
    const { clock, add, batch } = await begin({ rules: { h1: rule({ intervalMs: 100, jitterMs: 50 }) } });
    await add(...Array.from({ length: 11 }, (_, index) => task(`a${index}`, { queue: 'a h1' })));
    const waits = [];
    for (; waits.length < 10; clock.now += 150) waits.push((await batch()).waitMs);
    expect(waits.filter((waitMs) => waitMs >= 100 && waitMs <= 150)).toHaveLength(10);
    expect(new Set(waits).size).toBeGreaterThan(5);
  });

  test('counts an interval from when the request was sent, and pauses a host', async () => {
    const { store, clock, add, batch, lease } = await begin();
    await store.setHostPace('a', { intervalMs: 100 });
    await add(task('a1'), task('a2'));
    const [first] = await lease();
    expect(first.hostIntervalMs).toBe(100);
    clock.now += 100;
    await store.releasePermits([{ token: first.token, sentMsAgo: 70 }]);
    expect(await batch()).toMatchObject({ leases: [], waitMs: 30 });
    await store.setHostPace('a', { pauseMs: 500 });
    clock.now += 499;
    expect(await lease()).toEqual([]);
    clock.now += 1;
    expect(urls(await lease())).toEqual(['a2']);
  });

  test('serves acquire ahead of the queue, and takes back a permit that expires', async () => {
    const { store, clock, add, lease, finish } = await begin({ hostConcurrency: 1 });
    await add(task('a1'), task('a2'));
    const leases = await lease();
    expect((await store.acquirePermits([{ token: 'w.p1', queue: 'a' }]))[0]).toBeGreaterThan(0);
    await finish(leases);
    expect(await lease()).toEqual([]);
    expect(await store.acquirePermits([{ token: 'w.p2', queue: 'a' }])).toEqual([0]);
    expect(await lease()).toEqual([]);
    clock.now += 1000;
    expect(await store.renewLeases([])).toBe(clock.now);
    expect(urls(await lease())).toEqual(['a2']);
  });

  test('counts maxRequests at the first lease, with refunds, retries and uncounted tasks', async () => {
    const { store, add, lease } = await begin({ maxRequests: 2 });
    await add(task('a1'), task('a2'), task('a3'), task('a4'), task('b1', { isUncounted: true }));
    const [a1, b1, a2] = await lease();
    expect(urls([a1, b1, a2])).toEqual(['a1', 'b1', 'a2']);
    const requeue = { task: a1.task, queue: 'a', delayMs: 0 };
    await store.commitTasks([
      { token: a1.token, requeue },
      { token: a2.token, refund: true },
    ]);
    expect(urls(await lease()).sort()).toEqual(['a1', 'a3']);
    expect(await store.readTotals()).toMatchObject({ requests: 2, pending: 4, started: 3 });
    await store.startPass();
    expect(urls(await lease())).toEqual(['a4']);
  });

  test('gives a task that keeps losing its lease to an idle worker, in isolation', async () => {
    const { store, add, lease } = await begin();
    await add(task('a1'));
    for (const lostLeaseCount of [0, 1]) {
      expect(await lease()).toMatchObject([{ lostLeaseCount, isIsolated: false }]);
      await store.revokeLeases('w.');
    }
    await add(task('a2'));
    expect(await lease(9, true)).toEqual([]);
    expect(await lease()).toMatchObject([{ task: { url: 'a1' }, queue: 'a', lostLeaseCount: 2, isIsolated: true }]);
    expect(urls(await lease())).toEqual(['a2']);
  });

  test('revisits and claims a key once in each pass', async () => {
    const { store, add } = await begin();
    await add(task('a1'));
    const claims = (revisit, ...ids) => Promise.all(ids.map((id) => store.claimKey('k', id, revisit)));
    expect(await claims(true, 7, 7, 8)).toEqual([true, true, false]);
    expect(await store.claimKey('a1', 7, false)).toBe(false);
    await store.applyChanges({ items: ['1'], counts: { pages: 2, failed: 1, skipped: 3 } });
    await store.startPass();
    expect(await store.readTotals()).toMatchObject({ pass: 1, earlierItems: 1, pages: 0, failed: 1, skipped: 0 });
    const revisit = () => task('a1', { revisit: true });
    expect(await add(task('a1'), revisit(), revisit())).toEqual(['duplicate', 'added', 'duplicate']);
    expect([...(await claims(false, 8)), ...(await claims(true, 8, 9))]).toEqual([false, true, false]);
  });

  test('keeps both tasks when an id is queued twice', async () => {
    const { add, lease } = await begin();
    const twin = () => ({ task: { ...task('a1').task, id: 4 }, queue: 'a' });
    await add(twin());
    await add(twin());
    expect(urls(await lease())).toEqual(['a1', 'a1']);
  });

  test('logs items in order, leaving out those whose key was seen', async () => {
    const { store } = await begin();
    await store.applyChanges({ items: ['"蜘/\\n"'], seenKeys: ['old'] });
    const adding = store.applyChanges({ items: ['2', '3', '4'], itemKeys: ['new', 'old', 'new'] });
    expect(await store.readItems(0, Infinity)).toEqual(['"蜘/\\n"', '2', '4']);
    expect(await adding).toEqual({ tasks: [], itemCount: 2, logLength: 3 });
    store.trimItems(1);
    expect([await store.readItems(1, 1), await store.readItems(3, 5)]).toEqual([['2'], []]);
  });

  test('takes 20,000 tasks and items in one call', async () => {
    const { store } = await begin();
    const items = Array.from({ length: 20_000 }, (_, index) => `${index}`);
    await store.applyChanges({ items, tasks: items.map((item) => task(`a${item}`)) });
    expect(await store.readTotals()).toMatchObject({ pending: 20_000, lastId: 20_000 });
    expect(await store.readItems(0, 20_000)).toEqual(items);
  });

  test('versions records, and swaps one only from the expected value', async () => {
    const { store, batch } = await begin();
    const write = (name, value) => ({ namespace: 'shared', name, value });
    await store.applyChanges({
      records: [write('a', '1'), write('b', ''), write('a', '3'), write('c', '4'), write('c', null)],
    });
    await store.applyChanges({ records: [{ namespace: 'shared2', name: 'a', value: 'elsewhere' }] });
    const b = { name: 'b', value: '', version: 2 };
    expect(await store.readRecords('shared', 0, Infinity)).toEqual([b, { name: 'a', value: '3', version: 3 }]);
    expect([await store.readRecords('shared', 0, 1), await store.readRecords('shared', 3, 9)]).toEqual([[b], []]);
    const swap = (name, value, expected) => store.compareAndSetRecord(write(name, value), expected);
    const swaps = [swap('c', '5', null), swap('c', '6', null), swap('b', '7', null), swap('b', null, '')];
    expect(await Promise.all(swaps)).toEqual([true, false, false, true]);
    expect(await store.readRecord('shared', 'b')).toBeUndefined();
    expect((await batch()).replicatedVersion).toBe(5);
  });

  test('clears all but the workers', async () => {
    const { store, add, lease, finish } = await begin({ hostConcurrency: 1 });
    const empty = await store.readTotals();
    await add(task('a1'), task('a2'));
    const leases = await lease();
    const records = ['workers', 'shared'].map((namespace) => ({ namespace, name: 'n', value: 'v' }));
    await Promise.all([store.applyChanges({ records, items: ['1'], tasks: [task('b1')] }), store.clear()]);
    expect(await store.readTotals()).toEqual(empty);
    expect(await store.readRecord('workers', 'n')).toMatchObject({ value: 'v' });
    expect([await store.readRecords('shared', 0, 9), await store.readItems(0, 9)]).toEqual([[], []]);
    expect(await finish(leases)).toEqual([undefined]);
    await add(task('a1'));
    expect(urls(await lease())).toEqual(['a1']);
  });

  if (kind !== 'memory')
    test('shares a crawl by name, and keeps it after closing', async () => {
      const address = { ...newAddress(), name: 'News: 新/*' };
      const [first, second] = await Promise.all([begin({}, address), begin({}, address)]);
      const stranger = await begin({}, { ...address, name: 'news: 新/*' });
      await first.add(task('a1'), task('a2'));
      expect(urls(await second.lease(1))).toEqual(['a1']);
      expect(await stranger.add(task('a1'))).toEqual(['added']);
      await stranger.store.clear();
      await Promise.all([first.store.close(), second.store.close()]);
      await expect(first.store.readTotals()).rejects.toMatchObject({ code: 'STORE' });
      const later = await begin({ order: 'depth' }, { ...address, mustExist: true });
      await later.store.revokeLeases('w.');
      expect(
        urls(await later.store.leaseTasks({ prefix: 'v.', limit: 9, isBusy: false }).then((b) => b.leases)).sort(),
      ).toEqual(['a1', 'a2']);
    });
});
