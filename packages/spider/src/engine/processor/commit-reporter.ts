import { getErrorCode, getErrorMessage, redactUrl } from '@spinneret/req';
import type { CrawlEvents, DropReason } from '../../model/events.js';
import type { Hooks } from '../../model/hooks.js';
import type { Settings } from '../../model/settings.js';
import type { Logger } from '../../platform/logger.js';
import { isThenable } from '../../platform/run-sequentially.js';
import type { CommitResult, Totals } from '../../store/store.js';
import { SeedLinkReport } from '../frontier/seed-link-report.js';
import type { TaskBatch, TaskFilter } from '../frontier/task-filter.js';
import { runWithHandlerTimeout } from './handler-timeout.js';
import type { TaskOutput } from './task-output.js';
import type { FinishedTask } from './task-pool.js';

/** Leasing pauses while this many skips are waiting for `onSkip`. */
const MAX_QUEUED_SKIPS = 10_000;

interface Dependencies {
  settings: Settings;
  hooks: Hooks;
  log: Logger;
  events: CrawlEvents;
  filter: TaskFilter;
  onChange(): void;
}

/** Emits the events for what the store has committed, and runs `onSkip` outside the crawl loop. */
export class CommitReporter {
  readonly #dependencies: Dependencies;
  readonly #seedLinks = new SeedLinkReport();
  #itemLimit = Infinity;
  #skipHooks = Promise.resolve();
  #queuedSkipCount = 0;
  /** The `onSkip` hooks that have timed out. They are still called, but no longer awaited. */
  readonly #hungHooks = new Set<Hooks['skip'][number]>();

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
  }

  get isIdle(): boolean {
    return this.#queuedSkipCount === 0;
  }

  get isLagging(): boolean {
    return this.#queuedSkipCount >= MAX_QUEUED_SKIPS;
  }

  reportTotals({ pages, items, failed, pending }: Totals, itemLimit: number): void {
    this.#itemLimit = itemLimit;
    this.#dependencies.events.emit('totalsUpdated', { pages, items, failed, pending });
  }

  reportTask({ lease, result }: FinishedTask, committed: CommitResult | undefined): void {
    const { log, events } = this.#dependencies;
    const { url } = lease.task;
    if (!committed) {
      log.warn(`${redactUrl(url)} was not committed, because its lease expired and another worker has the task`);
      return;
    }
    if ('output' in result) this.reportOutput(result.output, committed, url);
    if (result.kind === 'failed') events.emit('taskFailed', result.failure);
    events.emit('taskCommitted', { url, result: result.kind, isPage: result.kind === 'completed' && result.isPage });
  }

  reportOutput({ batch, items, droppedItems, isStaged }: TaskOutput, committed: CommitResult, url?: string): void {
    if (items.length > 0) this.#dependencies.events.emit('itemsCommitted', { items, url });
    const overLimitCount = Math.min(committed.itemCount, Math.max(0, committed.logLength - this.#itemLimit));
    for (let count = 0; count < overLimitCount; count++) droppedItems.push('overLimit');
    for (let count = committed.itemCount; count < items.length && !isStaged; count++) droppedItems.push('unchanged');
    this.reportBatch(batch, committed, committed.itemCount - overLimitCount, droppedItems);
  }

  reportBatch(batch: TaskBatch, committed: CommitResult, itemCount = 0, droppedItems: DropReason[] = []): void {
    const { hooks, log, events, filter } = this.#dependencies;
    filter.applyResult(batch, committed);
    const { skips, skipReasons } = batch;
    if (batch.parent?.isSeed && batch.response) this.#seedLinks.addPage(batch.tasks.length, skipReasons);
    events.emit('outputCommitted', { itemCount, droppedItems, skipReasons });
    if (batch.failures) for (const failure of batch.failures) events.emit('taskFailed', failure);
    for (const skip of skips) {
      if (skip.task.isSeed && skip.reason !== 'duplicate')
        log.warn(`Skipped the seed ${redactUrl(skip.task.url)}: ${skip.reason}`);
      events.emit('taskSkipped', skip);
    }
    if (hooks.skip.length === 0 || skips.length === 0) return;
    this.#queuedSkipCount += skips.length;
    this.#skipHooks = this.#skipHooks.then(() => this.#runSkipHooks(skips));
  }

  /** Explains a crawl that finished after only `pageCount` pages because its seeds' links were skipped. */
  reportFinish(pageCount: number): void {
    const warning = this.#seedLinks.createWarning(pageCount);
    if (warning) this.#dependencies.log.warn(warning);
  }

  async #runSkipHooks(skips: TaskBatch['skips']): Promise<void> {
    const { settings, hooks, log, onChange } = this.#dependencies;
    for (const { task, reason } of skips) {
      const logError = (err: unknown) =>
        log.error({ err }, `onSkip failed for ${redactUrl(task.url)}: ${getErrorMessage(err)}`);
      for (const hook of hooks.skip) {
        try {
          const result = hook(task, reason);
          if (!isThenable(result)) continue;
          if (this.#hungHooks.has(hook)) result.then(undefined, logError);
          else await runWithHandlerTimeout(result, settings);
        } catch (error) {
          if (getErrorCode(error) === 'HANDLER_TIMEOUT') this.#hungHooks.add(hook);
          logError(error);
        }
      }
    }
    this.#queuedSkipCount -= skips.length;
    onChange();
  }
}
