// What queued URLs of 50 characters, each with a referrer, cost in a store.
// node bench/durable/size.mjs memory|disk|redis [TASKS] [HOSTS]
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openStore } from '../../packages/spider/dist/store/open.js';
import { startRedis } from '../../test/support/redis.ts';

const [kind, count = 1_000_000, hosts = 1] = process.argv.slice(2);
const redis = kind === 'redis' ? await startRedis() : undefined;
const dir = mkdtempSync(join(tmpdir(), 'spinneret-size-'));
const address = { location: kind === 'disk' ? dir : redis?.url, name: 'size' };
const config = { order: 'breadth', hostConcurrency: 32, rules: {}, leaseMs: 30_000 };
let store = await openStore(address);
await store.configure(config);
let lastPage = 0;

function newTask(referrer) {
  const queue = `h${++lastPage % hosts}.example.org`;
  const url = new URL(`https://${queue}/articles/2026/story-${String(lastPage).padStart(7, '0')}`).href;
  return { task: { id: 0, priority: 0, depth: 1, url, referrer, details: undefined }, queue, key: url };
}

while (lastPage < count) {
  const referrer = newTask().key;
  await store.applyChanges({ tasks: Array.from({ length: 999 }, () => newTask(referrer)) });
}
const redisFigure = (name) => Number(new RegExp(`^${name}:([\\d.]+)`, 'm').exec(redis.cli('info'))[1]);
const onDisk = kind === 'disk' && statSync(join(dir, 'size.mdb')).size;
const bytes = redis ? redisFigure('used_memory') : onDisk || process.memoryUsage.rss();
const report = { kind, count, hosts, bytesPerUrl: Math.round(bytes / count) };
if (kind !== 'memory') {
  await store.close();
  const started = performance.now();
  store = await openStore(address);
  await store.configure(config);
  report.reopenMs = Math.round(performance.now() - started);
}

const PAGES = 16_000;
const spent = () => {
  const { user, system } = process.cpuUsage();
  if (!redis) return { micros: user + system };
  const redisMicros = (redisFigure('used_cpu_user') + redisFigure('used_cpu_sys')) * 1e6;
  return { micros: user + system, redisMicros, commands: redisFigure('total_commands_processed') };
};
const before = spent();
for (let turn = 0, leases = []; turn < PAGES / 32; turn++) {
  store.commitTasks(
    leases.map(({ token, task }) => ({ token, tasks: [newTask(task.url)], items: ['{"title":"A page"}'] })),
  );
  ({ leases } = await store.leaseTasks({ prefix: `w:${turn}.`, limit: 32, isBusy: false }));
}
for (const [name, total] of Object.entries(spent()))
  report[`${name}PerPage`] = ((total - before[name]) / PAGES).toFixed(1);
console.log(JSON.stringify(report));
await store.close();
await redis?.close();
rmSync(dir, { recursive: true });
