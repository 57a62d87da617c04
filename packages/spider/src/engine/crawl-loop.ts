import { setImmediate } from 'node:timers/promises';
import type { Settings } from '../model/settings.js';
import type { Profiler } from '../platform/profiler.js';
import type { RoundTripRequest } from '../store/round-trip.js';
import { sendRoundTrip } from '../store/round-trip.js';
import type { RateLimiter, Store, TaskQueue } from '../store/store.js';
import { queueRevisits } from './coordination/crawl-mode.js';
import type { ReplicatedState } from './coordination/replicated-state.js';
import type { Permits } from './downloader/permits.js';
import type { ItemExporter } from './exporter/item-exporter.js';
import type { LinkGraph } from './frontier/link-graph.js';
import type { SeedLoader } from './frontier/seed-loader.js';
import type { CommitReporter } from './processor/commit-reporter.js';
import { createHistoryWrites } from './processor/history-writer.js';
import type { TaskPool } from './processor/task-pool.js';
import type { RunController } from './run-controller.js';
import { getItemLimit, getStopReason } from './stop-condition.js';

/** How often a worker on a shared store polls for tasks and permits that other workers have freed. */
const POLL_MS = 25;

interface Dependencies {
  settings: Settings;
  controller: RunController;
  store: Store;
  /** The store, or under `runSpiders` its wrapper. */
  scheduler: TaskQueue & RateLimiter;
  createToken(): string;
  seeds: SeedLoader;
  linkGraph: LinkGraph;
  permits: Permits;
  tasks: TaskPool;
  reporter: CommitReporter;
  exporter: ItemExporter;
  replicated: ReplicatedState;
  profiler: Profiler;
}

/** The crawl loop: commit, lease, start, wait. */
export class CrawlLoop {
  readonly #dependencies: Dependencies;

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
  }

  async run(): Promise<void> {
    const { settings, controller, store, seeds, tasks, reporter, exporter } = this.#dependencies;
    const isIdle = () => controller.isStarted && tasks.runningCount === 0 && seeds.isIdle && reporter.isIdle;
    for (let hasQueuedRevisits = false; ;) {
      const wasIdle = isIdle();
      const { leases, totals, waitMs } = await this.#runIteration();
      if (controller.isStarted) exporter.advance(Math.min(totals.items, getItemLimit(totals, settings)));
      seeds.setPendingCount(totals.pending);

      const isDrained = tasks.leaseTokens.size + leases.length === 0 && !seeds.hasUnstoredSeeds && reporter.isIdle;
      const isQuiescent = wasIdle && isIdle() && exporter.isCaughtUp;
      const progress = { isDrained, isQuiescent, hasUnreadSeeds: !seeds.isIdle };
      const reason = controller.isStarted ? getStopReason(totals, progress, settings) : undefined;
      if (reason === 'finished' && totals.pass > 0 && !hasQueuedRevisits && !controller.reason) {
        hasQueuedRevisits = true;
        await queueRevisits(store, settings);
        continue;
      }
      if (reason === 'finished' && !controller.reason) {
        if (await this.#dependencies.linkGraph.queueReachableTasks()) continue;
        reporter.reportFinish(totals.pages);
      }
      if (reason && !controller.reason) controller.stop(reason);
      if (controller.reason && controller.isStarted && isDrained) return;

      for (const lease of leases) tasks.start(lease, totals.pass);
      await this.#wait(waitMs);
    }
  }

  /** Sends everything that is ready to the store and leases new tasks, in one round trip. */
  async #runIteration() {
    const {
      controller,
      store,
      scheduler,
      createToken,
      seeds,
      permits,
      tasks,
      reporter,
      exporter,
      replicated,
      profiler,
    } = this.#dependencies;
    const finished = tasks.takeFinished();
    const commits = finished.map(({ commit }) => commit);
    const seedBatch = seeds.takeBatch();
    if (seedBatch) this.#dependencies.linkGraph.observeTasks(seedBatch.tasks);
    const records = [...replicated.takeWrites(), ...(seedBatch?.records ?? [])];
    if (store.sharing !== 'process') records.push(...createHistoryWrites(finished, seedBatch));
    const limit = exporter.isLagging || reporter.isLagging ? 0 : tasks.freeSlots;
    const request: RoundTripRequest = {
      changes: seedBatch || records.length > 0 ? { tasks: seedBatch?.tasks, records } : undefined,
      releases: permits.takeReleases(commits),
      commits,
      permitRequests: permits.listRequests(),
      leaseRequest: { prefix: createToken(), limit, isBusy: tasks.runningCount > 0 },
    };
    const reply = await profiler.measure('store', () => sendRoundTrip(store, scheduler, request));

    const { leases, totals, waitMs = Infinity, replicatedVersion } = reply.batch;
    const permitWaitMs = permits.applyDelays(request.permitRequests, reply.permitDelays);
    reporter.reportTotals(totals, getItemLimit(totals, this.#dependencies.settings));
    if (seedBatch && reply.changeResult) reporter.reportBatch(seedBatch, reply.changeResult);
    for (const [index, task] of finished.entries()) reporter.reportTask(task, reply.commitResults[index]);
    if (controller.isStarted && replicated.isBehind(replicatedVersion)) await replicated.pull(store);
    // If every seed was a duplicate, only another iteration can tell that the crawl is finished.
    return { leases, totals, waitMs: seedBatch ? 0 : Math.min(waitMs, permitWaitMs) };
  }

  async #wait(timeoutMs: number): Promise<void> {
    const { settings, controller, store, tasks } = this.#dependencies;
    if (timeoutMs === 0) controller.wakeSignal.notify();
    if (store.sharing === 'process') return controller.wakeSignal.wait(settings.clock, timeoutMs);
    await controller.wakeSignal.wait(settings.clock, Math.min(timeoutMs, POLL_MS));
    // A durable commit costs about the same for one page as for many, so it is postponed while pages keep finishing.
    for (let previous = Infinity; tasks.runningCount > 0 && tasks.runningCount < previous; await setImmediate()) {
      previous = tasks.runningCount;
    }
  }
}
