import { formatCount } from '../platform/text.js';
import type { ChangeCounts } from './change.js';
import type { Health } from './health/health.js';
import type { SkipReason } from './task.js';

export type FinishReason = 'finished' | 'stopped' | 'maxRequests' | 'maxItems' | 'maxDurationMs' | 'error';

/** The statistics of one `wait()` in this process, apart from `pending` and `total`. */
export interface Stats {
  /** No task or download failed, no error stopped the crawl, and `health` has no problem. */
  ok: boolean;
  /** Why the run ended; undefined while it runs. */
  reason: FinishReason | undefined;
  /** Pages that were accepted and handled. */
  pages: number;
  items: number;
  /** Items that `itemSchema`, `onItem`, `maxItems` or an earlier pass excluded from the outputs. */
  droppedItems: number;
  failed: number;
  skipped: number;
  retried: number;
  /** Tasks that are queued, delayed or in progress on any worker. */
  pending: number;
  /** The size of the tasks' downloaded bodies, after decompression. */
  bytes: number;
  /** Responses whose stored body the server confirmed with a 304, and those that a cache gave without a request. */
  notModified: number;
  cacheHits: number;
  durationMs: number;
  /** Its problems and warnings are known when the pass has ended. */
  health: Health;
  /** In the mode `'changes'`, what this run has published. */
  changes?: ChangeCounts;
  /** Responses to tasks, retried ones included. */
  byStatus: Record<number, number>;
  /** The same by host, for the first 10,000 hosts; the rest are under `'other'`. */
  byHost: Record<string, number>;
  bySkipReason: Partial<Record<SkipReason, number>>;
  /** Failed pages. A hook's own error counts as `HANDLER`. */
  byErrorCode: Record<string, number>;
  /** From `spider.count`, and why items were dropped. */
  counters: Record<string, number>;
  /** The whole crawl, over all workers and runs. */
  total: { pages: number; items: number; failed: number };
  /** With the `profile` option: wall time by phase and hook. Pages overlap, so it can exceed `durationMs`. */
  profile?: Record<string, { calls: number; ms: number }>;
}

const ENDINGS: Record<FinishReason, string> = {
  finished: 'Finished',
  stopped: 'Stopped',
  maxRequests: 'Reached the limit on requests',
  maxItems: 'Reached the limit on items',
  maxDurationMs: 'Reached the time limit',
  error: 'Stopped by an error',
};

function formatChanges({ added, changed, removed }: ChangeCounts): string {
  const details = Object.entries({ added, changed, removed }).flatMap(([kind, count]) =>
    count > 0 ? `${count} ${kind}` : [],
  );
  return `${formatCount(added + changed + removed, 'change')}${details.length > 0 ? ` (${details.join(', ')})` : ''}`;
}

/** Formats `stats` as one line. @example console.log(summarise(await spider.wait())); */
export function summarise(stats: Stats): string {
  const formatTotal = (total: number, label: string, breakdown: Record<string, number> = {}) => {
    const details = Object.entries(breakdown).map(([name, count]) => `${count} ${name}`);
    return total > 0 && `${total} ${label}${details.length > 0 ? ` (${details.join(', ')})` : ''}`;
  };
  const parts = [
    formatCount(stats.pages, 'page'),
    stats.changes ? formatChanges(stats.changes) : formatCount(stats.items, 'item'),
    formatTotal(stats.changes?.unchanged ?? 0, 'unchanged'),
    formatTotal(stats.notModified, 'not modified'),
    formatTotal(stats.droppedItems, 'dropped'),
    formatTotal(stats.failed, 'failed', stats.byErrorCode),
    formatTotal(stats.retried, 'retried'),
    formatTotal(stats.skipped, 'skipped', stats.bySkipReason),
    formatTotal(stats.pending, 'pending'),
    stats.health.problems.length > 0 && formatCount(stats.health.problems.length, 'problem'),
  ];
  const ending = stats.reason ? `${ENDINGS[stats.reason]} after` : 'Running for';
  return `${ending} ${(stats.durationMs / 1000).toFixed(1)} s: ${parts.filter(Boolean).join(', ')}`;
}
