import type { Settings } from '../../model/settings.js';
import type { Lease, TaskCommit } from '../../store/store.js';
import type { Permits } from '../downloader/permits.js';
import { DepthBarrier } from '../frontier/depth-barrier.js';
import type { TaskResult } from './task-result.js';
import { toTaskCommit } from './task-result.js';

const MAX_CONCURRENCY = 10_000;
const REQUEUE: TaskResult = { kind: 'deferred', delayMs: 0 };

export interface FinishedTask {
  lease: Lease;
  result: TaskResult;
  commit: TaskCommit;
}

interface Dependencies {
  settings: Settings;
  permits: Permits;
  canStartTasks(): boolean;
  onChange(): void;
  onError(error: unknown): void;
}

/** Runs leased tasks within the concurrency limit, and holds their results until the crawl loop commits them. */
export class TaskPool {
  /** The tokens of the tasks that are running or not yet committed. */
  readonly leaseTokens = new Set<string>();
  runningCount = 0;
  /** A lower limit than `concurrency` while another worker has fewer than its share of tasks. */
  fairShare = Infinity;
  readonly #dependencies: Dependencies;
  readonly #processTask: (lease: Lease, pass: number) => Promise<TaskResult>;
  readonly #finished: DepthBarrier<FinishedTask>;
  #isRunningIsolated = false;

  constructor(dependencies: Dependencies, processTask: (lease: Lease, pass: number) => Promise<TaskResult>) {
    this.#dependencies = dependencies;
    this.#processTask = processTask;
    this.#finished = new DepthBarrier(dependencies.settings);
  }

  get freeSlots(): number {
    const { settings, canStartTasks } = this.#dependencies;
    if (!canStartTasks() || this.#isRunningIsolated) return 0;
    return Math.max(0, Math.min(settings.concurrency, this.fairShare, MAX_CONCURRENCY) - this.runningCount);
  }

  start(lease: Lease, pass: number): void {
    const { permits, canStartTasks, onChange, onError } = this.#dependencies;
    const finish = (result: TaskResult) => {
      this.#finished.addFinished({ lease, result, commit: toTaskCommit(lease, result, pass) });
      this.runningCount--;
      this.#isRunningIsolated = false;
      if (permits.useLease(lease.token)) permits.release(lease.token);
      onChange();
    };
    this.runningCount++;
    this.#isRunningIsolated = lease.isIsolated;
    this.leaseTokens.add(lease.token);
    permits.addLease(lease.token);
    this.#finished.addStarted(lease);
    (canStartTasks() ? this.#processTask(lease, pass) : Promise.resolve(REQUEUE)).then(finish).catch((error) => {
      onError(error);
      finish(REQUEUE);
    });
  }

  /** Removes and returns the tasks to commit now. */
  takeFinished(): FinishedTask[] {
    const finished = this.#finished.takeReady(!this.#dependencies.canStartTasks());
    for (const { lease } of finished) this.leaseTokens.delete(lease.token);
    return finished;
  }
}
