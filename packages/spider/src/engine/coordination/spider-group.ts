import type { LimiterPolicy } from '../../model/settings.js';
import type { Lease, LeaseBatch, LeaseRequest, RateLimiter, TaskQueue } from '../../store/store.js';
import { getQueueHost } from '../../store/store.js';

/** The polling interval of a spider that received fewer leases than it requested. */
const POLL_MS = 5;

type Scheduler = TaskQueue & RateLimiter;

/** The slots and host limits that the spiders of one `runSpiders` call share. */
export class SpiderGroup {
  /** The limiters of all the spiders. */
  readonly limiters: readonly LimiterPolicy[];
  /** A memory store without tasks, configured with `limiters`. Every request needs its permit too. */
  readonly #sharedLimiter: RateLimiter;
  readonly #slotCount: number;
  /** The lease tokens that each spider holds. */
  readonly #slots = new Map<Scheduler, Set<string>>();
  /** The spiders that would have used more slots than they got. */
  readonly #waiting = new Set<Scheduler>();
  #lastServed: Scheduler | undefined;

  constructor(limiters: readonly LimiterPolicy[], sharedLimiter: RateLimiter, slotCount: number) {
    this.limiters = limiters;
    this.#sharedLimiter = sharedLimiter;
    this.#slotCount = slotCount;
  }

  /** Wraps a spider's `store`, so that each lease takes a shared slot and each permit a shared permit. */
  join(store: Scheduler): Scheduler {
    const shared = this.#sharedLimiter;
    const slots = new Set<string>();
    this.#slots.set(store, slots);
    return {
      leaseTasks: (request) => this.#leaseTasks(store, slots, request),
      commitTasks(commits) {
        for (const { token } of commits) slots.delete(token);
        void shared.releasePermits(commits);
        return store.commitTasks(commits);
      },
      async acquirePermits(requests) {
        const ownDelays = await store.acquirePermits(requests);
        const granted = requests.filter((_, index) => ownDelays[index] === 0);
        const sharedDelays = await shared.acquirePermits(granted);
        await store.releasePermits(granted.filter((_, index) => sharedDelays[index] !== 0));
        return ownDelays.map((delayMs) => delayMs || (sharedDelays.shift() ?? 0));
      },
      releasePermits: async (releases) =>
        void (await Promise.all([shared, store].map((each) => each.releasePermits(releases)))),
      setHostPace: async (host, pace) =>
        void (await Promise.all([shared, store].map((each) => each.setHostPace(host, pace)))),
    };
  }

  leave(store: Scheduler): void {
    this.#slots.delete(store);
    this.#waiting.delete(store);
  }

  async #leaseTasks(store: Scheduler, slots: Set<string>, request: LeaseRequest): Promise<LeaseBatch> {
    const usedCount = this.#slots.values().reduce((sum, tokens) => sum + tokens.size, 0);
    this.#waiting.delete(store);
    // While other spiders wait for slots, this one gets no more than an equal share.
    const isOtherStarved = this.#waiting.values().some((other) => this.#slots.get(other)?.size === 0);
    const mustYield = isOtherStarved && slots.size === 0 && this.#lastServed === store;
    const share = mustYield ? 0 : Math.ceil(this.#slotCount / (this.#waiting.size + 1));
    const limit = Math.max(0, Math.min(request.limit, this.#slotCount - usedCount, share - slots.size));
    // The slots are reserved during the store call, under the tokens that it will assign.
    const reserved = Array.from({ length: limit }, (_, index) => request.prefix + index);
    for (const token of reserved) slots.add(token);
    const batch = await store.leaseTasks({ ...request, limit });
    const leases = await this.#applySharedLimits(store, batch.leases);
    for (const token of reserved) slots.delete(token);
    for (const { token } of leases) slots.add(token);
    if (leases.length > 0) this.#lastServed = store;
    const needsSlots = limit < request.limit && batch.leases.length === limit && batch.totals.pending > slots.size;
    if (needsSlots) this.#waiting.add(store);
    const shouldPoll = needsSlots || leases.length < batch.leases.length;
    return { ...batch, leases, waitMs: shouldPoll ? Math.min(batch.waitMs ?? POLL_MS, POLL_MS) : batch.waitMs };
  }

  /** Returns the leases that get a shared permit. The others are requeued, and their host is paused meanwhile. */
  async #applySharedLimits(store: Scheduler, leases: Lease[]): Promise<Lease[]> {
    const allowed: Lease[] = [];
    for (const lease of leases) {
      const { token, task, queue, isIsolated } = lease;
      const [pauseMs] = isIsolated ? [] : await this.#sharedLimiter.acquirePermits([{ token, queue }]);
      const commit = { token, requeue: { task, queue, delayMs: 0 }, refund: true };
      if (pauseMs)
        await Promise.all([store.setHostPace(getQueueHost(queue), { pauseMs }), store.commitTasks([commit])]);
      else allowed.push(lease);
    }
    return allowed;
  }
}
