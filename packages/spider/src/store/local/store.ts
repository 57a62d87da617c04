import type { Clock } from '../../platform/clock.js';
import { createConfigKey, isStartedQueue, STARTED_PREFIX } from '../scheduler-constants.js';
import type {
  Changes,
  CommitResult,
  HostPace,
  Lease,
  LeaseBatch,
  LeaseRequest,
  PermitRelease,
  PermitRequest,
  RecordWrite,
  SchedulerConfig,
  Store,
  TaskCommit,
  Totals,
} from '../store.js';
import { REPLICATED, WORKERS } from '../store.js';
import type { Backend, Log, Table } from './backend.js';
import { type Counters, createCounters } from './counters.js';
import { Leases, type QueueEntry } from './leases.js';
import { Records } from './records.js';
import { Scheduler } from './scheduler.js';
import { SeenSet } from './seen-set.js';

/** The store for one machine, over the memory or the LMDB backend. redis/lua/store.lua has the same functions. */
export class LocalStore implements Store {
  readonly sharing: Store['sharing'];
  readonly #backend: Backend;
  readonly #clock: Clock;
  readonly #scheduler: Scheduler;
  readonly #records: Records;
  readonly #seen: SeenSet;
  readonly #leases: Leases;
  readonly #items: Log;
  readonly #state: Table<Counters>;
  #counters = createCounters();
  #trimmedCount = 0;

  constructor(backend: Backend, clock: Clock) {
    this.sharing = backend.isDurable ? 'machine' : 'process';
    this.#backend = backend;
    this.#clock = clock;
    this.#scheduler = new Scheduler(backend, () => ++this.#counters.sequence);
    this.#records = new Records(backend);
    this.#seen = new SeenSet(backend);
    this.#leases = new Leases(backend, this.#scheduler, () => this.#counters);
    this.#items = backend.log('items');
    this.#state = backend.table('state');
  }

  configure(config: SchedulerConfig): Promise<void> {
    return this.#update((now) => {
      this.#scheduler.config = config;
      if (this.#counters.configKey === createConfigKey(config)) return;
      this.#counters.configKey = createConfigKey(config);
      const permitQueues = [...this.#leases.table.entries()].flatMap(([, lease]) =>
        lease.hasPermit ? lease.queue : [],
      );
      this.#scheduler.resetLimiters(permitQueues, now);
    });
  }

  applyChanges(changes: Changes): Promise<CommitResult> {
    return this.#update((now) => this.#applyChanges(changes, now));
  }

  leaseTasks({ prefix, limit, isBusy }: LeaseRequest): Promise<LeaseBatch> {
    return this.#update((now) => {
      const leases: Lease[] = [];
      this.#scheduler.advanceTime(now);
      while (leases.length < limit) {
        const isIsolated = this.#leases.isolated.peek('') !== undefined;
        if (isIsolated && isBusy) break;
        const next = isIsolated ? this.#leases.isolated.pop('') : this.#scheduler.popTask(now);
        if (!next) break;
        const lease = this.#leases.createLease(prefix + leases.length, next, !isIsolated, now);
        if (lease) leases.push(lease);
        if (lease && isIsolated) break;
      }
      const dueTime = this.#scheduler.getNextDueTime();
      const waitMs = dueTime > now && dueTime < Infinity ? dueTime - now : undefined;
      return { leases, waitMs, totals: this.#getTotals(), replicatedVersion: this.#records.getVersion(REPLICATED) };
    });
  }

  commitTasks(commits: TaskCommit[]): Promise<(CommitResult | undefined)[]> {
    return this.#update((now) => commits.map((commit) => this.#commitTask(commit, now)));
  }

  renewLeases(tokens: string[]): Promise<number> {
    return this.#update((now) => {
      for (const token of tokens) {
        const lease = this.#leases.table.get(token);
        if (lease?.expiresAt) this.#leases.saveLease(token, lease.queue, lease.task, lease.hasPermit, now);
      }
      this.#leases.expireLeases((_token, lease) => lease.expiresAt <= now, now);
      return now;
    });
  }

  revokeLeases(workerId: string): Promise<void> {
    return this.#update((now) => this.#leases.expireLeases((token) => token.startsWith(workerId), now));
  }

  setSeeding(token: string, isSeeding: boolean): Promise<void> {
    return this.#update((now) => {
      const lease = this.#leases.table.get(token);
      if (lease && !isSeeding) this.#leases.releaseLease(token, lease, now);
      if (lease || !isSeeding) return;
      this.#leases.saveLease(token, '', undefined, false, now);
      this.#counters.seedingWorkers++;
    });
  }

  acquirePermits(requests: PermitRequest[]): Promise<number[]> {
    return this.#update((now) =>
      requests.map(({ token, queue }) => {
        const waitMs = this.#scheduler.acquirePermit(queue, now);
        if (waitMs === 0) this.#leases.saveLease(token, queue, undefined, true, now);
        return waitMs;
      }),
    );
  }

  releasePermits(releases: PermitRelease[]): Promise<void> {
    return this.#update((now) => {
      for (const { token, sentMsAgo } of releases) {
        const lease = this.#leases.table.get(token);
        if (lease) this.#leases.releaseLease(token, lease, now, sentMsAgo === undefined ? undefined : now - sentMsAgo);
      }
    });
  }

  setHostPace(host: string, pace: HostPace): Promise<void> {
    return this.#update((now) => this.#scheduler.setHostPace(host, pace, now));
  }

  claimKey(key: string, taskId: number, revisit: boolean): Promise<boolean> {
    return this.#update(() => this.#seen.claimKey(key, taskId, revisit, this.#counters.pass));
  }

  readItems(after: number, limit: number): Promise<string[]> {
    return this.#backend.transact(() => this.#items.readAfter(after, limit));
  }

  trimItems(count: number): void {
    if (this.#backend.isDurable) return;
    while (this.#trimmedCount < count) this.#items.delete(++this.#trimmedCount);
  }

  deleteItems(count: number): Promise<void> {
    return this.#backend.transact(() => {
      for (let position = count; this.#items.get(position) !== undefined; position--) this.#items.delete(position);
    });
  }

  readRecords(namespace: string, after: number, limit: number) {
    return this.#backend.transact(() => this.#records.readRecords(namespace, after, limit));
  }

  readRecord(namespace: string, name: string) {
    return this.#backend.transact(() => this.#records.readRecord(namespace, name));
  }

  compareAndSetRecord(write: RecordWrite, expected: string | null): Promise<boolean> {
    return this.#backend.transact(() => {
      const isUnchanged = (this.#records.readRecord(write.namespace, write.name)?.value ?? null) === expected;
      if (isUnchanged) this.#records.writeRecord(write);
      return isUnchanged;
    });
  }

  readTotals(): Promise<Totals> {
    return this.#backend.transact(() => {
      this.#loadCounters();
      return this.#getTotals();
    });
  }

  async readTime(): Promise<number> {
    return this.#clock.now();
  }

  startPass(): Promise<void> {
    return this.#update(() => {
      const { pass, items } = this.#counters;
      Object.assign(this.#counters, { pass: pass + 1, earlierItems: items, pages: 0, skipped: 0 });
      this.#scheduler.setRequestCount(0);
    });
  }

  clearTasks(): Promise<void> {
    return this.#update(() => {
      this.#backend.clear(['queues', 'waiting', 'due', 'delayed', 'isolated', 'limiters', 'leases', 'seen', 'claims']);
      Object.assign(this.#counters, { pending: 0, started: 0, seedingWorkers: 0 });
    });
  }

  clear(): Promise<void> {
    return this.#update(() => {
      const workers = this.#records.readRecords(WORKERS, 0, Infinity);
      this.#backend.clear();
      this.#counters = createCounters();
      this.#trimmedCount = 0;
      for (const { name, value } of workers) this.#records.writeRecord({ namespace: WORKERS, name, value });
    });
  }

  close(): Promise<void> {
    return this.#backend.close();
  }

  /** Runs `work` in a transaction that may change the counters. */
  #update<Result>(work: (now: number) => Result): Promise<Result> {
    return this.#backend.transact(() => {
      this.#loadCounters();
      const result = work(this.#clock.now());
      this.#state.set('counters', this.#counters);
      return result;
    });
  }

  #loadCounters(): void {
    this.#counters = this.#state.get('counters') ?? createCounters();
  }

  #getTotals(): Totals {
    const { sequence: _sequence, configKey: _configKey, ...counters } = this.#counters;
    return { ...counters, requests: this.#scheduler.getRequestCount() };
  }

  #applyChanges(changes: Changes, now: number): CommitResult {
    const { tasks = [], items = [], itemKeys, itemsSincePass = -1, seenKeys, records, counts } = changes;
    const counters = this.#counters;
    const previousLength = counters.items;
    items.forEach((item, index) => {
      const key = itemKeys?.[index];
      if (key === undefined || !this.#seen.refreshItemKey(key, itemsSincePass, counters.pass))
        this.#items.set(++counters.items, item);
    });
    for (const key of seenKeys ?? []) this.#seen.addKey({ key, revisit: true }, counters.pass);
    for (const record of records ?? []) this.#records.writeRecord(record);
    counters.pages += counts?.pages ?? 0;
    counters.failed += counts?.failed ?? 0;
    counters.skipped += counts?.skipped ?? 0;
    const results = tasks.map((added) => {
      const result = this.#seen.addKey(added, counters.pass);
      if (result === 'duplicate') return result;
      if (result === 'shadowed') added.task.isRepeat = true;
      added.task.id ||= ++counters.lastId;
      counters.pending++;
      if (added.isUncounted) counters.started++;
      this.#scheduler.pushTask(added.isUncounted ? STARTED_PREFIX + added.queue : added.queue, added.task, now);
      return result;
    });
    return { tasks: results, itemCount: counters.items - previousLength, logLength: counters.items };
  }

  #commitTask(commit: TaskCommit, now: number): CommitResult | undefined {
    const { token, requeue } = commit;
    const lease = this.#leases.table.get(token);
    if (!lease?.task) return undefined;
    this.#leases.table.delete(token);
    if (lease.hasPermit) this.#scheduler.releasePermit(lease.queue, now);
    const isRefunded = commit.refund && !isStartedQueue(lease.queue);
    if (isRefunded) this.#scheduler.setRequestCount(this.#scheduler.getRequestCount() - 1);
    if (isRefunded || !requeue) this.#counters.started--;
    if (requeue) {
      const { lostLeaseCount } = lease.task;
      const task: QueueEntry = lostLeaseCount ? { ...requeue.task, lostLeaseCount } : requeue.task;
      this.#scheduler.pushTask(isRefunded ? requeue.queue : STARTED_PREFIX + requeue.queue, task, now, requeue.delayMs);
    } else {
      this.#counters.pending--;
    }
    return this.#applyChanges(commit, now);
  }
}
