/** A queued task. A store orders it by these fields, and treats `details` as opaque. */
export interface StoredTask<Details = unknown> {
  /** 0 until a store assigns it; it never changes afterwards. */
  id: number;
  priority: number;
  depth: number;
  url: string;
  referrer: string | undefined;
  details: Details | undefined;
  /** Set by the store on a task whose result was `shadowed`. */
  isRepeat?: true;
}

/**
 * Names a host queue: the tasks of one host that match the same limiter rules. It is the host, then the id of each
 * rule, separated by spaces. The name alone determines the limiter states that a permit is counted in, so any
 * process releases a permit correctly, whatever its configuration.
 */
export type QueueName = string;

export const getQueueHost = (queue: QueueName): string => queue.split(' ', 1)[0] ?? queue;

/** Starts the id of a rule that has a separate limiter state for each host. */
export const PER_HOST_PREFIX = 'h';

/** Tasks start at least `intervalMs` plus up to `jitterMs` apart, and at most `max` hold a permit at once. */
export interface LimiterRule {
  intervalMs: number;
  jitterMs: number;
  max?: number;
}

/** The scheduling options of one run. A rule id that is not in `rules` imposes no limit. */
export interface SchedulerConfig {
  order: 'breadth' | 'depth';
  hostConcurrency: number;
  rules: Readonly<Record<string, LimiterRule>>;
  maxRequests?: number;
  leaseMs: number;
}

export interface NewTask {
  task: StoredTask;
  queue: QueueName;
  /** The dedupe key; without one the task is always queued. */
  key?: string;
  /** The key that Spinneret 0.1 gave this task, if it differs. `key` inherits its seen mark. */
  legacyKey?: string;
  /** Queue it even if its key was seen in an earlier pass. */
  revisit?: boolean;
  hasHandler?: boolean;
  /** Tasks with one `key` and different handler ids are all queued. A handler without an id equals every other. */
  handlerId?: number;
  /** It does not count towards `maxRequests`. */
  isUncounted?: boolean;
}

/** `shadowed`: no earlier task with its key had its handler, so it is queued with `isRepeat`. */
export type AddResult = 'added' | 'duplicate' | 'shadowed';

/** Sets a record, or with a null `value` deletes it. */
export interface RecordWrite {
  namespace: string;
  name: string;
  value: string | null;
}

/** `version` increases with every write to the namespace. */
export interface StoredRecord {
  name: string;
  value: string;
  version: number;
}

/** The writes of one atomic commit. */
export interface Changes {
  tasks?: NewTask[];
  /** JSON texts, appended to the item log. */
  items?: string[];
  /** One key for each item. An item whose key is in the seen set is omitted, and marked as present in this pass. */
  itemKeys?: string[];
  /** Omit only the items that were present in this pass or a later one. Default: in any pass. */
  itemsSincePass?: number;
  /** Keys of items to add to the seen set, as present in the previous pass. */
  seenKeys?: string[];
  records?: RecordWrite[];
  /** Added to the totals. */
  counts?: { pages?: number; failed?: number; skipped?: number };
}

/** Ends a lease, and releases its permit if it still has one. The task is finished unless `requeue` is set. */
export interface TaskCommit extends Changes {
  token: string;
  requeue?: { task: StoredTask; queue: QueueName; delayMs: number };
  /** Nothing was fetched, so the lease no longer counts towards `maxRequests`. */
  refund?: boolean;
}

export interface CommitResult {
  /** One for each task of the commit. */
  tasks: AddResult[];
  /** How many items were appended, and the length of the item log afterwards. */
  itemCount: number;
  logLength: number;
}

export interface LeaseRequest {
  /** Each lease's token is `prefix` and its index. */
  prefix: string;
  limit: number;
  /** Whether the worker has tasks in progress. While an isolated task waits, only an idle worker gets a lease. */
  isBusy: boolean;
}

export interface Lease {
  token: string;
  task: StoredTask;
  queue: QueueName;
  /** The interval that `setHostPace` last set for the host. */
  hostIntervalMs: number;
  /** How many leases on this task have expired. */
  lostLeaseCount: number;
  /** `lostLeaseCount` has reached `ISOLATION_THRESHOLD`, so the task runs alone and without a permit. */
  isIsolated: boolean;
}

export interface Totals {
  /** Tasks that are queued, delayed or leased. */
  pending: number;
  /** The pending tasks that `maxRequests` no longer applies to. */
  started: number;
  /** Workers that have seeds left to add. */
  seedingWorkers: number;
  /** Tasks counted towards `maxRequests` in this pass. */
  requests: number;
  pages: number;
  failed: number;
  skipped: number;
  /** The length of the item log, now and when this pass began. */
  items: number;
  earlierItems: number;
  pass: number;
  /** The highest task id. */
  lastId: number;
}

export interface LeaseBatch {
  leases: Lease[];
  /** The time until a limiter or a delay makes another task ready. */
  waitMs?: number;
  totals: Totals;
  /** The version of the `REPLICATED` namespace. */
  replicatedVersion: number;
}

export type PermitRequest = { token: string; queue: QueueName };
/** `sentMsAgo` makes intervals count from when the request was written to its socket. */
export type PermitRelease = { token: string; sentMsAgo?: number };
export type HostPace = { intervalMs?: number; pauseMs?: number };

/** The record namespace that every worker mirrors. */
export const REPLICATED = 'shared';
/** The record namespace that `clear` preserves. */
export const WORKERS = 'workers';
/** The record namespace of the crawl's id and other metadata. */
export const CRAWL = 'crawl';
/** The record namespace of the tasks marked `revisit`, by dedupe key. */
export const REVISITS = 'revisits';
/** A task that has lost this many leases may be crashing its workers. */
export const ISOLATION_THRESHOLD = 2;

/** Tokens start with their worker's id, and are never reused. */
export interface TaskQueue {
  /** Leases tasks, each with a permit, round-robin from the host queues that are ready. */
  leaseTasks(request: LeaseRequest): Promise<LeaseBatch>;
  /** A result is undefined, and nothing changes, if its token was already committed or its task was leased again. */
  commitTasks(commits: TaskCommit[]): Promise<(CommitResult | undefined)[]>;
}

export interface RateLimiter {
  /** Takes permits ahead of the queued tasks. Each result is 0 if granted, else the delay before the next request. */
  acquirePermits(requests: PermitRequest[]): Promise<number[]>;
  /** Releases permits from `acquirePermits` or from leases. */
  releasePermits(releases: PermitRelease[]): Promise<void>;
  /** Sets the interval between task starts on `host`, or pauses it. */
  setHostPace(host: string, pace: HostPace): Promise<void>;
}

export interface ItemLog {
  /** Reads up to `limit` items after the first `after`. */
  readItems(after: number, limit: number): Promise<string[]>;
  /** Declares that every sink has the first `count` items. A store that is not durable deletes them. */
  trimItems(count: number): void;
  /** Deletes the first `count` items, from any store. The positions of the others do not change. */
  deleteItems(count: number): Promise<void>;
}

export interface RecordStore {
  applyChanges(changes: Changes): Promise<CommitResult>;
  /** Reads up to `limit` records with a version above `after`, oldest first. */
  readRecords(namespace: string, after: number, limit: number): Promise<StoredRecord[]>;
  readRecord(namespace: string, name: string): Promise<StoredRecord | undefined>;
  /** Writes a record if its current value is `expected` (null: absent). Returns whether it did. */
  compareAndSetRecord(write: RecordWrite, expected: string | null): Promise<boolean>;
}

/** All the state of a crawl. Each call is atomic, and calls take effect in the order in which they are made. */
export interface Store extends TaskQueue, RateLimiter, ItemLog, RecordStore {
  /** Who can share it. All but `'process'` are durable. */
  readonly sharing: 'process' | 'machine' | 'network';
  /** Sets this process's configuration. If it differs from the previous run's, recomputes the limiter states. */
  configure(config: SchedulerConfig): Promise<void>;
  /** Extends the leases and permits of `tokens`, then expires all that are overdue. Returns the store's time. */
  renewLeases(tokens: string[]): Promise<number>;
  /** Expires the leases and permits of `workerId` now. */
  revokeLeases(workerId: string): Promise<void>;
  /** Adds a worker to `Totals.seedingWorkers`, or removes it. The entry expires like a lease. */
  setSeeding(token: string, isSeeding: boolean): Promise<void>;
  /** Adds `key` to the seen set. True if it was new (to this pass, with `revisit`) or `taskId` had claimed it. */
  claimKey(key: string, taskId: number, revisit: boolean): Promise<boolean>;
  readTotals(): Promise<Totals>;
  readTime(): Promise<number>;
  /** Begins the next pass: `requests`, `pages` and `skipped` restart from 0. */
  startPass(): Promise<void>;
  /** Deletes the tasks, leases, limiter states and seen set. The records and items remain. */
  clearTasks(): Promise<void>;
  /** Deletes the crawl. */
  clear(): Promise<void>;
  close(): Promise<void>;
}
