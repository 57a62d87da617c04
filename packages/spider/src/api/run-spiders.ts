import { SpiderGroup } from '../engine/coordination/spider-group.js';
import { HostQueues } from '../engine/downloader/host-queues.js';
import type { Stats } from '../model/stats.js';
import { systemClock } from '../platform/clock.js';
import { createMemoryBackend } from '../store/local/memory/backend.js';
import { LocalStore } from '../store/local/store.js';
import { resolveOptions } from './options.js';
import { prepareRun, type Spider } from './spider.js';

/**
 * Runs `spiders` concurrently. Each host is paced once for all of them, by every spider's limiters and the lowest
 * `hostConcurrency`. If one rejects, the others still run to their end.
 * @param options `concurrency` is the number of slots that they share. Default 16.
 * @returns The stats of each spider, in order.
 * @example const [newsStats, shopStats] = await runSpiders([news, shop], { concurrency: 32 });
 */
export async function runSpiders(
  spiders: readonly Pick<Spider, 'wait'>[],
  options: { concurrency?: number } = {},
): Promise<Stats[]> {
  const { concurrency, order, leaseMs } = resolveOptions(options).settings;
  const states = spiders.map(prepareRun);
  const sharedLimiter = new LocalStore(createMemoryBackend(), states[0]?.settings.clock ?? systemClock);
  const limiters = states.flatMap(({ clients }) => clients.getPolicies('pace'));
  const hostConcurrency = Math.min(...states.map(({ settings }) => settings.hostConcurrency));
  void sharedLimiter.configure({ order, leaseMs, hostConcurrency, rules: new HostQueues(limiters).rules });
  const group = new SpiderGroup(limiters, sharedLimiter, concurrency);
  const runs = states.map((state) => state.run({ group }));
  await Promise.allSettled(runs);
  return Promise.all(runs);
}
