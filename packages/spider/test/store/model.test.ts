import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CONFIG, open, startStores, task } from './stores.js';

const HOST_CONCURRENCY = 2;
const MAX_REQUESTS = 25;

/** What a store promises, in the plainest terms. Each method takes the store's answer and checks it. */
class Model {
  now = 1_800_000_000_000;
  seen = new Set();
  items = [];
  requests = 0;
  /** By URL. `state` is queued, isolated or leased; `token` is the one that may settle it. */
  tasks = new Map();
  leases = [];

  commit({ tasks = [], items = [] }, receipt) {
    const results = tasks.map(({ task: { url, priority }, queue }) => {
      if (this.seen.has(url)) return 'duplicate';
      this.seen.add(url);
      this.tasks.set(url, { url, priority, queue, id: this.seen.size, state: 'queued', readyAt: 0, lostLeaseCount: 0 });
      return 'added';
    });
    this.items.push(...items);
    expect(receipt).toEqual({ tasks: results, itemCount: items.length, logLength: this.items.length });
  }

  ready() {
    const all = [...this.tasks.values()];
    const hasRoom = (queue) => all.filter((other) => other.queue === queue && other.permit).length < HOST_CONCURRENCY;
    const allowed = (each) => each.counted || this.requests < MAX_REQUESTS;
    return all.filter(
      (each) => each.state === 'queued' && each.readyAt <= this.now && allowed(each) && hasRoom(each.queue),
    );
  }

  lease(limit, { leases, totals }) {
    expect(leases.length).toBeLessThanOrEqual(limit);
    const isolated = [...this.tasks.values()].filter(({ state }) => state === 'isolated');
    if (isolated.length > 0) expect(leases).toHaveLength(1);
    for (const lease of leases) {
      const own = this.tasks.get(lease.task.url);
      const rivals = this.ready().filter(({ queue, counted }) => queue === own?.queue && counted === own.counted);
      const [best] = rivals.sort((a, b) => b.priority - a.priority || a.id - b.id);
      expect(isolated.length > 0 ? isolated : [best]).toContain(own);
      expect(lease).toMatchObject({
        task: { id: own.id },
        queue: own.queue,
        lostLeaseCount: own.lostLeaseCount,
        isIsolated: isolated.length > 0,
      });
      const refundable = !own.counted;
      if (refundable) this.requests++;
      const expiresAt = this.now + CONFIG.leaseMs;
      Object.assign(own, {
        state: 'leased',
        token: lease.token,
        permit: !lease.isIsolated,
        counted: true,
        refundable,
        expiresAt,
      });
      this.leases.push(lease);
    }
    if (leases.length < limit && isolated.length === 0) expect(this.ready()).toEqual([]);
    const started = [...this.tasks.values()].filter(({ counted }) => counted).length;
    expect(totals).toMatchObject({
      pending: this.tasks.size,
      started,
      requests: this.requests,
      items: this.items.length,
    });
  }

  holder(token) {
    return [...this.tasks.values()].find((each) => each.token === token);
  }

  settle(commit, receipt) {
    const own = this.holder(commit.token);
    if (!own) return expect(receipt).toBeUndefined();
    // A lease that is settled late did not kill its worker.
    if (own.state !== 'leased') own.lostLeaseCount--;
    if (commit.refund && own.refundable) {
      this.requests--;
      own.counted = undefined;
    }
    const readyAt = this.now + (commit.requeue?.delayMs ?? 0);
    Object.assign(own, { state: 'queued', token: undefined, permit: false, readyAt });
    if (!commit.requeue) this.tasks.delete(own.url);
    this.commit(commit, receipt);
  }

  expire(isOver) {
    for (const own of this.tasks.values()) {
      if (own.state !== 'leased' || !isOver(own)) continue;
      Object.assign(own, { state: ++own.lostLeaseCount < 2 ? 'queued' : 'isolated', permit: false, refundable: false });
    }
  }
}

const newTasks = fc.array(fc.tuple(fc.constantFrom('a', 'b', 'c'), fc.nat(15), fc.nat(2)), { maxLength: 4 });
const toTasks = (drawn) => drawn.map(([host, page, priority]) => task(host + page, { priority }));
const worker = fc.constantFrom('v.', 'w.');
const recent = (model, back) => model.leases.at(-1 - (back % model.leases.length));
const step = (weight, act, ...parameters) => ({
  weight,
  arbitrary: fc.tuple(...parameters).map((values) => ({ act, values })),
});
let serial = 0;

/** Each makes a call, and gives a function that checks its answer; so that several calls can be in flight. */
function add(store, model, drawn) {
  const answer = store.applyChanges({ tasks: toTasks(drawn) });
  return async () => model.commit({ tasks: toTasks(drawn) }, await answer);
}

function lease(store, model, name, limit) {
  const answer = store.leaseTasks({ prefix: `${name}${serial++}.`, limit, isBusy: false });
  return async () => model.lease(limit, await answer);
}

function settle(store, model, back, drawn, delayMs, refund) {
  const held = recent(model, back);
  if (!held) return undefined;
  const { id, priority, depth, url } = held.task;
  const requeue = delayMs === null ? undefined : { task: { id, priority, depth, url }, queue: held.queue, delayMs };
  const commit = { token: held.token, tasks: toTasks(drawn), items: [`${serial++}`], requeue, refund };
  const answer = store.commitTasks([commit]);
  return async () => model.settle(commit, (await answer)[0]);
}

function release(store, model, back) {
  const token = recent(model, back)?.token ?? 'none';
  store.releasePermits([{ token }]);
  return () => Object.assign(model.holder(token) ?? {}, { permit: false });
}

function renew(store, model, name) {
  const tokens = model.leases.map(({ token }) => token).filter((token) => token.startsWith(name));
  store.renewLeases(tokens);
  return () => {
    for (const token of tokens) Object.assign(model.holder(token) ?? {}, { expiresAt: model.now + CONFIG.leaseMs });
    model.expire(({ expiresAt }) => expiresAt <= model.now);
  };
}

function revoke(store, model, name) {
  store.revokeLeases(name);
  return () => model.expire(({ token }) => token.startsWith(name));
}

const anyStep = fc.oneof(
  step(2, add, newTasks),
  step(5, lease, worker, fc.integer({ min: 1, max: 5 })),
  step(7, settle, fc.nat(5), newTasks, fc.constantFrom(null, null, 0, 500), fc.boolean()),
  step(1, release, fc.nat(5)),
  step(2, renew, worker),
  step(1, revoke, worker),
);
const turn = fc.tuple(fc.constantFrom(0, 0, 300, 1000), fc.array(anyStep, { minLength: 1, maxLength: 5 }));

describe.each(await startStores('Redis model test'))('the $kind store', ({ newAddress }) => {
  test('follows the model through any mix of add, lease, expire and settle', { timeout: 300_000 }, async () => {
    let model = new Model();
    const config = { hostConcurrency: HOST_CONCURRENCY, maxRequests: MAX_REQUESTS };
    const store = await open(newAddress(), config, () => model.now);
    const property = fc.asyncProperty(fc.array(turn, { maxLength: 40, size: 'max' }), async (turns) => {
      await store.clear();
      model = new Model();
      for (const [ms, steps] of turns) {
        model.now += ms;
        for (const check of steps.map(({ act, values }) => act(store, model, ...values))) await check?.();
        await store.readTotals();
      }
      expect(await store.readItems(0, Infinity)).toEqual(model.items);
    });
    await fc.assert(property, { seed: 5, endOnFailure: true, numRuns: Number(process.env.MODEL_RUNS ?? 60) });
  });
});
