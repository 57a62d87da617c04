import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { createInterface } from 'node:readline';
import type { Spider } from '../../api/spider.js';
import { type Stats, summarise } from '../../model/stats.js';
import type { LogMethod } from '../../platform/logger.js';
import { setWorkerLink } from '../../platform/worker-link.js';
import { measureUsage, type Usage } from './profile.js';
import { sendToParent, spawnInRole } from './roles.js';

/** Drops the spider's `info` lines while `isEnabled` returns false. */
function filterLogger(spider: Spider, isEnabled: () => boolean): void {
  const { log } = spider;
  const info: LogMethod = (...args: unknown[]) => isEnabled() && Reflect.apply(log.info, log, args);
  spider.configure({ log: Object.assign(Object.create(log), { info }) });
}

/** Adds up the numbers in two records, at any depth. */
function sumRecords<Value>(a: Value, b: Value): Value {
  if (typeof a === 'number' && typeof b === 'number') return (a + b) as Value;
  if (!(a instanceof Object && b instanceof Object)) return a ?? b;
  const keys = Object.keys({ ...a, ...b });
  return Object.fromEntries(keys.map((key) => [key, sumRecords(Reflect.get(a, key), Reflect.get(b, key))])) as Value;
}

/**
 * Makes this process the first of `count` workers. The others start once it has applied the mode and opened the
 * outputs, and stop when it does. Returns a function that awaits them, and adds their stats to its own.
 */
export function startAsLeader(spider: Spider, count: number): (stats: Stats) => Promise<Usage> {
  const children: ChildProcess[] = [];
  const exits: Promise<unknown>[] = [];
  const reports: Usage[] = [];
  const reportData = new Map<ChildProcess, object>();
  setWorkerLink(spider, {
    role: 'leader',
    reportData,
    stopWorkers,
    sumStats: async (stats: Stats) => (await sumUsage(stats)).stats,
  });
  spider.configure({ logSummary: false });
  process.on('exit', () => {
    for (const child of children) child.kill('SIGKILL');
  });

  function startWorker(): void {
    const { store = '', syncStore } = spider.options;
    const role = { kind: 'worker', store, name: spider.name, syncStore } as const;
    // With a worker on every core, the collector's threads only get in the way: they cost about 5%.
    const nodeFlags = count >= availableParallelism() ? ['--single-threaded-gc'] : [];
    const child = spawnInRole(role, { stdio: ['ignore', 'inherit', 'pipe', 'ipc'] }, nodeFlags);
    children.push(child);
    exits.push(once(child, 'exit'));
    child.on('exit', (_, signal) => {
      if (signal && signal !== 'SIGINT') spider.log.warn(`The worker with pid ${child.pid} was killed by ${signal}`);
    });
    child.on('message', (message: Usage | { reportData: object }) => {
      if ('reportData' in message) return void reportData.set(child, message.reportData);
      reports.push(message);
      if (message.stats.reason === 'stopped') spider.stop();
    });
    if (!child.stderr) return;
    // Its log passes through here, to stay clear of the live report.
    const lines = createInterface(child.stderr).on('line', (line) => process.stderr.write(`${line}\n`));
    exits.push(once(lines, 'close'));
  }

  function stopWorkers(): Promise<unknown> {
    for (const child of children) if (child.connected) child.send('stop', () => {});
    return Promise.all(exits.splice(0));
  }

  async function sumUsage(stats: Stats): Promise<Usage> {
    await stopWorkers();
    const usages = [measureUsage(stats), ...reports];
    const sum = usages.reduce(sumRecords);
    const allStats = usages.map((usage) => usage.stats);
    // The worker that left last has seen the most of the crawl.
    const { pending, total } = allStats.reduce((a, b) => (b.total.pages > a.total.pages ? b : a));
    const { health } = allStats.find((each) => each.health.problems.length > 0) ?? stats;
    const ok = allStats.every((each) => each.ok);
    return { ...sum, stats: { ...sum.stats, ok, pending, total, durationMs: stats.durationMs, health } };
  }

  spider.onStart(() => {
    reports.length = 0;
    for (let workerCount = 1; workerCount < count; workerCount++) startWorker();
  });
  return async (stats) => {
    const usage = await sumUsage(stats);
    if (stats.reason !== 'error') spider.log.info(`${summarise(usage.stats)}, by ${count} workers`);
    return usage;
  };
}

/** Runs `spider` as a worker that `startAsLeader` has started. */
export function startAsWorker(spider: Spider): void {
  let hasJoined = false;
  setWorkerLink(spider, { role: 'worker', sendReportData: (reportData) => sendToParent({ reportData }) });
  filterLogger(spider.configure({ logSummary: false }), () => hasJoined);
  spider.onStart(() => {
    hasJoined = true;
  });
  process.on('message', () => spider.stop()).on('disconnect', () => spider.stop());
  process.channel?.unref();
  if (!process.connected) process.exit();
  spider.onFinish((stats) => sendToParent(measureUsage(stats)));
}
