import type { CrawlEventMap } from '../../model/events.js';
import type { Stats } from '../../model/stats.js';

/** Tracks the long waits that hosts have asked for. Times are the run's `durationMs`. */
export class WaitTracker {
  #latestEndMs = 0;
  /** The host with the longest Crawl-delay. */
  #slowest: { host: string; intervalMs: number } | undefined;

  recordWait({ host, waitMs, kind }: CrawlEventMap['longWait'], nowMs: number): void {
    if (kind !== 'interval') this.#latestEndMs = Math.max(this.#latestEndMs, nowMs + waitMs);
    else if (waitMs > (this.#slowest?.intervalMs ?? 0)) this.#slowest = { host, intervalMs: waitMs };
  }

  /** Returns the time that waits will take at least, with `taskCount` tasks left. */
  getRemainingMs({ durationMs, byHost }: Stats, taskCount: number): number {
    const { host: slowestHost, intervalMs = 0 } = this.#slowest ?? {};
    // Pending tasks are not counted by host, so they can be attributed only in a crawl of one host.
    const isOnlyHost = Object.keys(byHost).every((host) => host === slowestHost);
    return Math.max(0, this.#latestEndMs - durationMs) + (isOnlyHost ? taskCount * intervalMs : 0);
  }
}
