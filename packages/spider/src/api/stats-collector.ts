import type { ChangeCounts } from '../model/change.js';
import type { CrawlEvents } from '../model/events.js';
import type { Health, HealthIssue } from '../model/health/health.js';
import { describeFields } from '../model/health/health-policy.js';
import { type ItemProfile, ItemProfiler } from '../model/health/item-profile.js';
import type { FinishReason, Stats } from '../model/stats.js';
import type { SkipReason } from '../model/task.js';
import { Profiler } from '../platform/profiler.js';
import { getOriginAndHost } from '../platform/url-origin.js';

const MAX_HOSTS = 10_000;

class Counter<Key extends string | number> extends Map<Key, number> {
  add(key: Key, count = 1): void {
    this.set(key, (this.get(key) ?? 0) + count);
  }

  get sum(): number {
    return this.values().reduce((sum, count) => sum + count, 0);
  }
}

const createCounts = () => ({
  pages: 0,
  items: 0,
  droppedItems: 0,
  retried: 0,
  bytes: 0,
  notModified: 0,
  cacheHits: 0,
  itemProfiler: new ItemProfiler(),
  health: undefined as Health | undefined,
  changes: undefined as ChangeCounts | undefined,
  totals: { pages: 0, items: 0, failed: 0, pending: 0 },
  statuses: new Counter<number>(),
  hosts: new Counter<string>(),
  skips: new Counter<SkipReason>(),
  errors: new Counter<string>(),
  counters: new Counter<string>(),
});

/** Computes the `Stats` of a spider's current run from its events. */
export class StatsCollector {
  readonly profiler = new Profiler();
  #counts = createCounts();
  #startedAt: number | undefined;
  #end: { reason: FinishReason; time: number } | undefined;

  constructor(events: CrawlEvents) {
    events.on('responseReceived', ({ resp }) => {
      const { statuses, hosts } = this.#counts;
      const { host } = getOriginAndHost(resp.request.parsedUrl);
      const isNotModified = resp.fromCache && resp.timings.totalMs > 0;
      statuses.add(isNotModified ? 304 : resp.status);
      hosts.add(hosts.size < MAX_HOSTS || hosts.has(host) ? host : 'other');
      if (resp.fromCache) this.#counts[isNotModified ? 'notModified' : 'cacheHits']++;
      else this.#counts.bytes += resp.body.length;
    });
    events.on('itemsCommitted', ({ items, url }) => {
      for (const json of items) this.#counts.itemProfiler.addItem(JSON.parse(json), url);
    });
    events.on('passAssessed', ({ health }) => {
      this.#counts.health = health;
    });
    events.on('changesPublished', ({ counts: changes }) => {
      this.#counts.items += changes.added + changes.changed + changes.removed;
      this.#counts.changes = changes;
    });
    events.on('taskCommitted', ({ result, isPage }) => {
      if (isPage) this.#counts.pages++;
      if (result === 'retry') this.#counts.retried++;
    });
    events.on('outputCommitted', ({ itemCount, droppedItems, skipReasons }) => {
      this.#counts.items += itemCount;
      this.#counts.droppedItems += droppedItems.length;
      for (const reason of droppedItems) this.addToCounter(`items.${reason}`, 1);
      for (const reason of skipReasons) this.#counts.skips.add(reason);
    });
    events.on('taskFailed', ({ code }) => this.#counts.errors.add(code));
    events.on('totalsUpdated', (totals) => {
      this.#counts.totals = totals;
    });
  }

  startRun(isProfiling = false): void {
    if (this.#end) this.#counts = createCounts();
    this.#end = undefined;
    this.#startedAt = performance.now();
    this.profiler.timings = isProfiling ? new Map() : undefined;
  }

  endRun(reason: FinishReason): void {
    this.#end = { reason, time: performance.now() };
  }

  addToCounter(name: string, amount: number): void {
    this.#counts.counters.add(name, amount);
  }

  getItemProfile(): ItemProfile {
    return this.#counts.itemProfiler.getProfile();
  }

  /** Adds an issue that a sink has found after the pass was assessed. */
  addHealthIssue(issue: HealthIssue, isProblem: boolean): void {
    const { health } = this.readStats();
    const list = isProblem ? 'problems' : 'warnings';
    this.#counts.health = { ...health, [list]: [...health[list], issue] };
  }

  readStats(): Stats {
    const { totals, statuses, hosts, skips, errors, counters, itemProfiler, health, changes, ...sums } = this.#counts;
    const { pending, ...total } = totals;
    const now = this.#end?.time ?? performance.now();
    return {
      ok: errors.size === 0 && this.#end?.reason !== 'error' && !health?.problems.length,
      reason: this.#end?.reason,
      ...sums,
      failed: errors.sum,
      skipped: skips.sum,
      pending,
      durationMs: Math.round(now - (this.#startedAt ?? now)),
      health: health ?? { problems: [], warnings: [], fields: describeFields(itemProfiler.getProfile()) },
      ...(changes && { changes }),
      byStatus: Object.fromEntries(statuses),
      byHost: Object.fromEntries(hosts),
      bySkipReason: Object.fromEntries(skips),
      byErrorCode: Object.fromEntries(errors),
      counters: Object.fromEntries(counters),
      total,
      ...(this.profiler.timings && { profile: Object.fromEntries(this.profiler.timings) }),
    };
  }
}
