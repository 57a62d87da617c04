import {
  getBaseQueue,
  INITIAL_CONFIG,
  isStartedQueue,
  PERMIT_POLL_MS,
  REQUEST_LIMIT,
  RESERVATION_MS,
  TIMER_SLACK_MS,
} from '../scheduler-constants.js';
import type { HostPace, LimiterRule, QueueName, StoredTask } from '../store.js';
import { PER_HOST_PREFIX } from '../store.js';
import type { Backend, Queues, Table } from './backend.js';
import { packTasks } from './pack-tasks.js';

/** The state of one limiter: a host's, a rule's, or `REQUEST_LIMIT`. */
interface LimiterState {
  /** The permits in use. */
  active: number;
  /** The earliest time of the next start. */
  nextAt: number;
  /** A host's interval from `setHostPace`. */
  intervalMs: number;
  /** Until then only `acquirePermit` succeeds, so that hops and sub-requests precede every worker's queued tasks. */
  heldUntil: number;
  /** When the limiter is next examined, or 0. An entry in `due` with another time is stale. */
  dueAt: number;
}

interface Limiter {
  name: string;
  rule: LimiterRule;
}

const NO_LIMIT: LimiterRule = { intervalMs: 0, jitterMs: 0 };

const getIntervalStart = (time: number, intervalMs: number) => (intervalMs < 10 ? time - TIMER_SLACK_MS : time);

/**
 * Decides which task starts next. Each non-empty host queue waits at one limiter, and each limiter that has a waiting
 * queue and a free permit is due at some time. So `popTask` costs the same for one host as for 10,000.
 * redis/lua/scheduler.lua has the same functions; a differential test compares the two.
 */
export class Scheduler {
  config = INITIAL_CONFIG;
  readonly #nextSequence: () => number;
  readonly #states: Table<LimiterState>;
  readonly #queues: Queues<StoredTask>;
  readonly #waiting: Queues<{ sequence: number; queue: QueueName }>;
  readonly #due: Queues<{ time: number; sequence: number; name: string }>;
  readonly #delayed: Queues<{ time: number; sequence: number; queue: QueueName; task: StoredTask }>;

  constructor(backend: Backend, nextSequence: () => number) {
    this.#nextSequence = nextSequence;
    this.#states = backend.table('limiters');
    const rankByDepth = ({ depth }: StoredTask) => (this.config.order === 'depth' ? 0 - depth : depth);
    this.#queues = backend.queues('queues', [(task) => 0 - task.priority, rankByDepth, (task) => task.id], packTasks);
    this.#waiting = backend.queues('waiting', [(entry) => entry.sequence]);
    this.#due = backend.queues('due', [(entry) => entry.time, (entry) => entry.sequence]);
    this.#delayed = backend.queues('delayed', [(entry) => entry.time, (entry) => entry.sequence]);
  }

  pushTask(queue: QueueName, task: StoredTask, now: number, delayMs = 0): void {
    if (delayMs > 0) {
      this.#delayed.push('', { time: now + delayMs, sequence: this.#nextSequence(), queue, task });
      return;
    }
    const wasEmpty = !this.#queues.peek(queue);
    this.#queues.push(queue, task);
    if (wasEmpty) this.#waitAtLimiter(queue, this.#getLimiters(queue)[0], now);
  }

  /** Queues the delayed tasks that are due, and resumes the queues that a higher `maxRequests` allows. */
  advanceTime(now: number): void {
    for (let next = this.#delayed.peek(''); next && next.time <= now; next = this.#delayed.peek('')) {
      this.#delayed.pop('');
      this.pushTask(next.queue, next.task, now);
    }
    if (!this.#waiting.peek(REQUEST_LIMIT)) return;
    this.#updateLimiter(this.#getLimiter(REQUEST_LIMIT), this.#getState(REQUEST_LIMIT), now);
  }

  /** Returns the next task that may start, with its permit taken. */
  popTask(now: number): { queue: QueueName; task: StoredTask; hostIntervalMs: number } | undefined {
    for (let due = this.#due.peek(''); due && due.time <= now; due = this.#due.peek('')) {
      this.#due.pop('');
      const state = this.#getState(due.name);
      if (state.dueAt !== due.time) continue;
      state.dueAt = 0;
      this.#states.set(due.name, state);
      const limiter = this.#getLimiter(due.name);
      const queue = this.#hasFreePermit(limiter, now) ? this.#waiting.pop(due.name)?.queue : undefined;
      const started = queue === undefined ? undefined : this.#startTask(queue, now);
      this.#updateLimiter(limiter, this.#getState(due.name), now);
      if (started) return started;
    }
    return undefined;
  }

  /** Returns when a limiter or a delayed task is next due; Infinity if none is. */
  getNextDueTime(): number {
    return Math.min(this.#due.peek('')?.time ?? Infinity, this.#delayed.peek('')?.time ?? Infinity);
  }

  /** Takes a permit ahead of the queued tasks and returns 0, or returns the delay before the next request. */
  acquirePermit(queue: QueueName, now: number): number {
    const limiters = this.#getLimiters(queue);
    let waitMs = 0;
    for (const { name, rule } of limiters) {
      const state = this.#getState(name);
      waitMs = Math.max(waitMs, state.nextAt - now, state.active >= (rule.max ?? Infinity) ? PERMIT_POLL_MS : 0);
    }
    for (const limiter of limiters) {
      const state = this.#getState(limiter.name);
      // A limiter that other hosts share is not reserved for longer than its own delay.
      const heldMs = Math.min(waitMs, Math.max(state.nextAt - now, PERMIT_POLL_MS));
      state.heldUntil = waitMs > 0 ? now + heldMs + RESERVATION_MS : 0;
      if (waitMs > 0) this.#updateLimiter(limiter, state, now);
      else this.#takePermit(limiter, state, now);
    }
    return waitMs;
  }

  releasePermit(queue: QueueName, now: number, sentAt?: number): void {
    for (const limiter of this.#getLimiters(queue)) {
      const state = this.#getState(limiter.name);
      const intervalMs = limiter.rule.intervalMs || state.intervalMs;
      state.active = Math.max(0, state.active - 1);
      if (sentAt && intervalMs)
        state.nextAt = Math.max(state.nextAt, getIntervalStart(sentAt, intervalMs) + intervalMs);
      this.#updateLimiter(limiter, state, now);
    }
  }

  setHostPace(host: string, pace: HostPace, now: number): void {
    const state = this.#getState(host);
    state.intervalMs = pace.intervalMs ?? state.intervalMs;
    state.nextAt = Math.max(state.nextAt, now + (pace.pauseMs ?? 0));
    this.#updateLimiter(this.#getLimiter(host), state, now);
  }

  /** Recounts every limiter's permits from `permitQueues`, lifts the delays of removed rules, and reschedules. */
  resetLimiters(permitQueues: QueueName[], now: number): void {
    const permits = Map.groupBy(
      permitQueues.flatMap((queue) => this.#getLimiters(queue)),
      ({ name }) => name,
    );
    for (const name of Array.from(this.#states.entries(), ([key]) => key).sort()) {
      if (name === REQUEST_LIMIT) continue;
      const limiter = this.#getLimiter(name);
      const state = { ...this.#getState(name), active: permits.get(name)?.length ?? 0 };
      if (limiter.rule === NO_LIMIT) state.nextAt = state.heldUntil = 0;
      this.#updateLimiter(limiter, state, now);
    }
  }

  /** Returns how many tasks count towards `maxRequests`. */
  getRequestCount(): number {
    return this.#getState(REQUEST_LIMIT).active;
  }

  setRequestCount(count: number): void {
    this.#states.set(REQUEST_LIMIT, { ...this.#getState(REQUEST_LIMIT), active: count });
  }

  /** Starts the first task of `queue`, or moves the queue to the limiter that blocks it. */
  #startTask(queue: QueueName, now: number) {
    const limiters = this.#getLimiters(queue);
    if (!isStartedQueue(queue)) limiters.push(this.#getLimiter(REQUEST_LIMIT));
    const blocking = limiters.find((limiter) => !this.#hasFreePermit(limiter, now));
    if (blocking) return void this.#waitAtLimiter(queue, blocking, now);
    const [host] = limiters;
    const task = this.#queues.pop(queue);
    if (!task) return undefined;
    if (this.#queues.peek(queue)) this.#waiting.push(host.name, { sequence: this.#nextSequence(), queue });
    for (const limiter of limiters) this.#takePermit(limiter, this.#getState(limiter.name), now);
    return { queue, task, hostIntervalMs: this.#getState(host.name).intervalMs };
  }

  #takePermit(limiter: Limiter, state: LimiterState, now: number): void {
    const intervalMs = limiter.rule.intervalMs || state.intervalMs;
    const delayMs = intervalMs + Math.random() * limiter.rule.jitterMs;
    state.active++;
    if (delayMs > 0) state.nextAt = Math.max(state.nextAt, getIntervalStart(now, intervalMs)) + delayMs;
    this.#updateLimiter(limiter, state, now);
  }

  #waitAtLimiter(queue: QueueName, limiter: Limiter, now: number): void {
    this.#waiting.push(limiter.name, { sequence: this.#nextSequence(), queue });
    this.#updateLimiter(limiter, this.#getState(limiter.name), now);
  }

  /** Persists `state`, schedules it if a queue is waiting and a permit is free, and deletes it if it is the default. */
  #updateLimiter({ name, rule }: Limiter, state: LimiterState, now: number): void {
    const time = Math.max(now, state.nextAt, state.heldUntil);
    const hasWaiter = this.#waiting.peek(name) !== undefined;
    if (hasWaiter && state.active < (rule.max ?? Infinity) && (state.dueAt === 0 || time < state.dueAt)) {
      state.dueAt = time;
      this.#due.push('', { time, sequence: this.#nextSequence(), name });
    }
    if (hasWaiter || state.active > 0 || state.intervalMs > 0 || time > now) this.#states.set(name, state);
    else this.#states.delete(name);
  }

  #hasFreePermit({ name, rule }: Limiter, now: number): boolean {
    const state = this.#getState(name);
    return state.active < (rule.max ?? Infinity) && state.nextAt <= now && state.heldUntil <= now;
  }

  #getState(name: string): LimiterState {
    return this.#states.get(name) ?? { active: 0, nextAt: 0, intervalMs: 0, heldUntil: 0, dueAt: 0 };
  }

  /** Returns the limiters of `queue`, its host's first. A rule's is named `#id`, or `#id host` if it is per host. */
  #getLimiters(queue: QueueName): [Limiter, ...Limiter[]] {
    const baseQueue = getBaseQueue(queue);
    if (!baseQueue.includes(' ')) return [this.#getLimiter(baseQueue)];
    const [host = '', ...ruleIds] = baseQueue.split(' ');
    const names = ruleIds.map((id) => (id.startsWith(PER_HOST_PREFIX) ? `#${id} ${host}` : `#${id}`));
    return [this.#getLimiter(host), ...names.map((name) => this.#getLimiter(name))];
  }

  #getLimiter(name: string): Limiter {
    const { rules, hostConcurrency, maxRequests } = this.config;
    if (name[0] !== '#') return { name, rule: { intervalMs: 0, jitterMs: 0, max: hostConcurrency } };
    if (name === REQUEST_LIMIT) return { name, rule: { intervalMs: 0, jitterMs: 0, max: maxRequests } };
    return { name, rule: rules[name.slice(1).split(' ', 1)[0] ?? ''] ?? NO_LIMIT };
  }
}
