import { getErrorMessage } from '@spinneret/req';
import type { Spider } from '../../api/spider.js';
import type { CrawlEventMap } from '../../model/events.js';
import type { HealthIssue } from '../../model/health/health.js';
import type { ChangeRow, HostRow, ItemRow, ReportData, UrlRow } from './report-data.js';
import { createChangeRow, createFailureRow, createItemRow, redactText, redactUrls } from './rows.js';
import { Timeline } from './timeline.js';

export const MAX_FAILURES = 100_000;
export const MAX_SKIPS_PER_REASON = 1000;
export const MAX_ITEMS = 10;
const MAX_HOSTS = 10_000;

/** The listeners of a `RunRecorder`, by event. */
export type EventListeners = { [Name in keyof CrawlEventMap]?: (event: CrawlEventMap[Name]) => void };

const redactIssue = ({ field, message }: HealthIssue) => ({
  field: field && redactUrls(field),
  message: redactUrls(message),
});

/** Records one run in this process from its events, in bounded memory. */
export class RunRecorder {
  readonly failures: UrlRow[] = [];
  readonly #spider: Spider;
  readonly #startedAt: number;
  readonly #timeline = new Timeline();
  readonly #hosts = new Map<string, HostRow>();
  /** By reason and URL. */
  readonly #skips = new Map<string, Map<string, UrlRow>>();
  readonly #items: ItemRow[] = [];
  #changeSamples: ChangeRow[] = [];
  #isAssessed = false;
  #error: string | undefined;

  readonly listeners: EventListeners = {
    totalsUpdated: ({ pages, failed, pending }) => {
      this.#timeline.addPoint({ atMs: Math.round(performance.now() - this.#startedAt), pages, failed, pending });
    },
    responseReceived: ({ resp }) => {
      const row = this.#getHostRow(resp.request.parsedUrl.host);
      row.responseCount++;
      row.responseMs += resp.timings.totalMs;
    },
    hostPaused: ({ host, pauseMs, reason }) => this.#recordPause(host, pauseMs, reason),
    longWait: ({ host, waitMs, kind }) => kind === 'task' && this.#recordPause(host, waitMs, 'retry'),
    requestPaced: ({ host, delayMs, source }) => {
      this.#getHostRow(host).pace = { source, delayMs };
    },
    taskFailed: (failure) => {
      this.#getHostRow(URL.parse(failure.url)?.host ?? 'other').failedCount++;
      if (this.failures.length < MAX_FAILURES) this.failures.push(createFailureRow(failure));
    },
    taskSkipped: ({ task, reason }) => {
      const rows = this.#skips.getOrInsertComputed(reason, () => new Map());
      if (rows.size >= MAX_SKIPS_PER_REASON || rows.has(task.url)) return;
      rows.set(task.url, [reason, redactUrls(task.url), redactUrls(task.referrer ?? '')]);
    },
    itemsCommitted: ({ items }) => {
      for (const json of items.slice(0, MAX_ITEMS - this.#items.length)) {
        this.#items.push(createItemRow(JSON.parse(json)));
      }
    },
    passAssessed: () => {
      this.#isAssessed = true;
    },
    changesPublished: ({ samples }) => {
      const { itemKey } = this.#spider.options;
      const keyName = typeof itemKey === 'function' ? '' : String(itemKey ?? '');
      this.#changeSamples = samples.map((change) => createChangeRow(change, keyName));
    },
    runFailed: ({ error }) => {
      this.#error = redactText(getErrorMessage(error));
    },
  };

  constructor(spider: Spider) {
    this.#spider = spider;
    this.#startedAt = performance.now() - spider.stats.durationMs;
  }

  readData(): ReportData {
    const { stats, options } = this.#spider;
    const { pages, retried, droppedItems, bytes, notModified, cacheHits, durationMs, health, changes } = stats;
    return {
      name: options.name ?? this.#hosts.keys().next().value ?? this.#spider.name,
      state: stats.reason ?? 'running',
      error: this.#error,
      createdAt: Date.now(),
      durationMs,
      workerCount: 1,
      total: { ...stats.total, pending: stats.pending },
      run: { pages, retried, droppedItems, bytes, notModified, cacheHits },
      health: {
        isAssessed: this.#isAssessed,
        problems: health.problems.map(redactIssue),
        warnings: health.warnings.map(redactIssue),
        fields: Object.entries(health.fields).map(([name, field]) => ({ name: redactUrls(name), ...field })),
      },
      isTrackingChanges: options.mode === 'changes',
      changes: changes && { counts: changes, samples: this.#changeSamples },
      timeline: this.#timeline.getPoints(durationMs),
      hosts: [...this.#hosts.values()],
      hostCount: this.#hosts.size,
      byStatus: stats.byStatus,
      bySkipReason: stats.bySkipReason,
      counters: Object.fromEntries(Object.entries(stats.counters).map(([name, count]) => [redactUrls(name), count])),
      items: this.#items,
      skips: [...this.#skips.values().flatMap((rows) => rows.values())],
    };
  }

  #recordPause(host: string, pauseMs: number, reason: NonNullable<HostRow['pause']>['reason']): void {
    const row = this.#getHostRow(host);
    // Concurrent requests report the same pause.
    if ((row.pause?.endsAt ?? 0) <= Date.now()) row.pauseCount++;
    row.pause = { reason, endsAt: Math.max(Date.now() + pauseMs, row.pause?.endsAt ?? 0) };
  }

  #getHostRow(name: string): HostRow {
    const host = this.#hosts.size < MAX_HOSTS || this.#hosts.has(name) ? name : 'other';
    const createRow = () => ({ host, responseCount: 0, failedCount: 0, responseMs: 0, pauseCount: 0 });
    return this.#hosts.getOrInsertComputed(host, createRow);
  }
}
