import type { QueueName, SchedulerConfig } from './store.js';

// Shared by local/scheduler.ts and redis/lua/scheduler.lua.

/** The name of the limiter state that counts tasks towards `maxRequests`. */
export const REQUEST_LIMIT = '#budget';
/** Prefixes a queue name, for the parallel queue of tasks that `maxRequests` does not apply to. */
export const STARTED_PREFIX = '/';
/** The retry interval of a permit request at a full limiter, and how much longer the next permit is reserved for it. */
export const PERMIT_POLL_MS = 20;
export const RESERVATION_MS = 30;
/** Timers are too coarse for intervals under 10 ms, so those may catch up by this much. */
export const TIMER_SLACK_MS = 2;

/** Applies until `Store.configure` is called. Inspection never schedules, so it needs no other. */
export const INITIAL_CONFIG: SchedulerConfig = { order: 'breadth', hostConcurrency: 1, rules: {}, leaseMs: 30_000 };

export const isStartedQueue = (queue: QueueName) => queue.startsWith(STARTED_PREFIX);
export const getBaseQueue = (queue: QueueName) => (isStartedQueue(queue) ? queue.slice(STARTED_PREFIX.length) : queue);

/** Equal for configurations under which the stored limiter states stay valid. */
export const createConfigKey = ({ hostConcurrency, rules }: SchedulerConfig): string =>
  [hostConcurrency, ...Object.keys(rules).sort()].join(' ');
