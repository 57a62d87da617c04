import type { SkipReason, Task } from '../../model/task.js';
import type { Logger } from '../../platform/logger.js';
import type { SeedList } from './seed-list.js';
import { TaskBatch, type TaskFilter } from './task-filter.js';

/** Lazy seed sources are read only while fewer tasks than this are pending. */
const MAX_PENDING = 10_000;
const BATCH_SIZE = 2000;

/** The context that the seeds' `onTask` hooks run in. */
export interface SeedParent {
  /** The seeds that hooks have added to it. */
  readonly addedTasks: Task[];
  /** Runs `onTask`, if there is such a hook. Resolves with a reason if `task` is to be skipped. */
  runTaskHooks(task: Task): Promise<SkipReason | undefined> | undefined;
}

interface Dependencies {
  seedList: SeedList;
  filter: TaskFilter;
  log: Logger;
  stopSignal: AbortSignal;
  onChange(): void;
  onError(error: unknown): void;
}

/** Reads seeds into batches, which the crawl loop commits. */
export class SeedLoader {
  readonly #dependencies: Dependencies;
  #batch: TaskBatch | undefined;
  /** The tasks that are pending in the store, or are being added to it. */
  #pendingCount = 0;
  /** The sources being read: eager ones are always read to their end, and lazy ones only until the run stops. */
  readonly #activeCounts = { eager: 0, lazy: 0 };
  #nextIteration: PromiseWithResolvers<void> | undefined;
  #onIdle: (() => void) | undefined;
  #isStopped = false;

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
  }

  /** Whether seeds have been read or listed that are not in the store yet. A run never ends with those. */
  get hasUnstoredSeeds(): boolean {
    return this.#activeCounts.eager > 0 || this.#batchSize > 0;
  }

  get isIdle(): boolean {
    return !this.hasUnstoredSeeds && this.#activeCounts.lazy === 0;
  }

  /** Reads the current seeds, and those that are added later. */
  start(parent: SeedParent, createOccurrenceKey: (key: string) => string): void {
    const { seedList, log } = this.#dependencies;
    if (seedList.takeInterrupted()) {
      log.warn('The last run closed a generator or stream of seeds before its end; give the rest to seedFrom again');
    }
    this.#batch = new TaskBatch(createOccurrenceKey);
    let isScheduled = false;
    const readSources = () => {
      isScheduled = false;
      void this.#read(seedList.takeListed(), parent, 'eager');
      for (const source of seedList.takeSources()) void this.#read(source, parent, 'lazy');
    };
    // A hook may add many seeds at once. They are read together, before its page can be committed.
    seedList.onAdded = () => {
      if (isScheduled) return;
      isScheduled = true;
      // The scheduled read counts as active, or a run could end between `onSkip` and the microtask.
      this.#activeCounts.eager++;
      queueMicrotask(() => {
        readSources();
        this.#activeCounts.eager--;
      });
    };
    void this.#read(parent.addedTasks.splice(0), parent, 'eager');
    readSources();
  }

  /** Calls `callback` once, when every seed so far is in the store. */
  onceIdle(callback: () => void): void {
    this.#onIdle = callback;
  }

  stop(): void {
    this.#isStopped = true;
    this.#dependencies.seedList.onAdded = undefined;
    this.#nextIteration?.resolve();
  }

  /** Returns the seeds that have been read since the previous call, if any. */
  takeBatch(): TaskBatch | undefined {
    const batch = this.#batch;
    if (!batch || this.#batchSize === 0) return undefined;
    this.#batch = new TaskBatch(batch.createOccurrenceKey);
    this.#pendingCount += batch.tasks.length;
    return batch;
  }

  /** Called after each commit. Resumes the sources that are waiting for capacity. */
  setPendingCount(pendingCount: number): void {
    this.#pendingCount = pendingCount;
    this.#nextIteration?.resolve();
    this.#nextIteration = undefined;
    if (!this.isIdle) return;
    this.#onIdle?.();
    this.#onIdle = undefined;
  }

  get #batchSize(): number {
    return this.#batch ? this.#batch.tasks.length + this.#batch.skipReasons.length : 0;
  }

  async #read(source: Iterable<Task> | AsyncIterable<Task>, parent: SeedParent, kind: 'eager' | 'lazy'): Promise<void> {
    const { filter, stopSignal, onChange, onError } = this.#dependencies;
    const isFull = () =>
      this.#batchSize >= BATCH_SIZE || (kind === 'lazy' && this.#pendingCount + this.#batchSize >= MAX_PENDING);
    const isCancelled = () => this.#isStopped || (kind === 'lazy' && stopSignal.aborted);
    this.#activeCounts[kind]++;
    try {
      for await (const seed of source) {
        // `onTask` may add seeds of its own.
        for (let task: Task | undefined = seed; task; task = parent.addedTasks.shift()) {
          const running = parent.runTaskHooks(task);
          const skipReason = running && (await running);
          if (this.#batch) filter.addToBatch(task, this.#batch, skipReason);
        }
        onChange();
        while (isFull() && !isCancelled()) {
          this.#nextIteration ??= Promise.withResolvers();
          await this.#nextIteration.promise;
        }
        if (isCancelled()) break;
      }
    } catch (error) {
      onError(error);
    }
    this.#activeCounts[kind]--;
    onChange();
  }
}
