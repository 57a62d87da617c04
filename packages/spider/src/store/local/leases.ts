import { getBaseQueue, isStartedQueue, STARTED_PREFIX } from '../scheduler-constants.js';
import { ISOLATION_THRESHOLD, type QueueName, type StoredTask } from '../store.js';
import type { Backend, Queues, Table } from './backend.js';
import type { Counters } from './counters.js';
import type { Scheduler } from './scheduler.js';

/** A task whose lease expired is requeued with that lease's token, which stays valid until it is leased again. */
export interface QueueEntry extends StoredTask {
  lostLeaseCount?: number;
  expiredToken?: string;
}

/** A task's lease. Without `task`, it is a permit from `acquirePermits`, or else a `setSeeding` entry. */
interface LeaseRecord {
  queue: QueueName;
  task: QueueEntry | undefined;
  hasPermit: boolean;
  /** 0 once it has expired. */
  expiresAt: number;
}

/** The lease table of a `LocalStore`. redis/lua/leases.lua has the same functions. */
export class Leases {
  /** The leases by token. */
  readonly table: Table<LeaseRecord>;
  /** The tasks that have lost `ISOLATION_THRESHOLD` leases, which are leased one at a time. */
  readonly isolated: Queues<{ sequence: number; queue: QueueName; task: QueueEntry }>;
  readonly #scheduler: Scheduler;
  readonly #getCounters: () => Counters;

  /** `getCounters` returns the counters of the current transaction. */
  constructor(backend: Backend, scheduler: Scheduler, getCounters: () => Counters) {
    this.table = backend.table('leases');
    this.isolated = backend.queues('isolated', [(entry) => entry.sequence]);
    this.#scheduler = scheduler;
    this.#getCounters = getCounters;
  }

  createLease(
    token: string,
    next: { queue: QueueName; task: QueueEntry; hostIntervalMs?: number },
    hasPermit: boolean,
    now: number,
  ) {
    const { queue, task, hostIntervalMs = 0 } = next;
    if (task.expiredToken !== undefined) {
      const wasCommittedLate = this.table.get(task.expiredToken) === undefined;
      if (wasCommittedLate) return void (hasPermit && this.#scheduler.releasePermit(queue, now));
      this.table.delete(task.expiredToken);
      task.expiredToken = undefined;
    }
    if (!isStartedQueue(queue)) this.#getCounters().started++;
    this.saveLease(token, queue, task, hasPermit, now);
    const { lostLeaseCount = 0 } = task;
    return { token, task, queue: getBaseQueue(queue), hostIntervalMs, lostLeaseCount, isIsolated: !hasPermit };
  }

  saveLease(token: string, queue: QueueName, task: QueueEntry | undefined, hasPermit: boolean, now: number): void {
    this.table.set(token, { queue, task, hasPermit, expiresAt: now + this.#scheduler.config.leaseMs });
  }

  /** Releases the permit of `lease`, and deletes the record unless it has a task. */
  releaseLease(token: string, lease: LeaseRecord, now: number, sentAt?: number): void {
    if (lease.hasPermit) this.#scheduler.releasePermit(lease.queue, now, sentAt);
    else if (!lease.task) this.#getCounters().seedingWorkers--;
    lease.hasPermit = false;
    if (lease.task) this.table.set(token, lease);
    else this.table.delete(token);
  }

  expireLeases(isExpired: (token: string, lease: LeaseRecord) => boolean, now: number): void {
    const expired = [...this.table.entries()].filter(
      ([token, lease]) => lease.expiresAt > 0 && isExpired(token, lease),
    );
    for (const [token, lease] of expired.sort(([a], [b]) => (a < b ? -1 : 1))) {
      lease.expiresAt = 0;
      // The request stays counted, whichever worker commits it.
      lease.queue = STARTED_PREFIX + getBaseQueue(lease.queue);
      this.releaseLease(token, lease, now);
      if (!lease.task) continue;
      const task = { ...lease.task, lostLeaseCount: (lease.task.lostLeaseCount ?? 0) + 1, expiredToken: token };
      if (task.lostLeaseCount < ISOLATION_THRESHOLD) this.#scheduler.pushTask(lease.queue, task, now);
      else this.isolated.push('', { sequence: ++this.#getCounters().sequence, queue: lease.queue, task });
    }
  }
}
