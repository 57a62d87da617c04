import type { Store } from '../store/store.js';
import { MAX_COMPARED_SEEDS } from './coordination/crawl-identity.js';
import { applyCrawlMode, throwIfAllSeedsFailed } from './coordination/crawl-mode.js';
import { getFairShare, startHeartbeat } from './coordination/heartbeat.js';
import { createOccurrenceKeys } from './frontier/dedupe-key.js';
import { TaskBatch } from './frontier/task-filter.js';
import { createHistoryWrites } from './processor/history-writer.js';
import { createSeedParent, runStartHooks, SeedContext } from './processor/seed-context.js';
import { stageOutput } from './processor/stage-result.js';
import { TaskOutput } from './processor/task-output.js';
import type { RunController } from './run-controller.js';
import { type CrawlDefinition, type RunResources, wireRun } from './wire-run.js';

/** One run of one worker: start-up, the crawl loop, and shutdown. */
export class CrawlRun {
  readonly #definition: CrawlDefinition;
  readonly #store: Store;
  readonly #controller: RunController;
  readonly #parts: ReturnType<typeof wireRun>;

  constructor(definition: CrawlDefinition, resources: RunResources) {
    this.#definition = definition;
    this.#store = resources.store;
    this.#controller = resources.controller;
    this.#parts = wireRun(definition, resources);
  }

  /** Runs to the end. An error that stops the run is left in the controller. */
  async run(): Promise<void> {
    const controller = this.#controller;
    const { fail, haltSignal } = controller;
    const { clock, maxDurationMs = Infinity, leaseMs } = this.#definition.settings;
    const { config, workers, permits, seeds, exporter, loop } = this.#parts;
    await this.#store.configure(config);
    await this.#sendHeartbeat();
    const cancelDeadline =
      maxDurationMs < Infinity ? clock.setTimer(() => controller.halt('maxDurationMs'), maxDurationMs) : undefined;
    const stopHeartbeat = startHeartbeat(clock, leaseMs, async () => {
      await this.#sendHeartbeat().catch(fail);
      if (!haltSignal.aborted) exporter.startCheckpoint();
    });
    // The loop runs during start-up, because it grants the permits for `onStart`'s requests.
    const startup = this.#startUp();
    await loop.run().catch(fail);

    cancelDeadline?.();
    controller.halt(controller.reason ?? 'finished');
    permits.cancelRequests();
    await startup;
    seeds.stop();
    await this.#closePass().catch(fail);
    if (controller.reason === 'finished') await throwIfAllSeedsFailed(this.#store).catch(fail);
    if (controller.reason === 'finished') await this.#deleteCredentials().catch(fail);
    const isHealthy = this.#definition.readStats().health.problems.length === 0;
    // The heartbeat continues, so that no other worker takes over a slow sink.
    await exporter.close(controller.reason !== 'stopped', controller.error !== undefined, isHealthy).catch(fail);
    await stopHeartbeat();
    await workers.remove(workers.id).catch(fail);
  }

  /** Only stores the seeds, for the crawl's workers to fetch. */
  async submit(): Promise<void> {
    const { settings, replicated, seedList } = this.#definition;
    const { config, workers, seeds, reporter, processor } = this.#parts;
    await this.#store.configure(config);
    this.#persistCredentials();
    // Seeds with `dedupe: false` are new work in each submission, not a replay.
    seeds.start(
      createSeedParent(
        new SeedContext(processor, seedList, {
          resumed: false,
          joined: false,
          updateShared: this.#parts.values.updateValue,
        }),
        processor,
      ),
      createOccurrenceKeys(workers.id),
    );
    while (!(seeds.isIdle && reporter.isIdle) && !this.#controller.error) {
      await this.#controller.wakeSignal.wait(settings.clock);
      const batch = seeds.takeBatch();
      const records = [...replicated.takeWrites(), ...(batch?.records ?? []), ...createHistoryWrites([], batch)];
      const result = await this.#store.applyChanges({ tasks: batch?.tasks, records });
      if (batch) reporter.reportBatch(batch, result);
      seeds.setPendingCount(0);
    }
    seeds.stop();
    if (this.#controller.error) throw this.#controller.error;
  }

  async #closePass(): Promise<void> {
    const { passes, exporter } = this.#parts;
    await passes.closePass(this.#controller.reason ?? 'finished');
    if (passes.isTrackingChanges && !this.#controller.error) exporter.advance((await this.#store.readTotals()).items);
  }

  async #startUp(): Promise<void> {
    const controller = this.#controller;
    const { workers, seeds } = this.#parts;
    try {
      await workers.setSeeding(true);
      await workers.runExclusively(controller.stopSignal, () => this.#openCrawl());
      this.#parts.values.isStartingUp = false;
      seeds.onceIdle(() => workers.setSeeding(false).then(controller.wakeSignal.notify, controller.fail));
    } catch (error) {
      if (!controller.haltSignal.aborted) controller.fail(error);
    }
    controller.isStarted = true;
    controller.wakeSignal.notify();
  }

  /** Applies the mode, opens the sinks, runs `onStart` and starts loading seeds. */
  async #openCrawl(): Promise<void> {
    const store = this.#store;
    const { settings, log, seedList, rules, replicated } = this.#definition;
    const { queues, workers, passes, scope, seeds, reporter, processor, exporter } = this.#parts;
    const checkSinks = (isFresh: boolean) => exporter.checkWritable(isFresh);
    const { getQueueName } = queues;
    const { crawlId, resumed, joined, pass } = await applyCrawlMode({
      settings,
      log,
      store,
      workers,
      getQueueName,
      checkSinks,
      input: { seedUrls: seedList.listUrls(MAX_COMPARED_SEEDS + 1), rules },
      openPass: (isStored) => passes.openPass(isStored),
    });
    processor.downloader.isRevalidating = pass > 0;
    await exporter.open(crawlId);
    await replicated.pull(store, 0);
    this.#persistCredentials();
    for (const origin of seedList.origins) scope.addOrigin(origin);

    const commitItems = async (ctx: SeedContext) => {
      const output = new TaskOutput(processor, new TaskBatch(seedList.createOccurrenceKey));
      await output.collectItems(ctx);
      if (passes.isTrackingChanges) stageOutput(passes, output, { url: '', referrer: undefined });
      // The next worker's `onStart` must see this one's login cookies.
      const records = [...replicated.takeWrites(), ...output.batch.records];
      reporter.reportOutput(output, await store.applyChanges({ ...output.toChanges(pass), records }));
    };
    const ctx = await runStartHooks(
      new SeedContext(processor, seedList, { resumed, joined, updateShared: this.#parts.values.updateValue }),
      processor.hooks,
      commitItems,
    );
    const parent = createSeedParent(ctx, processor, store.sharing === 'process' ? commitItems : undefined);
    seeds.start(parent, seedList.createOccurrenceKey);
  }

  /** A resumed run and other workers need the seeds' credentials without being given the seeds. */
  #persistCredentials(): void {
    const { seedList, replicated } = this.#definition;
    seedList.credentials.persistWith((key, userInfo) => replicated.set('credentials', key, userInfo));
  }

  /** Deletes the stored credentials, unless failed tasks, later seeds or revisits may need them. */
  async #deleteCredentials(): Promise<void> {
    const { settings, seedList, replicated } = this.#definition;
    const keys = seedList.credentials.listKeys();
    if (keys.length === 0 || settings.waitForSeeds || settings.mode === 'incremental') return;
    const { failed, pending } = await this.#store.readTotals();
    if (failed + pending === 0) await replicated.deleteRecords(this.#store, 'credentials', keys);
  }

  async #sendHeartbeat(): Promise<void> {
    if (this.#store.sharing === 'process') return;
    const { workers, permits, tasks } = this.#parts;
    const { pages, items, failed, durationMs } = this.#definition.readStats();
    const load = !this.#controller.isStarted || tasks.freeSlots > 0 ? tasks.runningCount : undefined;
    const tokens = [...tasks.leaseTokens, ...permits.heldTokens];
    const others = await workers.sendHeartbeat(tokens, { stats: { pages, items, failed, durationMs }, load });
    tasks.fairShare = getFairShare(tasks.runningCount, others, this.#definition.settings.hostConcurrency);
  }
}
