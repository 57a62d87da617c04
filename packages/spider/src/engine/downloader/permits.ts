import type { Clock } from '../../platform/clock.js';
import type { PermitRelease, PermitRequest, QueueName } from '../../store/store.js';

interface Waiter {
  queue: QueueName;
  isSubRequest: boolean;
  resolve(token: string | undefined): void;
}

interface Dependencies {
  clock: Clock;
  haltSignal: AbortSignal;
  createToken(): string;
  onChange(): void;
}

const MAX_REQUESTS_PER_ITERATION = 256;

/** Collects the permit requests and releases of hops and sub-requests, which the crawl loop sends to the store. */
export class Permits {
  readonly heldTokens = new Set<string>();
  readonly #dependencies: Dependencies;
  readonly #waiters = new Map<string, Waiter>();
  /** Tokens to release, each with the time at which its request was sent, if an interval depends on that. */
  readonly #releases = new Map<string, number | undefined>();
  /** The leases that still hold their permit, and have not started their fetch. */
  readonly #unusedLeases = new Set<string>();

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
  }

  /** Resolves with a token for `release`, or with undefined if the run halts first. */
  async acquire(queue: QueueName, isSubRequest: boolean): Promise<string | undefined> {
    const { haltSignal, createToken, onChange } = this.#dependencies;
    if (haltSignal.aborted) return undefined;
    onChange();
    return new Promise((resolve) => this.#waiters.set(createToken(), { queue, isSubRequest, resolve }));
  }

  addLease(token: string): void {
    this.#unusedLeases.add(token);
  }

  /** Takes a lease's permit for its fetch. Returns false if it has been released for a sub-request. */
  useLease(token: string): boolean {
    return this.#unusedLeases.delete(token);
  }

  release(token: string, sentAt?: number): void {
    this.heldTokens.delete(token);
    this.#releases.set(token, sentAt);
    this.#dependencies.onChange();
  }

  /** Returns the releases to send. Committing a lease releases its permit, so those in `commits` are omitted. */
  takeReleases(commits: readonly { token: string }[]): PermitRelease[] {
    for (const { token } of commits) if (this.#releases.get(token) === undefined) this.#releases.delete(token);
    if (this.#releases.size === 0) return [];
    const now = this.#dependencies.clock.now();
    const releases = Array.from(this.#releases, ([token, sentAt]) => ({ token, sentMsAgo: sentAt && now - sentAt }));
    this.#releases.clear();
    return releases;
  }

  listRequests(): PermitRequest[] {
    if (this.#dependencies.haltSignal.aborted) this.cancelRequests();
    if (this.#waiters.size === 0) return [];
    return Array.from(this.#waiters.entries().take(MAX_REQUESTS_PER_ITERATION), ([token, { queue }]) => ({
      token,
      queue,
    }));
  }

  /** Resumes the `requests` whose delay is 0. Returns the shortest delay among the others. */
  applyDelays(requests: PermitRequest[], delays: number[]): number {
    if (requests.length === 0) return Infinity;
    for (const { token } of requests.filter((_, index) => delays[index] === 0)) {
      this.heldTokens.add(token);
      this.#waiters.get(token)?.resolve(token);
      this.#waiters.delete(token);
    }
    // An `onRequest` hook may be awaiting this sub-request while its lease holds the permit that the sub-request needs.
    if (this.#waiters.values().some(({ isSubRequest }) => isSubRequest)) {
      for (const token of this.#unusedLeases) this.release(token);
      this.#unusedLeases.clear();
    }
    return Math.min(...delays.filter((delayMs) => delayMs > 0));
  }

  cancelRequests(): void {
    for (const { resolve } of this.#waiters.values()) resolve(undefined);
    this.#waiters.clear();
  }
}
