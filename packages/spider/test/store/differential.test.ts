import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CONFIG, open, startStores, task } from './stores.js';

const stores = await startStores('Redis differential test');
const RULES = {
  h1: { intervalMs: 100, jitterMs: 0 },
  s2: { intervalMs: 0, jitterMs: 0, max: 1 },
  h3: { intervalMs: 30, jitterMs: 0, max: 2 },
};

const host = fc.constantFrom('a', 'b', 'c');
const queue = fc.tuple(host, fc.subarray(Object.keys(RULES))).map(([name, ruleIds]) => [name, ...ruleIds].join(' '));
const createStep = (name, ...args) => fc.tuple(fc.constant(name), ...args);
const step = fc.oneof(
  { weight: 3, arbitrary: createStep('add', fc.array(fc.tuple(queue, fc.nat(2)), { maxLength: 4 })) },
  { weight: 5, arbitrary: createStep('lease', fc.constantFrom('v', 'w'), fc.nat(4)) },
  { weight: 4, arbitrary: createStep('commit', fc.nat(4), fc.constantFrom(undefined, 0, 70), fc.boolean()) },
  { weight: 3, arbitrary: createStep('advance', fc.constantFrom(10, 50, 200, 1000)) },
  createStep('acquire', queue),
  createStep('release', fc.nat(4), fc.constantFrom(undefined, 5)),
  createStep('pace', host, fc.constantFrom(0, 60), fc.constantFrom(0, 150)),
  createStep('renew'),
  createStep('revoke', fc.constantFrom('v', 'w')),
  createStep(
    'configure',
    fc.subarray(Object.keys(RULES)),
    fc.integer({ min: 1, max: 3 }),
    fc.constantFrom(undefined, 10),
  ),
);

/** Runs `steps` on an empty store, and returns every reply. */
async function runSteps({ store, clock }, steps) {
  const leases = [];
  const tokens = [];
  const getRecent = (list, back) => list.at(-1 - (back % list.length));
  const actions = {
    add: (id, tasks) =>
      store.applyChanges({
        tasks: tasks.map(([name, priority], index) => task(`${id}/${index}`, { queue: name, priority })),
      }),
    async lease(id, worker, limit) {
      const batch = await store.leaseTasks({ prefix: `${worker}${id}.`, limit, isBusy: false });
      leases.push(...batch.leases);
      tokens.push(...batch.leases.map(({ token }) => token));
      return { ...batch, leases: batch.leases.map((lease) => ({ ...lease, task: lease.task.url })) };
    },
    commit(_id, back, delayMs, refund) {
      const lease = getRecent(leases, back);
      if (!lease) return undefined;
      const { id, priority, depth, url } = lease.task;
      const requeue =
        delayMs === undefined ? undefined : { task: { id, priority, depth, url }, queue: lease.queue, delayMs };
      return store.commitTasks([{ token: lease.token, requeue, refund }]);
    },
    advance: (_id, ms) => (clock.now += ms),
    acquire: (id, name) => tokens.push(`w${id}`) && store.acquirePermits([{ token: `w${id}`, queue: name }]),
    release: (_id, back, sentMsAgo) => store.releasePermits([{ token: getRecent(tokens, back) ?? '', sentMsAgo }]),
    pace: (_id, name, intervalMs, pauseMs) => store.setHostPace(name, { intervalMs, pauseMs }),
    renew: () => store.renewLeases(tokens.filter((token) => token.startsWith('v'))),
    revoke: (_id, worker) => store.revokeLeases(worker),
    configure: (_id, ruleIds, hostConcurrency, maxRequests) =>
      store.configure({
        ...CONFIG,
        hostConcurrency,
        maxRequests,
        rules: Object.fromEntries(ruleIds.map((id) => [id, RULES[id]])),
      }),
  };
  clock.now = 1_800_000_000_000;
  await store.clear();
  const replies = [];
  for (const [index, [name, ...args]] of [['configure', Object.keys(RULES), 2], ...steps].entries()) {
    replies.push(await actions[name](String(index).padStart(3, '0'), ...args));
  }
  return replies;
}

test('the TypeScript and Lua schedulers reply identically under limiter rules', { timeout: 120_000 }, async () => {
  const subjects = await Array.fromAsync(stores, async ({ newAddress }) => {
    const clock = { now: 0 };
    return { clock, store: await open({ ...newAddress(), sync: false }, {}, () => clock.now) };
  });
  const property = fc.asyncProperty(fc.array(step, { maxLength: 100, size: 'max' }), async (steps) => {
    const [expected, ...others] = await Promise.all(subjects.map((subject) => runSteps(subject, steps)));
    for (const replies of others) expect(replies).toEqual(expected);
  });
  await fc.assert(property, { seed: 11, numRuns: 80 });
});
