import type { Settings } from '../../model/settings.js';
import type { Clock } from '../../platform/clock.js';
import type { Lease, TaskCommit } from '../../store/store.js';
import { getQueueHost } from '../../store/store.js';

/** The most finished tasks that are held back at once. */
const MAX_HELD = 1000;
/** How long after its delay a retry is awaited, since another worker may lease it. */
const RETRY_GRACE_MS = 30_000;

/**
 * Buffers finished tasks until they may be committed. A page has the depth at which it is first queued, so to keep
 * `maxDepth` exact, a page's links are not committed while a shallower page of its host is in progress.
 */
export class DepthBarrier<Finished extends { lease: Lease; commit: TaskCommit }> {
  readonly #clock: Clock;
  readonly #isEnabled: boolean;
  readonly #unfinished = new Map<number, { host: string; depth: number; expiresAt: number }>();
  #finished: Finished[] = [];

  constructor({ clock, maxDepth = Infinity, order }: Pick<Settings, 'clock' | 'maxDepth' | 'order'>) {
    this.#clock = clock;
    this.#isEnabled = maxDepth < Infinity && order === 'breadth';
  }

  addStarted({ task, queue }: Lease, expiresAt = Infinity): void {
    if (this.#isEnabled) this.#unfinished.set(task.id, { host: getQueueHost(queue), depth: task.depth, expiresAt });
  }

  addFinished(finished: Finished): void {
    const { lease, commit } = finished;
    if (commit.requeue) this.addStarted(lease, this.#clock.now() + commit.requeue.delayMs + RETRY_GRACE_MS);
    else this.#unfinished.delete(lease.task.id);
    this.#finished.push(finished);
  }

  /** Removes and returns the tasks that may be committed, shallowest first. With `all`, none is held back. */
  takeReady(all: boolean): Finished[] {
    const finished = this.#finished;
    this.#finished = [];
    if (!this.#isEnabled || finished.length === 0) return finished;
    const now = this.#clock.now();
    const minDepths = new Map<string, number>();
    for (const [id, { host, depth, expiresAt }] of this.#unfinished) {
      if (expiresAt < now) this.#unfinished.delete(id);
      else minDepths.set(host, Math.min(depth, minDepths.get(host) ?? depth));
    }
    const ready: Finished[] = [];
    for (const entry of finished.sort((a, b) => a.lease.task.depth - b.lease.task.depth)) {
      const { lease, commit } = entry;
      const isBlocked =
        lease.task.depth > (minDepths.get(getQueueHost(lease.queue)) ?? Infinity) && commit.tasks?.length;
      if (isBlocked && !all && this.#finished.length < MAX_HELD) this.#finished.push(entry);
      else ready.push(entry);
    }
    return ready;
  }
}
